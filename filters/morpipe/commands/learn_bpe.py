"""Learn BPE merges from text, as OpenNMT does.

Example:
    learn-bpe --size 8000 --tok-mode conservative < train.txt > codes
"""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace

from morpipe.commands.options import learner_options, positive, tokenizer_options
from morpipe.commands.options.opennmt_flags import respell
from morpipe.subword.codes import BOT_MARKER, END_MARKED, EOT_MARKER, MODES, Markers
from morpipe.subword.merge_learner import MIN_FREQUENCY, learn_bpe
from morpipe.subword.ranking import TIES
from morpipe.subword.word_units import lowercase
from morpipe.text.token_settings import TokenSettings

_ALIASES = learner_options.ALIASES | {"-s": "--size", "--symbols": "--size", "-i": "--input"}
# What OpenNMT's `subword_learn OPTIONS -- bpe OPTIONS` does unless it is told otherwise.
_SUBWORD_LEARN = ["--size=10000", "--tok-mode=conservative"]


def add_options(parser: ArgumentParser) -> None:
    learner_options.add_input_and_output(parser)
    add = parser.add_argument
    add("--input", action="append", default=[], help=SUPPRESS)
    add("--size", type=positive, default=30000, metavar="N", help="merges (default: %(default)s)")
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
    add("--bpe-bot-marker", type=_marker, metavar="TEXT", help=f"its start (default: {BOT_MARKER})")
    add("--bpe-eot-marker", type=_marker, metavar="TEXT", help=f"its end (default: {EOT_MARKER})")
    add(
        "--bpe-case-insensitive",
        action="store_true",
        help="learn and match in lower case, as --tok-case-feature also does",
    )
    tokenizer_options.add_tokenizer_options(parser, prefix="tok-", mode="space")


def prepare(argv: Sequence[str]) -> list[str]:
    argv = list(argv)
    if "--" in argv and argv[(at := argv.index("--")) + 1 :][:1] == ["bpe"]:
        argv = [*_SUBWORD_LEARN, *argv[:at], *argv[at + 2 :]]
    return respell(argv, add_options, _ALIASES | _unprefixed())


def run(args: Namespace) -> None:
    args.files += args.input
    learner_options.check_output(args)
    counts = learner_options.count_words(args.files, args)
    case_insensitive = args.bpe_case_insensitive or args.tokenizer_case_feature
    markers = END_MARKED
    if case_insensitive or args.bpe_mode or args.bpe_bot_marker or args.bpe_eot_marker:
        begin, end = args.bpe_bot_marker or BOT_MARKER, args.bpe_eot_marker or EOT_MARKER
        markers = Markers(args.bpe_mode or "suffix", begin, end, glued=False)
    codes = learn_bpe(
        _lowercased(counts) if case_insensitive else counts,
        args.size,
        markers=markers,
        ties=args.ties,
        min_frequency=args.min_frequency,
        watch=learner_options.watch_merges,
    )
    learner_options.write_codes(replace(codes, case_insensitive=case_insensitive), args)


def _marker(text: str) -> str:
    if not re.fullmatch(r"[^\s;]+", text) or not text.isprintable():
        raise ArgumentTypeError("a marker is printable text without spaces or semicolons")
    return text


def _unprefixed() -> dict[str, str]:
    """Give `subword_learn`'s names for the tokenizer's options, which have no `tok_`."""
    parser = ArgumentParser()
    tokenizer_options.add_tokenizer_options(parser)
    given = vars(parser.parse_args([]))
    names = [field.name for field in fields(TokenSettings) if f"tokenizer_{field.name}" in given]
    short = {"-m": "--tok-mode", "-j": "--tok-joiner-annotate", "-c": "--tok-case-feature"}
    return short | {f"--{name}": f"--tok-{name.replace('_', '-')}" for name in names}


def _lowercased(counts: Counter[str]) -> Counter[str]:
    lowered: Counter[str] = Counter()
    for word, count in counts.items():
        lowered[lowercase(word)] += count
    return lowered
