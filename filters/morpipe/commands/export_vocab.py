"""Write a tokenizer file's vocabulary for OpenNMT or fairseq, or all of it for Hugging Face.

Example:
    learn-vocab --bpe-model codes train.txt | export-vocab --to huggingface -o folder
    export-vocab tok.json --to opennmt -o vocab.txt
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_file, add_output, call, show_unless_saved
from morpipe.text.ids.export_vocab import TARGETS, export_vocab


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, "a file of learn-vocab", "tokenizer")
    parser.add_argument("--to", required=True, type=str.lower, choices=TARGETS, help="the toolkit")
    add_output(parser, "the list, or Hugging Face's folder,")


def run(args: Namespace) -> None:
    show_unless_saved(call(export_vocab, args), args.output)
