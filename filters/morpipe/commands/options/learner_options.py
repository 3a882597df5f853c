"""What the learners of subwords share: their input, and where their result goes."""

from argparse import ArgumentParser

from morpipe.commands.options import add_files, add_from
from morpipe.stream.writing import write

ALIASES = {"--save-bpe": "--output"}


def add_input_and_output(parser: ArgumentParser, result: str = "the codes") -> None:
    add_files(parser, "text or records")
    add_from(parser)
    add_output(parser, result)


def add_output(parser: ArgumentParser, result: str) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=lambda path: "" if path == "-" else path,
        metavar="FILE",
        help=f"write {result} here (default: standard output)",
    )


def show_unless_saved(result: str, output: str | None) -> None:
    if not output:
        write(result)
