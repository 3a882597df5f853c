"""Count pauses, repetitions, stutters and mazes, with the rate of speech, for each speaker.

Example:
    chat-extract corpus | ud2fluency --speaker CHI > fluency.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options.report_options import (
    add_gem_options,
    add_report_options,
    add_sheet_options,
    run_table,
)
from morpipe.measures.fluency import FluencyMeasures
from morpipe.reports.ud2fluency import ud2fluency
from morpipe.stream.errors import ExitStatus


def add_options(parser: ArgumentParser) -> None:
    add_report_options(parser)
    add_gem_options(parser)
    add_sheet_options(parser)


def run(args: Namespace) -> ExitStatus:
    return run_table(args, ud2fluency, FluencyMeasures._fields)
