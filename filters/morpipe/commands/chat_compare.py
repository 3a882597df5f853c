"""Measure how far two transcripts of one recording agree, in a row for each pair of files.

Example:
    chat-compare first.cha second.cha
    chat-compare corrected tagged --differences > differences.csv

FIRST is the reference: the word error rates are shares of its words. Two folders are compared
by the names of their transcripts.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from more_itertools import spy

from morpipe.commands.options import add_keep_going, add_names, add_switch, call
from morpipe.commands.options.report_options import add_gem_options, add_sheet_options, write_table
from morpipe.reports.comparing.chat_compare import Comparison, Difference, chat_compare
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import outcome


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="FIRST", help="a transcript, or a folder of them")
    parser.add_argument("second", metavar="SECOND", help="the same speech, by another hand")
    add_names(
        parser,
        "--speaker",
        "CODE,...",
        "only the words of these speakers of FIRST, by code or role (default: all)",
    )
    add_gem_options(parser)
    shown = parser.add_mutually_exclusive_group()
    add_switch(shown, "--differences", "list each difference, with both lines")
    add_switch(shown, "--total", "add a row for all files together")
    add_sheet_options(parser)
    add_keep_going(parser)


def run(args: Namespace) -> ExitStatus:
    total, failures = Comparison("total"), 0
    _, comparisons = spy(call(chat_compare, args))  # so that bad input gets no header

    def rows() -> Iterator[Iterable[object]]:
        nonlocal total, failures
        for comparison in comparisons:
            total += comparison
            failures += bool(comparison.error) + comparison.counts["failed"]
            if not comparison.error:
                yield from (
                    comparison.differences if args.differences else [comparison.cells().values()]
                )
        if args.total:
            yield total.cells().values()

    header = Difference._fields if args.differences else list(total.cells())
    write_table(args, header, rows())
    return outcome(failures, args.keep_going)
