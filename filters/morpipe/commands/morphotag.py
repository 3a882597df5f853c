"""Add %mor and %gra to a transcript or a folder of them, and change nothing else.

Example:
    morphotag corpus -o tagged

This is chat-extract | fast-tag | ud2mor | chat-inject in one process. Never send the output to
the transcript with >, which empties it first: use --in-place.
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands import chat_extract, chat_inject, fast_tag, stanza_tag, ud2mor
from morpipe.commands.fix_tags import Fixes
from morpipe.commands.options import tagger_options
from morpipe.stream.errors import Status, UsageError
from morpipe.stream.messages import progress, warn
from morpipe.taggers.model import Loader, Model, NoModel
from morpipe.taggers.stage import tag


def add_options(parser: ArgumentParser) -> None:
    chat_inject.add_stage_options(parser)
    chat_extract.add_stage_options(parser)
    parser.add_argument(
        "--tagger",
        choices=("fast", "stanza"),
        help="one tagger for all (default: fast for the languages that it has, else stanza)",
    )
    tagger_options.add_shared_options(parser)
    stanza_tag.add_stage_options(parser)
    parser.add_argument("--fixes", metavar="RULES", help="a table of corrections, as for fix-tags")
    ud2mor.add_stage_options(parser)
    parser.set_defaults(confidence=False)  # the tiers have no place for it


def run(args: Namespace) -> Status:
    fixes = Fixes(args.fixes) if args.fixes else None
    records = chat_extract.stage(args.paths, args)
    records = tag(records, _loader(args), tagger_options.settings(args))
    records = ud2mor.stage(fixes.apply(records) if fixes else records, args)
    summary = chat_inject.stage(progress(records, "utterances"), args)
    if fixes:
        fixes.report()
    warn(summary)
    return summary.status(args.keep_going)


def _loader(args: Namespace) -> Loader:
    if args.resegment and not args.retokenize:
        raise UsageError("--resegment changes the words, so it needs --retokenize")
    if args.tagger == "fast":
        if args.package or args.model_dir or args.resegment:
            raise UsageError("--package, --model-dir and --resegment are for --tagger stanza")
        return fast_tag.loader(args)
    if args.tagger == "stanza" or args.package:
        return stanza_tag.loader(args)

    fast = fast_tag.loader(args)
    stanza = stanza_tag.loader(Namespace(**vars(args) | {"models": []}))

    def load(lang: str) -> Model:
        try:
            return fast(lang)
        except NoModel:
            return stanza(lang)

    return load
