"""Learn merges that keep Indic syllables whole and shun morpheme boundaries.

Example:
    learn-sutra --lexicon morphs.tsv --size 8000 --block < train.txt > codes
"""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace
from unicodedata import normalize

from morpipe.commands.options import learner_options, positive
from morpipe.commands.options.opennmt_flags import respell
from morpipe.commands.options.tokenizer_options import add_tokenizer_options, tokenizer_options
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import warn
from morpipe.stream.writing import write_lines
from morpipe.subword import sutra
from morpipe.subword.boundary_guesser import BoundaryGuesser
from morpipe.subword.codes import Codes
from morpipe.subword.morph_lexicon import read_lexicon, tenth_of
from morpipe.subword.morphs import LexiconEntry
from morpipe.subword.word_units import has_letter, lowercase


def add_options(parser: ArgumentParser) -> None:
    learner_options.add_input_and_output(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--size",
        type=positive,
        default=32000,
        metavar="N",
        help="entries of the vocabulary, aksharas included (default: %(default)s)",
    )
    add("--merges", type=positive, metavar="N", help="or this many merges")

    add = parser.add_argument_group("boundaries").add_argument
    add("--lexicon", required=True, metavar="FILE", help="words and their morphs, as TSV or CSV")
    add("--hold-out", action="store_true", help="leave a tenth of it for score-segments")
    add("--segmentations", metavar="FILE", help="another segmenter's cuts of the words it lacks")
    add("--no-segmenter", action="store_true", help="do not guess the cuts of other words")
    add("--list-unknown", action="store_true", help="print the words with no given cuts, and stop")

    add = parser.add_argument_group("method").add_argument
    for end, default in ("start", sutra.GAMMA_START), ("end", sutra.GAMMA_END):
        purpose = f"the power of the penalty at the {end} (default: {default:g})"
        add(f"--gamma-{end}", type=_gamma, metavar="X", help=purpose)
    add("--block", action="store_true", help="store the segmenter, and never merge across its cuts")
    add("--bottleneck", action="store_true", help="join the root of a word of over three pieces")
    add_tokenizer_options(parser, prefix="tok-")


def prepare(argv: Sequence[str]) -> list[str]:
    return respell(argv, add_options, learner_options.ALIASES)


def run(args: Namespace) -> None:
    if args.block and (args.gamma_start, args.gamma_end) != (None, None):
        raise UsageError("--block leaves no merge to penalize", "leave out the --gamma options")
    if args.list_unknown and args.output:
        raise UsageError("--list-unknown learns no codes", "leave out -o")
    learner_options.check_output(args)
    lexicon = _entries(args.lexicon, args)
    outside = _entries(args.segmentations, args) if args.segmentations else []
    counts = learner_options.count_words(args.files, args)
    _report_coverage("the lexicon covers", counts, lexicon)
    if outside:
        _report_coverage("with the segmentations, it covers", counts, lexicon + outside)
    if args.list_unknown:
        known = {entry.word for entry in lexicon + outside}
        words = (word for word, _ in counts.most_common() if has_letter(word))
        write_lines(word for word in words if normalize("NFC", word) not in known)
        return
    segmenter = sutra.make_segmenter(lexicon, outside=outside, learn=not args.no_segmenter)
    if args.block:
        counts = sutra.with_lexicon_words(counts, (entry.word for entry in lexicon))
    codes = _learn(counts, segmenter, args)
    if args.bottleneck:
        codes = sutra.with_bottleneck(codes, outside + lexicon)
    learner_options.write_codes(replace(codes, case_insensitive=args.tokenizer_case_feature), args)


def _gamma(text: str) -> float:
    try:
        if 0 <= (gamma := float(text)) < math.inf:
            return gamma
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number from 0 up")


def _entries(path: str, args: Namespace) -> list[LexiconEntry]:
    lexicon = read_lexicon(path)
    lexicon.report_unusable()
    entries = list(lexicon.entries.values())
    if args.hold_out and path == args.lexicon:
        entries = [entry for entry in entries if tenth_of(entry.word)]
    if tokenizer_options(args).lowercases:
        entries = [entry._replace(word=lowercase(entry.word)) for entry in entries]
    return entries


def _report_coverage(opening: str, counts: Mapping[str, int], entries: list[LexiconEntry]) -> None:
    distinct, running = sutra.coverage(counts, (entry.word for entry in entries))
    warn(f"{opening} {running:.1%} of the running words and {distinct:.1%} of the distinct ones")


def _learn(counts: Mapping[str, int], segmenter: BoundaryGuesser, args: Namespace) -> Codes:
    size = sutra.CodesSize(args.merges, "merges") if args.merges else sutra.CodesSize(args.size)
    if args.block:
        return sutra.learn_blocking(counts, segmenter, size, watch=learner_options.watch_merges)
    return sutra.learn_sutra(
        counts,
        segmenter,
        size,
        gamma_start=sutra.GAMMA_START if args.gamma_start is None else args.gamma_start,
        gamma_end=sutra.GAMMA_END if args.gamma_end is None else args.gamma_end,
        watch=learner_options.watch_merges,
    )
