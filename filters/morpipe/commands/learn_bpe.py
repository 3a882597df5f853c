"""Learn BPE merges from text, as OpenNMT does.

Example:
    learn-bpe --size 8000 --tok-mode conservative < train.txt > codes
"""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence

from morpipe.commands.options import call, learner_options, positive
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.codes import BOT_MARKER, EOT_MARKER, MODES
from morpipe.subword.learning.learn_bpe import MODE, SIZE, learn_bpe
from morpipe.subword.learning.merge_learner import MIN_FREQUENCY
from morpipe.subword.learning.ranking import TIES
from morpipe.text.tokenizing.corpus import TokOptions
from morpipe.text.tokenizing.token_settings import flag_of

_ALIASES = {
    **learner_options.ALIASES,
    **{"-s": "--size", "--symbols": "--size", "-i": "--input"},
    # `subword_learn`'s names for the tokenizer's options have no `tok_`.
    **{"-m": "--tok-mode", "-j": "--tok-joiner-annotate", "-c": "--tok-case-feature"},
    **{name.removeprefix("tok_"): flag_of(name) for name in TokOptions.__annotations__},
}
# What OpenNMT's `subword_learn OPTIONS -- bpe OPTIONS` does unless it is told otherwise.
_SUBWORD_LEARN = ["--size=10000", "--tok-mode=conservative"]


def add_options(parser: ArgumentParser) -> None:
    learner_options.add_input_and_output(parser)
    add = parser.add_argument
    add("--input", action="append", default=[], help=SUPPRESS)
    add("--size", type=positive, default=SIZE, metavar="N", help="merges (default: %(default)s)")
    add(
        "--min-frequency",
        type=positive,
        default=MIN_FREQUENCY,
        metavar="N",
        help="stop when no pair is this frequent (default: %(default)s)",
    )
    add(
        "--ties",
        choices=TIES,
        default="opennmt",
        help="whose codes to reproduce where counts tie (default: %(default)s)",
    )
    add = parser.add_argument_group("options that ask for a v3 header").add_argument
    add("--bpe-mode", choices=MODES, help="which ends of a word are marked (default: suffix)")
    add("--bpe-bot-marker", metavar="TEXT", help=f"its start (default: {BOT_MARKER})")
    add("--bpe-eot-marker", metavar="TEXT", help=f"its end (default: {EOT_MARKER})")
    add(
        "--bpe-case-insensitive",
        action="store_true",
        help="learn and match in lower case, as --tok-case-feature also does",
    )
    add_tok_options(parser, MODE)


def prepare(argv: Sequence[str]) -> list[str]:
    argv = list(argv)
    if "--" in argv and argv[(at := argv.index("--")) + 1 :][:1] == ["bpe"]:
        argv = [*_SUBWORD_LEARN, *argv[:at], *argv[at + 2 :]]
    return respell(argv, add_options, _ALIASES)


def run(args: Namespace) -> None:
    codes = call(learn_bpe, args, args.files or (() if args.input else "-"))
    learner_options.show_unless_saved(codes, args.output)
