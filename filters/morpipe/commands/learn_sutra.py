"""Learn merges that keep Indic syllables whole and shun morpheme boundaries.

Example:
    learn-sutra --size 8000 --block < train.txt > codes
"""

from argparse import ArgumentParser, Namespace
from functools import partial

from morpipe.commands.options import (
    add_count,
    add_output,
    add_repeated,
    add_switch,
    add_text_input,
    call,
    show_unless_saved,
)
from morpipe.commands.options.opennmt_flags import LEARNER_ALIASES, respell
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.learning import sutra
from morpipe.subword.learning.learn_sutra import SIZE, learn_sutra


def add_options(parser: ArgumentParser) -> None:
    add_text_input(parser)
    add_output(parser, "the codes")
    group = parser.add_mutually_exclusive_group()
    purpose = f"entries of the vocabulary, the usual aksharas included (default: {SIZE})"
    add_count(group, "--size", purpose)
    add_count(group, "--merges", "the number of merges, in place of --size")

    cuts = parser.add_argument_group("boundaries")
    purpose = "words and their morphs, in a table (default: find morphs in the text)"
    add_repeated(cuts, "--lexicon", "FILE", purpose)
    add_switch(cuts, "--hold-out", "leave a tenth of the lexicon for score-segments")
    add_repeated(cuts, "--segmentations", "FILE", "another segmenter's cuts of other words")
    add_switch(cuts, "--no-segmenter", "do not guess the cuts of other words")
    add_switch(cuts, "--list-unknown", "print the words with no given cuts, and stop")

    method = parser.add_argument_group("method")
    for end, default in ("start", sutra.GAMMA_START), ("end", sutra.GAMMA_END):
        purpose = f"the power of the penalty at the {end} (default: {default:g})"
        method.add_argument(f"--gamma-{end}", type=float, metavar="X", help=purpose)
    add_switch(method, "--block", "store the segmenter, and never merge across its cuts")
    add_switch(method, "--bottleneck", "join the root of a word of over three pieces")
    add_tok_options(parser)


prepare = partial(respell, add_options, LEARNER_ALIASES)


def run(args: Namespace) -> None:
    result = call(learn_sutra, args, args.files or "-", segmenter=not args.no_segmenter)
    show_unless_saved(result, args.output)
