"""Make a table of norms, for every measure and age, from the samples of typical children.

Example:
    chat-extract typical | fast-tag | learn-norms --speaker CHI --task narrative -o clinic.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_names, add_output, add_switch, call, show_unless_saved
from morpipe.commands.options.report_options import (
    ReportInput,
    add_gem_options,
    add_report_options,
    add_sample_limits,
    add_task_options,
)
from morpipe.measures.counting import RULES
from morpipe.measures.norms_file import norms_text
from morpipe.reports.learn_norms import IMPAIRED, learn_norms
from morpipe.stream.errors import ExitStatus


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser, speakers="Target_Child")
    add_output(parser, "the table")
    add_task_options(parser)
    add_sample_limits(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument(
        "--count",
        choices=RULES,
        default=RULES[0],
        help="whose rules to count utterances and morphemes by (default: %(default)s)",
    )
    add_switch(parser, "--by-folder", "the files of each folder are of one child")
    add_names(
        parser,
        "--impaired",
        "GROUP,...",
        f"groups with a diagnosis, which only test the norms (default: {', '.join(IMPAIRED)})",
    )
    parser.add_argument("--source", default="", metavar="TEXT", help="how to cite the table")
    parser.add_argument(
        "--sampled", default="", metavar="TEXT", help="who the children are, beyond their ages"
    )


def run(args: Namespace) -> ExitStatus:
    records = ReportInput(args, "Target_Child")
    show_unless_saved(norms_text(call(learn_norms, args, records.started())), args.output)
    return records.status()
