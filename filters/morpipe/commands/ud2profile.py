"""Profile each speaker of each file: length, vocabulary, tense, morphemes, IPSyn and DSS.

Example:
    chat-extract corpus | fast-tag | ud2profile --speaker CHI --evidence why.csv > profile.csv
    ud2profile --speaker CHI --norms enni tagged.jsonl
    ud2profile --speaker CHI --plot growth.png --column ipsyn,dss tagged.jsonl
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_names, call
from morpipe.commands.options.report_options import (
    ReportInput,
    add_norms,
    add_report_options,
    add_sampling_options,
    add_sheet_options,
    add_task_options,
    write_table,
)
from morpipe.measures.norms_file import read_norms
from morpipe.measures.profile import profile_columns
from morpipe.reports.ud2profile import ud2profile
from morpipe.stream.errors import ExitStatus, UsageError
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
    add_names(
        parser,
        "--column",
        "NAME,...",
        "what --plot draws, in a panel each, as ipsyn,vocd (default: MLU)",
    )
    add_sheet_options(parser, "html")
    add_norms(parser)
    add_task_options(parser)
    parser.add_argument("--title", default="", help="for --to html: the page's heading")


def run(args: Namespace) -> ExitStatus:
    if args.to_form == "html" and args.bom and not args.evidence:
        raise UsageError("--bom is for tables", "leave it out")
    records = ReportInput(args)
    if args.to_form == "html":
        write(str(call(ud2profile, args, records.started(), to="html")))
    else:
        rows = (profile.cells().values() for profile in call(ud2profile, args, records.started()))
        write_table(args, profile_columns(read_norms(args.norms) if args.norms else None), rows)
    return records.status()
