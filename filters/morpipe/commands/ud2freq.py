"""Count words, lemmas, tags or what ud-grep matched, with rates per thousand words.

Example:
    chat-extract corpus | ud2freq --speaker CHI > words.csv
    ud-grep '[upos="VERB"]' --keep-all tagged.jsonl | ud2freq --matches --by speaker,lemma
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call, names
from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sheet_options,
    watched_records,
    write_table,
)
from morpipe.reports.ud2freq import DEFAULT_COLUMNS, columns_of, ud2freq
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import FailureTally


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    parser.add_argument(
        "--by",
        type=names,
        action="extend",
        default=[],
        metavar="COLUMN,...",
        help="count by these: any of ud2table's columns, a feature such as Tense, months:6 for "
        "ages in bins of six months, uncounted for fillers and the like, code for a transcript's "
        f"own codes, or match for a whole match (default: {DEFAULT_COLUMNS})",
    )
    parser.add_argument("--matches", action="store_true", help="count only what ud-grep matched")
    add_gem_options(parser)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    header = [*call(columns_of, args), "count", "per_thousand"]
    records = watched_records(args.files, args.speaker, tally)
    rows = call(ud2freq, args, records)
    write_table(header, (row.values() for row in rows), form=args.to_form, bom=args.bom)
    return tally.finish(args.keep_going)
