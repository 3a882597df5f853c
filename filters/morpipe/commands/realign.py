"""Fit the tokens of a tagger that did its own tokenizing to the transcript's words.

Example:
    conllu2ud --records f.jsonl tagged.conllu | realign | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files
from morpipe.stream.reading import read_records
from morpipe.stream.writing import write_records
from morpipe.taggers.realign import realign


def add_options(parser: ArgumentParser) -> None:
    add_files(parser)


def run(args: Namespace) -> None:
    write_records(realign(read_records(args.files)))
