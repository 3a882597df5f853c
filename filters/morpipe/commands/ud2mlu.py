"""Measure MLU and vocabulary, in a table with a row for each speaker of each file.

Example:
    chat-extract corpus | fast-tag | ud2mlu --speaker CHI --plot growth.png > mlu.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options.report_options import (
    add_report_options,
    add_sampling_options,
    add_sheet_options,
    run_table,
)
from morpipe.measures.length import LengthMeasures
from morpipe.reports.mlu import ud2mlu
from morpipe.stream.errors import ExitStatus


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_sampling_options(parser)
    parser.add_argument(
        "--plot", metavar="FILE", help="draw MLU against age in a .png, .svg or .pdf"
    )
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    return run_table(args, ud2mlu, LengthMeasures._fields)
