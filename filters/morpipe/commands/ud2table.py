"""Write a table with a row for each UD word, for R, pandas or a spreadsheet.

Example:
    chat-extract corpus | fast-tag | ud2table > words.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sheet_options,
    run_table,
)
from morpipe.reports.table import WordRow, ud2table
from morpipe.stream.errors import ExitStatus


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser, rows=False)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    return run_table(args, ud2table, WordRow._fields)
