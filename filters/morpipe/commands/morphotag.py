"""Add %mor and %gra to a transcript or a folder of them, and change nothing else.

Example:
    morphotag corpus -o tagged

This is chat-extract | fast-tag | ud2mor | chat-inject in one process. Never send the output to
the transcript with >, which empties it first: use --in-place.
"""

from argparse import ArgumentParser, Namespace

from morpipe.chains.morphotag import morphotag
from morpipe.commands import chat_extract, chat_inject, stanza_tag, ud2mor
from morpipe.commands.options import positive
from morpipe.commands.options.tagger_options import add_shared_options
from morpipe.stream.errors import ExitStatus
from morpipe.stream.messages import inform


def add_options(parser: ArgumentParser) -> None:
    chat_inject.add_stage_options(parser)
    chat_extract.add_stage_options(parser)
    parser.add_argument(
        "--jobs",
        type=positive,
        default=1,
        metavar="N",
        help="tag this many transcripts at once, each on a core of its own (default: 1)",
    )
    parser.add_argument(
        "--tagger",
        choices=("fast", "stanza"),
        help="one tagger for all; fast has English, French, Italian and Spanish, with no download "
        "(default: fast for English and for your --model, and stanza for the rest)",
    )
    add_shared_options(parser)
    stanza_tag.add_stage_options(parser)
    ud2mor.add_stage_options(parser)


def run(args: Namespace) -> ExitStatus:
    summary = morphotag(
        args.paths,
        output=args.output,
        in_place=args.in_place,
        replace=args.replace,
        tier_names=args.tier_names,
        comment=args.comment,
        retokenize=args.retokenize,
        keep_existing=args.keep_existing,
        before=args.before,
        jobs=args.jobs,
        tagger=args.tagger,
        lang=args.lang,
        force_lang=args.force_lang,
        tag_switches=args.tag_switches,
        model=args.model,
        fixes=args.fixes,
        cache=args.cache,
        device=args.device,
        threads=args.threads,
        package=args.package,
        model_dir=args.model_dir,
        resegment=args.resegment,
        preclitics=args.preclitics,
    )
    inform(summary)
    return summary.status(args.keep_going)
