"""Analyse each utterance's words as Universal Dependencies, with one small, fast network.

Example:
    chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options.tagger_options import (
    add_input_options,
    add_shared_options,
    run_tagger,
    settings,
)
from morpipe.taggers.fast import stage as fast
from morpipe.taggers.model import Loader


def add_options(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_shared_options(parser)
    add_stage_options(parser)


def add_stage_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--confidence",
        action="store_true",
        help="add to each word's misc the probability that its UPOS is right",
    )


def loader(args: Namespace) -> Loader:
    return fast.loader(settings(args), args.models, args.confidence, args.device, args.threads)


def run(args: Namespace) -> None:
    run_tagger(loader(args), args)
