"""Read the %mor and %gra that a transcript has, and name those that are missing or unsound.

Example:
    chat-extract --tiers corpus | mor2ud | ud2mlu > mlu.csv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files
from morpipe.mor.mor2ud import mor2ud
from morpipe.stream.reading import read_records
from morpipe.stream.writing import write_records


def add_options(parser: ArgumentParser) -> None:
    add_files(parser)


def run(args: Namespace) -> None:
    write_records(mor2ud(read_records(args.files)))
