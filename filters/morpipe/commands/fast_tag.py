"""Analyse each utterance's words as Universal Dependencies, with one small, fast network.

Example:
    chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

from argparse import SUPPRESS, ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.tagger_options import (
    add_input_options,
    add_shared_options,
    records_to_tag,
)
from morpipe.stream.messages import progress
from morpipe.stream.writing import write_records
from morpipe.taggers.fast.fast_tag import fast_tag


def add_options(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_shared_options(parser)
    parser.add_argument("--device", default="cpu", help=SUPPRESS)  # so that taggers can be swapped
    parser.add_argument(
        "--confidence",
        action="store_true",
        help="add to each word's misc the chances that its UPOS, and its parse, are right",
    )


def run(args: Namespace) -> None:
    tagged = call(fast_tag, args, records_to_tag(args.files, args.from_form))
    write_records(progress(tagged, "utterances"))
