"""What `ud2mlu`, `ud2table` and `ud2html` share: choosing speakers, and writing a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence

from more_itertools import spy

from morpipe.commands.options import add_files, add_keep_going, names
from morpipe.reports.sheet import DIALECTS, sheet_lines
from morpipe.reports.speakers import by_speakers
from morpipe.stream.reading import BOM, read_records
from morpipe.stream.records import Stream
from morpipe.stream.tally import Tally
from morpipe.stream.writing import write, write_lines


def add_report_options(parser: ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--speaker",
        type=names,
        action="extend",
        default=[],
        metavar="CODE,...",
        help="only these speakers, by code or role: CHI, Target_Child (default: all)",
    )
    add_keep_going(parser)


def add_sheet_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--to", dest="to_form", choices=DIALECTS, default="csv", help="(default: csv)"
    )
    parser.add_argument(
        "--bom",
        action="store_true",
        help="open with a byte-order mark, without which Excel misreads letters such as é",
    )


def chosen_records(args: Namespace, tally: Tally) -> Stream:
    """The records to report on. The first is read now, so that bad input gets no output."""
    _, records = spy(read_records(args.files))
    return tally.watch(by_speakers(records, args.speaker))


def write_sheet(args: Namespace, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    if args.bom:
        write(BOM)
    write_lines(sheet_lines(header, rows, form=args.to_form))
