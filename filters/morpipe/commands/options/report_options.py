"""What the reports share: choosing speakers and samples, and writing a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence

from more_itertools import spy

from morpipe.commands.options import (
    add_count,
    add_files,
    add_keep_going,
    add_names,
    add_switch,
    add_to,
    call,
)
from morpipe.measures.counting import WINDOW
from morpipe.reports.sheet import DIALECTS, sheet_lines
from morpipe.search.choice import Choice
from morpipe.stream.arguments import Strings
from morpipe.stream.errors import ExitStatus
from morpipe.stream.reading import BOM, read_records
from morpipe.stream.records import RecordStream
from morpipe.stream.tally import FailureTally
from morpipe.stream.tasks import TASKS
from morpipe.stream.writing import write, write_lines

Rows = Iterable[Iterable[object]]


def add_report_options(parser: ArgumentParser, speakers: str = "all") -> None:
    add_files(parser)
    purpose = f"only these speakers, by code or role, as CHI or Mother (default: {speakers})"
    add_names(parser, "--speaker", "CODE,...", purpose)
    add_keep_going(parser)


def add_gem_options(parser: ArgumentParser, *, rows: bool = True) -> None:
    add_names(
        parser,
        "--gem",
        "LABEL,...",
        "only the utterances under the @G or @Bg headers with these labels",
    )
    if rows:
        add_switch(parser, "--by-gem", "count each gem (@G or @Bg) in a row of its own")


def add_sample_limits(parser: ArgumentParser) -> None:
    add_count(
        parser, "--first", "only each speaker's first N utterances that count (Brown took 100)"
    )
    add_names(
        parser,
        "--exclude",
        "POSTCODE,...",
        "leave out utterances with these postcodes: imit for [+ imit]",
    )


def add_sampling_options(parser: ArgumentParser) -> None:
    add_sample_limits(parser)
    add_gem_options(parser)
    add_count(parser, "--window", "the tokens in each window of the moving-average TTR", WINDOW)
    add_switch(parser, "--by-lang", "a row for each language that a speaker uses")


def add_norms(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--norms",
        metavar="FILE",
        help="compare with these norms: rice (conversation), enni (its picture stories), or a table"
        " such as learn-norms makes",
    )


def add_task_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--task", help=f"what the samples are, whatever their headers say: {', '.join(TASKS)}"
    )
    parser.add_argument(
        "--dialect", metavar="NAME", help="the speakers' dialect, as AAE (default: as in the files)"
    )


def add_sheet_options(parser: ArgumentParser, *other_forms: str) -> None:
    add_to(parser, [*DIALECTS, *other_forms], "csv")
    add_switch(
        parser,
        "--bom",
        "open with a byte-order mark, without which Excel misreads letters such as é",
    )


class ReportInput:
    """Everyone's records, of which the chosen speakers' failures are counted."""

    def __init__(self, args: Namespace, speakers: Strings = ()) -> None:
        self._args, self._tally = args, FailureTally()
        self._speakers = Choice(args.speaker or speakers)

    def __iter__(self) -> RecordStream:
        for record in read_records(self._args.files):
            yield record  # its consumer may fail it
            self._tally.failed += "error" in record and self._speakers.has_speaker(record)

    def started(self) -> RecordStream:
        """The first is read now, so that bad input gets no output."""
        return spy(self)[1]

    def status(self) -> ExitStatus:
        return self._tally.finish(self._args.keep_going)


def run_table(args: Namespace, function: Callable[..., Rows], header: Sequence[str]) -> ExitStatus:
    records = ReportInput(args)
    write_table(args, header, call(function, args, records.started()))
    return records.status()


def write_table(args: Namespace, header: Sequence[str], rows: Rows) -> None:
    if args.bom:
        write(BOM)
    write_lines(sheet_lines(header, rows, form=args.to_form))
