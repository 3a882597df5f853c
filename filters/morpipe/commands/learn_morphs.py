"""Make a lexicon of morphs from a treebank, a UniMorph table or raw text, for learn-sutra.

Example:
    learn-morphs treebank.conllu > morphs.tsv
"""

from argparse import ArgumentParser, Namespace

from morpipe.commands.options import add_files, call, positive
from morpipe.commands.options.learner_options import add_output, show_unless_saved
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.learning.learn_morphs import FORMS, learn_morphs
from morpipe.subword.learning.morph_discovery import CORPUS_WEIGHT, MAX_WORDS


def add_options(parser: ArgumentParser) -> None:
    add_files(parser, "CoNLL-U, UniMorph tables, text or records")
    parser.add_argument(
        "--from",
        dest="from_form",
        choices=FORMS,
        help="the form of the input (default: judged for each file by its first lines)",
    )
    add_output(parser, "the lexicon")
    add = parser.add_argument_group("for raw text").add_argument
    add(
        "--corpus-weight",
        type=float,
        default=CORPUS_WEIGHT,
        metavar="X",
        help="a greater one makes fewer cuts (default: %(default)s)",
    )
    add(
        "--max-words",
        type=positive,
        default=MAX_WORDS,
        metavar="N",
        help="cut this many of the commonest words (default: %(default)s)",
    )
    add_tok_options(parser)


def run(args: Namespace) -> None:
    show_unless_saved(call(learn_morphs, args, args.files or "-"), args.output)
