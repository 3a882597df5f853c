"""Analyse each utterance's words as Universal Dependencies, with Stanza.

Example:
    chat-extract f.cha | stanza-tag --lang en | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_switch, call
from morpipe.commands.options.tagger_options import (
    add_input_options,
    add_shared_options,
    records_to_tag,
)
from morpipe.stream.messages import progress
from morpipe.stream.writing import write_records
from morpipe.taggers.stanza.stanza_tag import stanza_tag


def add_options(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_shared_options(parser)
    add_stage_options(parser)


def add_stage_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--package",
        metavar="NAME",
        help="one of Stanford's packages, as default or gsd "
        "(default: the bundled model for English, and Stanford's default for other languages)",
    )
    parser.add_argument(
        "--model-dir",
        metavar="FOLDER",
        help="where Stanford's models are kept (default: Stanza's own folder)",
    )
    parser.add_argument(
        "--device", default="cpu", help="where Stanza runs: cpu (the default), cuda, cuda:1 or mps"
    )
    add_switch(
        parser,
        "--resegment",
        "let Stanza find the words of Chinese and Japanese, for chat-inject --retokenize",
    )


def run(args: Namespace) -> None:
    tagged = call(stanza_tag, args, records_to_tag(args.files, args.from_form))
    write_records(progress(tagged, "utterances"))
