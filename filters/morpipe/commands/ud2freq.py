"""Count words, lemmas, tags or what ud-grep matched, with rates per thousand words.

Example:
    chat-extract corpus | ud2freq --speaker CHI > words.csv
    ud-grep '[upos="VERB"]' --keep-all tagged.jsonl | ud2freq --matches --by speaker,lemma
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_names, add_switch, call
from morpipe.commands.options.report_options import (
    ReportInput,
    add_gem_options,
    add_report_options,
    add_sheet_options,
    write_table,
)
from morpipe.reports.ud2freq import DEFAULT_COLUMNS, columns_of, ud2freq
from morpipe.stream.errors import ExitStatus


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_names(
        parser,
        "--by",
        "COLUMN,...",
        "count by these: any of ud2table's columns, a feature such as Tense, months:6 for "
        "ages in bins of six months, uncounted for fillers and the like, code for a transcript's "
        f"own codes, or match for a whole match (default: {DEFAULT_COLUMNS})",
    )
    add_switch(parser, "--matches", "count only what ud-grep matched")
    add_gem_options(parser)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    header, records = [*call(columns_of, args), "count", "per_thousand"], ReportInput(args)
    write_table(args, header, (row.values() for row in call(ud2freq, args, records)))
    return records.status()
