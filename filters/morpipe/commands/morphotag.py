"""Add %mor and %gra to a transcript or a folder of them, and change nothing else.

Example:
    morphotag corpus -o tagged

This is chat-extract | fast-tag | ud2mor | chat-inject in one process. To write over the
transcript use --in-place, since the shell's > would empty it before morphotag starts.
"""

from argparse import ArgumentParser, Namespace

from morpipe.chains.morphotag import morphotag
from morpipe.commands import chat_extract, chat_inject, stanza_tag, ud2mor
from morpipe.commands.options import call, positive
from morpipe.commands.options.tagger_options import add_shared_options
from morpipe.stream.errors import ExitStatus
from morpipe.stream.messages import inform


def add_options(parser: ArgumentParser) -> None:
    chat_inject.add_stage_options(parser)
    chat_extract.add_stage_options(parser)
    parser.add_argument(
        "--jobs",
        type=positive,
        metavar="N",
        help="use this many processes (default: as many as the work, the cores and the free "
        "memory allow)",
    )
    parser.add_argument(
        "--tagger",
        choices=("fast", "stanza"),
        help="one tagger for all (default: fast for English, French, Italian, Spanish and your "
        "--model; for other languages stanza, which downloads its models)",
    )
    add_shared_options(parser)
    stanza_tag.add_stage_options(parser)
    ud2mor.add_stage_options(parser)


def run(args: Namespace) -> ExitStatus:
    summary = call(morphotag, args, args.paths)
    inform(summary)
    return summary.status(args.keep_going)
