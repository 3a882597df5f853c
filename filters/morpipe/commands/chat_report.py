"""Write a page about a child's language sample, for a clinician to print and show to a parent.

Example:
    chat-report sample.txt --child C --age '4;02' -o report.html

A sample is CHAT, or anything that text2chat reads. Several samples of one child show the change
over time. Tiers that a transcript has are used where they align, so corrections count.
"""

from argparse import ArgumentParser, Namespace

from morpipe.chains.chat_report import chat_report
from morpipe.commands.options import add_files, add_keep_going
from morpipe.commands.options.report_options import add_sample_limits
from morpipe.commands.options.sample_options import add_sample_options
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import outcome
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "samples, or a folder of transcripts,")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the page to write (default: standard output)"
    )
    add_sample_options(parser)
    parser.add_argument(
        "--age",
        action="append",
        help="the child's years;months, as '4;02', once for each file (default: as in the files)",
    )
    parser.add_argument(
        "--norms", metavar="FILE", help="a table of MLU by age (default: Rice and others, 2010)"
    )
    parser.add_argument("--title", default="", help="the heading (default: the child's name)")
    add_sample_limits(parser)
    parser.add_argument("--fixes", metavar="RULES", help="a table of corrections, as for fix-tags")
    add_keep_going(parser)


def run(args: Namespace) -> ExitStatus:
    report = chat_report(
        args.files or "-",
        output=args.output,
        form=args.from_form,
        child=args.child,
        age=args.age,
        lang=args.lang,
        norms=args.norms,
        title=args.title,
        first=args.first,
        exclude=args.exclude,
        fixes=args.fixes,
    )
    if args.output is None:
        write(report.html)
    return outcome(report.failed, args.keep_going)
