"""Analyse each utterance's words as Universal Dependencies, with Stanza.

Example:
    chat-extract f.cha | stanza-tag --lang en | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options.tagger_options import (
    add_input_options,
    add_shared_options,
    run_tagger,
    settings,
)
from morpipe.stream.errors import UsageError
from morpipe.taggers.model import Loader
from morpipe.taggers.stanza import stanza_tag as stanza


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
        "--resegment",
        action="store_true",
        help="let Stanza find the words of Chinese and Japanese, for chat-inject --retokenize",
    )


def loader(args: Namespace) -> Loader:
    if len(args.models) > 1:
        raise UsageError("stanza-tag takes one --model")
    model = next(iter(args.models), None)
    return stanza.loader(
        settings(args), model, args.package, args.model_dir, args.device, args.threads
    )


def run(args: Namespace) -> None:
    run_tagger(loader(args), args)
