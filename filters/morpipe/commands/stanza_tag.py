"""Analyse each utterance's words as Universal Dependencies, with Stanza.

Example:
  chat-extract f.cha | stanza-tag --lang en | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.tagging import add_input_options, add_shared_options, run_stage
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Records, Stream
from morpipe.taggers.stanza.stage import stanza_tag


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


def stage(records: Records, args: Namespace) -> Stream:
    if len(args.models) > 1:
        raise UsageError("stanza-tag takes one --model")
    return stanza_tag(
        records,
        lang=args.lang,
        force_lang=args.force_lang,
        tag_switches=args.tag_switches,
        resegment=args.resegment,
        cache=args.cache,
        model=next(iter(args.models), None),
        package=args.package,
        model_dir=args.model_dir,
        device=args.device,
        threads=args.threads,
    )


def run(args: Namespace) -> None:
    run_stage(stage, args)
