"""Profile each speaker of each file: MLU, vocabulary, Brown's morphemes, IPSyn and DSS.

Example:
    chat-extract corpus | fast-tag | ud2profile --speaker CHI --evidence why.csv > profile.csv
    ud2profile --speaker CHI --plot growth.png --column ipsyn,dss tagged.jsonl
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import names
from morpipe.commands.options.report_options import (
    add_report_options,
    add_sampling_options,
    add_sheet_options,
    watched_records,
    write_table,
)
from morpipe.measures.profile import profile_columns
from morpipe.reports.ud2profile import ProfileOptions, ud2profile
from morpipe.stream.errors import ExitStatus, UsageError
from morpipe.stream.tally import FailureTally
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_sampling_options(parser)
    parser.add_argument(
        "--evidence",
        metavar="FILE",
        help="list the utterance behind every point, in a .csv or .tsv",
    )
    parser.add_argument(
        "--plot", metavar="FILE", help="draw a column against age in a .png, .svg or .pdf"
    )
    parser.add_argument(
        "--column",
        type=names,
        action="extend",
        default=[],
        metavar="NAME,...",
        help="what --plot draws, a panel for each: ipsyn, vocd, plural (default: MLU)",
    )
    add_sheet_options(parser, "html")
    parser.add_argument(
        "--norms", metavar="FILE", help="for --to html: a table of MLU by age to compare with"
    )
    parser.add_argument("--title", default="", help="for --to html: the page's heading")


def run(args: Namespace) -> ExitStatus:
    if args.to_form == "html" and args.bom and not args.evidence:
        raise UsageError("--bom is for tables", "leave it out")
    tally = FailureTally()
    records = watched_records(args.files, args.speaker, tally)
    options = ProfileOptions(
        speaker=args.speaker,
        first=args.first,
        exclude=args.exclude,
        window=args.window,
        by_lang=args.by_lang,
        gem=args.gem,
        by_gem=args.by_gem,
        evidence=args.evidence,
        plot=args.plot,
        column=args.column,
        bom=args.bom,
        norms=args.norms,
        title=args.title,
    )
    if args.to_form == "html":
        write(ud2profile(records, to="html", **options))
    else:
        rows = (profile.cells().values() for profile in ud2profile(records, **options))
        write_table(profile_columns(), rows, form=args.to_form, bom=args.bom)
    return tally.finish(args.keep_going)
