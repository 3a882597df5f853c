"""Measure MLU and vocabulary, in a table with a row for each speaker of each file.

Example:
    chat-extract corpus | fast-tag | ud2mlu --speaker CHI --plot growth.png > mlu.csv
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from more_itertools import side_effect

from morpipe.commands.options import names, positive
from morpipe.commands.options.report_options import (
    add_report_options,
    add_sheet_options,
    chosen_records,
    write_sheet,
)
from morpipe.reports.mlu import WINDOW, Measures, ud2mlu
from morpipe.reports.plot import FORMATS, draw_growth
from morpipe.stream.errors import Status
from morpipe.stream.tally import Tally
from morpipe.stream.writing import replace_file


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    parser.add_argument(
        "--first",
        type=positive,
        metavar="N",
        help="only each speaker's first N utterances that count (Brown took 100)",
    )
    parser.add_argument(
        "--exclude",
        type=names,
        action="extend",
        default=[],
        metavar="POSTCODE,...",
        help="leave out utterances with these postcodes: imit for [+ imit]",
    )
    parser.add_argument(
        "--window",
        type=positive,
        default=WINDOW,
        metavar="N",
        help="the tokens in each window of the moving-average TTR (default: %(default)s)",
    )
    parser.add_argument(
        "--plot", type=_picture, metavar="FILE", help="draw MLU against age in a .png, .svg or .pdf"
    )
    add_sheet_options(parser)


def run(args: Namespace) -> Status:
    tally = Tally()
    records = chosen_records(args, tally)
    rows = ud2mlu(records, first=args.first, exclude=args.exclude, window=args.window)
    plotted: list[Measures] = []
    write_sheet(args, Measures._fields, side_effect(plotted.append, rows) if args.plot else rows)
    if args.plot:
        replace_file(args.plot, draw_growth(plotted, args.plot.suffix[1:].lower()))
    return tally.finish(args.keep_going)


def _picture(name: str) -> Path:
    path = Path(name)
    if path.suffix[1:].lower() not in FORMATS:
        raise ArgumentTypeError(f"{name!r} does not end in .{' or .'.join(FORMATS)}")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
    return path
