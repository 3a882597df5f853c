"""The options and the plumbing that the taggers' commands share."""

from argparse import ArgumentParser

from morpipe.commands.options import add_files, add_from, positive
from morpipe.stream.reading import as_records, read_input
from morpipe.stream.records import RecordStream


def add_input_options(parser: ArgumentParser) -> None:
    add_files(parser, "records, or text with a sentence a line,")
    add_from(parser)


def add_shared_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        metavar="CODE",
        help="tag only this language, as en or eng (default: each utterance in its own)",
    )
    parser.add_argument(
        "--force-lang", action="store_true", help="tag every utterance with the model of --lang"
    )
    parser.add_argument(
        "--tag-switches",
        action="store_true",
        help="tag @s words with their own language's model, instead of leaving them L2|xxx",
    )
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="PATH",
        help="a model of your own: a file from learn-tagger for fast-tag, a folder for stanza-tag",
    )
    parser.add_argument(
        "--fixes",
        metavar="RULES",
        help="a table of corrections, as for fix-tags; where a tag changes, the parse follows",
    )
    parser.add_argument(
        "--no-cache",
        dest="cache",
        action="store_false",
        help="tag a repeated utterance again each time",
    )
    parser.add_argument(
        "--threads", type=positive, default=1, metavar="N", help="CPU threads (default: 1)"
    )


def records_to_tag(files: list[str], form: str | None) -> RecordStream:
    """A generator, so that bad usage is refused before any reading."""
    yield from as_records(*read_input(files, form))
