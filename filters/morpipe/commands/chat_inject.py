"""Put the records' %mor and %gra into their transcripts, and change nothing else.

Example:
    chat-extract corpus | fast-tag | ud2mor | chat-inject corpus -o tagged
"""

import sys
from argparse import ArgumentParser, Namespace

from morpipe.chat.inject import chat_inject
from morpipe.chat.lines import OUR_TIERS
from morpipe.commands.options import add_keep_going, add_switch, call
from morpipe.stream.errors import ExitStatus
from morpipe.stream.messages import warn
from morpipe.stream.reading import read_records


def add_stage_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a transcript, or a folder of them"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        help="the file or folder to write (default: standard output)",
    )
    add_switch(parser, "--in-place", "write over the transcripts")
    add_switch(parser, "--replace", "change transcripts that exist, and not only add to them")
    parser.add_argument(
        "--tier-names",
        default=OUR_TIERS,
        metavar="MOR,GRA",
        help="write beside the old tiers under other names, as xumor,xugra",
    )
    add_switch(parser, "--comment", "record the version and model in one @Comment")
    add_switch(
        parser, "--retokenize", "rewrite the main tier's words as the tagger's: didn't as did n't"
    )
    add_keep_going(parser)


def add_options(parser: ArgumentParser) -> None:
    add_stage_options(parser)
    add_switch(parser, "--partial", "accept records that were filtered on purpose")
    add_switch(parser, "--keep-existing", "keep the tiers that -o has for the same words")


def run(args: Namespace) -> ExitStatus:
    summary = call(chat_inject, args, read_records(), args.paths)
    if not summary.is_clean or sys.stderr.isatty():
        warn(summary)
    return summary.status(args.keep_going)
