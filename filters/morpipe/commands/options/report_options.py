"""What the reports share: choosing speakers and samples, and writing a table."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence

from more_itertools import spy

from morpipe.commands.options import add_files, add_keep_going, names, positive
from morpipe.measures.counting import WINDOW
from morpipe.reports.sheet import DIALECTS, sheet_lines
from morpipe.search.speaker_choice import SpeakerChoice
from morpipe.stream.reading import BOM, read_records
from morpipe.stream.records import RecordStream
from morpipe.stream.tally import FailureTally
from morpipe.stream.tasks import TASKS
from morpipe.stream.writing import write, write_lines


def add_report_options(parser: ArgumentParser, speakers: str = "all") -> None:
    add_files(parser)
    parser.add_argument(
        "--speaker",
        type=names,
        action="extend",
        default=[],
        metavar="CODE,...",
        help=f"only these speakers, by code or role: CHI, Mother (default: {speakers})",
    )
    add_keep_going(parser)


def add_gem_options(parser: ArgumentParser, *, rows: bool = True) -> None:
    parser.add_argument(
        "--gem",
        type=names,
        action="extend",
        default=[],
        metavar="LABEL,...",
        help="only the utterances under these @G or @Bg headers: Cinderella",
    )
    if rows:
        parser.add_argument("--by-gem", action="store_true", help="a row for each gem")


def add_sample_limits(parser: ArgumentParser) -> None:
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


def add_sampling_options(parser: ArgumentParser) -> None:
    add_sample_limits(parser)
    add_gem_options(parser)
    parser.add_argument(
        "--window",
        type=positive,
        default=WINDOW,
        metavar="N",
        help="the tokens in each window of the moving-average TTR (default: %(default)s)",
    )
    parser.add_argument(
        "--by-lang", action="store_true", help="a row for each language that a speaker uses"
    )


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
        "--dialect", metavar="NAME", help="the speakers' dialect, if not the mainstream one: AAE"
    )


def add_sheet_options(parser: ArgumentParser, *other_forms: str) -> None:
    parser.add_argument(
        "--to",
        dest="to_form",
        choices=[*DIALECTS, *other_forms],
        default="csv",
        help="the form of the output (default: csv)",
    )
    parser.add_argument(
        "--bom",
        action="store_true",
        help="open with a byte-order mark, without which Excel misreads letters such as é",
    )


def watched_records(
    files: Sequence[str], speaker: Sequence[str], tally: FailureTally
) -> RecordStream:
    """Everyone's records, of which these speakers' failures are counted.

    The first is read now, so that bad input gets no output.
    """
    _, records = spy(read_records(files))
    return _watched(records, SpeakerChoice(speaker), tally)


def _watched(records: RecordStream, speakers: SpeakerChoice, tally: FailureTally) -> RecordStream:
    for record in records:
        yield record  # its consumer may fail it
        tally.failed += "error" in record and speakers.includes(record)


def write_table(
    header: Sequence[str], rows: Iterable[Iterable[object]], *, form: str, bom: bool
) -> None:
    if bom:
        write(BOM)
    write_lines(sheet_lines(header, rows, form=form))
