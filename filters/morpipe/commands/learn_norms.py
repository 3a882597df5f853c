"""Make a table of norms, for every measure and age, from the samples of typical children.

Example:
    chat-extract typical | fast-tag | learn-norms --speaker CHI --task narrative -o clinic.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call, names
from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sample_limits,
    add_task_options,
    watched_records,
)
from morpipe.measures.counting import RULES
from morpipe.measures.norms_file import norms_text
from morpipe.reports.learn_norms import IMPAIRED, learn_norms
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import FailureTally
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser, speakers="Target_Child")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the table here (default: standard output)"
    )
    add_task_options(parser)
    add_sample_limits(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument(
        "--count",
        choices=RULES,
        default=RULES[0],
        help="whose rules to count utterances and morphemes by (default: %(default)s)",
    )
    parser.add_argument(
        "--by-folder", action="store_true", help="the files of each folder are of one child"
    )
    parser.add_argument(
        "--impaired",
        type=names,
        action="extend",
        default=[],
        metavar="GROUP,...",
        help=f"groups with a diagnosis, which only test the norms (default: {', '.join(IMPAIRED)})",
    )
    parser.add_argument("--source", default="", metavar="TEXT", help="how to cite the table")
    parser.add_argument(
        "--sampled", default="", metavar="TEXT", help="who the children are, beyond their ages"
    )


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    records = watched_records(args.files, args.speaker or ["Target_Child"], tally)
    norms = call(learn_norms, args, records)
    if not args.output:
        write(norms_text(norms))
    return tally.finish(args.keep_going)
