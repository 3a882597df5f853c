"""Analyse each utterance's words as Universal Dependencies, with one small, fast network.

Example:
    chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from morpipe.commands.options.tagger_options import (
    add_input_options,
    add_shared_options,
    run_tagger,
)
from morpipe.taggers.fast.fast_tag import fast_tag


def add_options(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_shared_options(parser)
    parser.add_argument(
        "--confidence",
        action="store_true",
        help="add to each word's misc the chances that its UPOS, and its parse, are right",
    )


def run(args: Namespace) -> None:
    tagger = partial(
        fast_tag,
        lang=args.lang,
        force_lang=args.force_lang,
        tag_switches=args.tag_switches,
        model=args.model,
        fixes=args.fixes,
        cache=args.cache,
        device=args.device,
        threads=args.threads,
        confidence=args.confidence,
    )
    run_tagger(tagger, args.files, args.from_form)
