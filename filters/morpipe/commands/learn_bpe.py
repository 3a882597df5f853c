"""Learn BPE merges from text, as OpenNMT does.

Example:
    learn-bpe --size 8000 --tok-mode conservative < train.txt > codes
"""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence

from morpipe.commands.options import (
    add_count,
    add_output,
    add_switch,
    add_text_input,
    call,
    show_unless_saved,
)
from morpipe.commands.options.opennmt_flags import LEARNER_ALIASES, respell
from morpipe.commands.options.tokenizer_options import add_tok_options
from morpipe.subword.codes import BOT_MARKER, EOT_MARKER, MODES
from morpipe.subword.learning.learn_bpe import MODE, SIZE, learn_bpe
from morpipe.subword.learning.merge_learner import MIN_FREQUENCY
from morpipe.subword.learning.ranking import TIES
from morpipe.text.tokenizing.corpus import TokOptions
from morpipe.text.tokenizing.token_settings import flag_of

_ALIASES = {
    **LEARNER_ALIASES,
    **{"-s": "--size", "--symbols": "--size", "-i": "--input"},
    # `subword_learn`'s names for the tokenizer's options have no `tok_`.
    **{"-m": "--tok-mode", "-j": "--tok-joiner-annotate", "-c": "--tok-case-feature"},
    **{name.removeprefix("tok_"): flag_of(name) for name in TokOptions.__annotations__},
}
# What OpenNMT's `subword_learn OPTIONS -- bpe OPTIONS` does unless it is told otherwise.
_SUBWORD_LEARN = ["--size=10000", "--tok-mode=conservative"]


def add_options(parser: ArgumentParser) -> None:
    add_text_input(parser)
    add_output(parser, "the codes")
    parser.add_argument("--input", action="append", default=[], help=SUPPRESS)
    add_count(parser, "--size", "the number of merges", SIZE)
    add_count(parser, "--min-frequency", "stop when no pair is this frequent", MIN_FREQUENCY)
    purpose = "whose codes to reproduce where counts tie (default: %(default)s)"
    parser.add_argument("--ties", choices=TIES, default="opennmt", help=purpose)
    group = parser.add_argument_group("options that ask for a v3 header")
    add = group.add_argument
    add("--bpe-mode", choices=MODES, help="which ends of a word are marked (default: suffix)")
    add("--bpe-bot-marker", metavar="TEXT", help=f"the mark of a start (default: {BOT_MARKER})")
    add("--bpe-eot-marker", metavar="TEXT", help=f"the mark of an end (default: {EOT_MARKER})")
    purpose = "learn and match in lower case, as --tok-case-feature also does"
    add_switch(group, "--bpe-case-insensitive", purpose)
    add_tok_options(parser, MODE)


def prepare(argv: Sequence[str]) -> list[str]:
    argv = list(argv)
    if "--" in argv and argv[(at := argv.index("--")) + 1 :][:1] == ["bpe"]:
        argv = [*_SUBWORD_LEARN, *argv[:at], *argv[at + 2 :]]
    return respell(add_options, _ALIASES, argv)


def run(args: Namespace) -> None:
    codes = call(learn_bpe, args, args.files or (() if args.input else "-"))
    show_unless_saved(codes, args.output)
