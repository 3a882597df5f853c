"""Count pauses, repetitions, stutters and mazes, with the rate of speech, for each speaker.

Example:
    chat-extract corpus | ud2fluency --speaker CHI > fluency.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sheet_options,
    watched_records,
    write_table,
)
from morpipe.measures.fluency import FluencyMeasures
from morpipe.reports.ud2fluency import ud2fluency
from morpipe.stream.errors import ExitStatus
from morpipe.stream.tally import FailureTally


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    rows = call(ud2fluency, args, watched_records(args.files, args.speaker, tally))
    write_table(FluencyMeasures._fields, rows, form=args.to_form, bom=args.bom)
    return tally.finish(args.keep_going)
