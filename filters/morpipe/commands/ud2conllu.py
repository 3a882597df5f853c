"""Write records as CoNLL-U; untagged ones get empty columns, for another tagger to fill.

Example:
    chat-extract f.cha | fast-tag | ud2conllu > f.conllu
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, add_keep_going
from morpipe.reports.ud2conllu import ud2conllu
from morpipe.stream.errors import ExitStatus
from morpipe.stream.reading import read_records
from morpipe.stream.tally import FailureTally
from morpipe.stream.writing import write


def add_options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_keep_going(parser)


def run(args: Namespace) -> ExitStatus:
    tally = FailureTally()
    for sentence in ud2conllu(tally.watch(read_records(args.files))):
        write(sentence)
    return tally.finish(args.keep_going)
