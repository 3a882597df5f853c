"""Make a lexicon of morphs from a treebank, a UniMorph table or raw text, for learn-sutra.

Example:
    learn-morphs treebank.conllu > morphs.tsv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import (
    add_count,
    add_files,
    add_from,
    add_output,
    call,
    show_unless_saved,
)
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.learning.learn_morphs import FORMS, learn_morphs
from morpipe.subword.learning.morph_discovery import CORPUS_WEIGHT, MAX_WORDS


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "CoNLL-U, UniMorph tables, text or records")
    add_from(parser, FORMS)
    add_output(parser, "the lexicon")
    raw = parser.add_argument_group("for raw text")
    purpose = "a greater one makes fewer cuts (default: %(default)s)"
    raw.add_argument(
        "--corpus-weight", type=float, default=CORPUS_WEIGHT, metavar="X", help=purpose
    )
    add_count(raw, "--max-words", "cut this many of the commonest words", MAX_WORDS)
    add_tok_options(parser)


def run(args: Namespace) -> None:
    show_unless_saved(call(learn_morphs, args, args.files or "-"), args.output)
