"""Read CoNLL-U as records, or put its sentences back on the records that they came from.

Example:
    conllu2ud --records f.jsonl tagged.conllu | realign | ud2mor | chat-inject f.cha > tagged.cha
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, call
from morpipe.stream.errors import UsageError
from morpipe.stream.writing import write_records
from morpipe.taggers.conllu2ud import conllu2ud
from morpipe.ud.conllu import read_sentences


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "CoNLL-U, plain or gzipped,")
    parser.add_argument(
        "--records", metavar="FILE", help="the records that the sentences were made from, in order"
    )
    parser.add_argument(
        "--lang",
        help="the language of the sentences, whose rules are then applied: eng, en or English",
    )


def run(args: Namespace) -> None:
    if args.records == "-" and "-" in (args.files or ["-"]):
        raise UsageError("the records and the sentences cannot both be on standard input")
    write_records(call(conllu2ud, args, read_sentences(args.files)))
