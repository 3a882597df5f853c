"""Analyse each utterance's words as Universal Dependencies, with one small, fast network.

Example:
    chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.tagging import add_input_options, add_shared_options, run_stage, settings
from morpipe.stream.records import Records, Stream
from morpipe.taggers.fast import stage as fast
from morpipe.taggers.model import Loader
from morpipe.taggers.stage import tag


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


def stage(records: Records, args: Namespace) -> Stream:
    return tag(records, loader(args), settings(args))


def run(args: Namespace) -> None:
    run_stage(stage, args)
