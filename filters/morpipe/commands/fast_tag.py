"""Analyse each utterance's words as Universal Dependencies, with one small, fast network.

Example:
  chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.tagging import add_input_options, add_shared_options, run_stage
from morpipe.stream.records import Records, Stream
from morpipe.taggers.fast.stage import fast_tag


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


def stage(records: Records, args: Namespace) -> Stream:
    return fast_tag(
        records,
        lang=args.lang,
        force_lang=args.force_lang,
        tag_switches=args.tag_switches,
        cache=args.cache,
        confidence=args.confidence,
        models=args.models,
        device=args.device,
        threads=args.threads,
    )


def run(args: Namespace) -> None:
    run_stage(stage, args)
