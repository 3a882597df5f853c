"""Write one page with each utterance, its tiers and its arcs, to search, filter and print.

Example:
    chat-extract f.cha | fast-tag --confidence | ud2html > f.html
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.report_options import ReportInput, add_gem_options, add_report_options
from morpipe.reports.page import ud2html
from morpipe.stream.errors import ExitStatus
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument("--title", default="", help="the page's heading (default: the file's name)")


def run(args: Namespace) -> ExitStatus:
    records = ReportInput(args)
    for part in call(ud2html, args, records.started()):
        write(part)
    return records.status()
