"""Write a table with a row for each UD word, for R, pandas or a spreadsheet.

Example:
    chat-extract corpus | fast-tag | ud2table > words.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sheet_options,
    watched_records,
    write_table,
)
from morpipe.reports.table import WordRow, ud2table
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import FailureTally


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser, rows=False)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    rows = call(ud2table, args, watched_records(args.files, args.speaker, tally))
    write_table(WordRow._fields, rows, form=args.to_form, bom=args.bom)
    return tally.finish(args.keep_going)
