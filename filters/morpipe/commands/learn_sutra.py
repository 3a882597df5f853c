"""Learn merges that keep Indic syllables whole and shun morpheme boundaries.

Example:
    learn-sutra --size 8000 --block < train.txt > codes
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from morpipe.commands.options import call, learner_options, positive
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.learning import sutra
from morpipe.subword.learning.learn_sutra import SIZE, learn_sutra


def add_options(parser: ArgumentParser) -> None:
    learner_options.add_input_and_output(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--size",
        type=positive,
        metavar="N",
        help=f"entries of the vocabulary, the usual aksharas included (default: {SIZE})",
    )
    add("--merges", type=positive, metavar="N", help="or this many merges")

    add = parser.add_argument_group("boundaries").add_argument
    add(
        "--lexicon",
        action="append",
        metavar="FILE",
        help="words and their morphs, as TSV or CSV (default: find morphs in the text)",
    )
    add("--hold-out", action="store_true", help="leave a tenth of it for score-segments")
    add(
        "--segmentations",
        action="append",
        metavar="FILE",
        help="another segmenter's cuts of the words it lacks",
    )
    add("--no-segmenter", action="store_true", help="do not guess the cuts of other words")
    add("--list-unknown", action="store_true", help="print the words with no given cuts, and stop")

    add = parser.add_argument_group("method").add_argument
    for end, default in ("start", sutra.GAMMA_START), ("end", sutra.GAMMA_END):
        purpose = f"the power of the penalty at the {end} (default: {default:g})"
        add(f"--gamma-{end}", type=float, metavar="X", help=purpose)
    add("--block", action="store_true", help="store the segmenter, and never merge across its cuts")
    add("--bottleneck", action="store_true", help="join the root of a word of over three pieces")
    add_tok_options(parser)


def prepare(argv: Sequence[str]) -> list[str]:
    return respell(argv, add_options, learner_options.ALIASES)


def run(args: Namespace) -> None:
    result = call(learn_sutra, args, args.files or "-", segmenter=not args.no_segmenter)
    learner_options.show_unless_saved(result, args.output)
