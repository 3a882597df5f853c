"""Write a page about a language sample, for a clinician to print and show to a parent.

Example:
    chat-report play.txt --age '4;02' --task conversation -o report.html
    chat-report story.docx --age '5;03' --norms enni -o report.html

A sample is CHAT, or anything that text2chat reads. Several samples of one speaker show the change
over time. Tiers that a transcript has are used where they fit its words, so corrections count.
"""

from argparse import ArgumentParser, Namespace

from morpipe.chains.chat_report import chat_report
from morpipe.commands.options import add_files, add_keep_going, add_output, call, show_unless_saved
from morpipe.commands.options.report_options import add_gem_options, add_norms, add_sample_limits
from morpipe.commands.options.sample_options import add_sample_options
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import outcome


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "samples, or a folder of transcripts,")
    add_output(parser, "the page")
    add_sample_options(parser)
    parser.add_argument(
        "--age",
        action="append",
        help="the speaker's years;months, as '4;02', once for each file (default: as in the files)",
    )
    add_norms(parser)
    parser.add_argument(
        "--title", default="", help="a heading to stand for the name, which then shows nowhere"
    )
    add_sample_limits(parser)
    add_gem_options(parser, rows=False)
    parser.add_argument("--fixes", metavar="RULES", help="a table of corrections, as for fix-tags")
    add_keep_going(parser)


def run(args: Namespace) -> ExitStatus:
    report = call(chat_report, args, args.files or "-", output=args.output or None)
    show_unless_saved(report.html, args.output)
    return outcome(report.failed, args.keep_going)
