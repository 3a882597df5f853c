"""Write one page with each utterance, its tiers and its arcs, to search, filter and print.

Example:
    chat-extract f.cha | fast-tag --confidence | ud2html > f.html
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    watched_records,
)
from morpipe.reports.page import ud2html
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import FailureTally
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument("--title", default="", help="the page's heading (default: the file's name)")


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    records = watched_records(args.files, args.speaker, tally)
    for part in call(ud2html, args, records):
        write(part)
    return tally.finish(args.keep_going)
