"""Write a tokenizer file's vocabulary for OpenNMT or fairseq, or all of it for Hugging Face.

Example:
    learn-vocab --bpe-model codes train.txt | export-vocab --to huggingface -o folder
    export-vocab tok.json --to opennmt -o vocab.txt
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import call
from morpipe.commands.options.learner_options import add_output, show_unless_saved
from morpipe.text.ids.export_vocab import TARGETS, export_vocab


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "tokenizer",
        nargs="?",
        default="-",
        metavar="FILE",
        help="a file of learn-vocab (default: standard input)",
    )
    parser.add_argument("--to", required=True, type=str.lower, choices=TARGETS, help="the toolkit")
    add_output(parser, "the list, or Hugging Face's folder,")


def run(args: Namespace) -> None:
    show_unless_saved(call(export_vocab, args), args.output)
