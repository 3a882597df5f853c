"""SuTRA: BPE over aksharas, which shuns merges that cross a morpheme boundary."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from unicodedata import normalize

from morpipe.stream.errors import MorpipeError
from morpipe.subword.boundary_guesser import BoundaryGuesser, learn_weights
from morpipe.subword.codes import END_MARKED, UNMARKED, EdgeMarkers, MergeCodes
from morpipe.subword.learning.merge_learner import (
    MIN_FREQUENCY,
    MergeSchedule,
    learn_merges,
    watched,
)
from morpipe.subword.learning.morphs import LexiconEntry
from morpipe.subword.learning.pairs import CountedWord
from morpipe.subword.splitter import SubwordSplitter
from morpipe.subword.word_units import AKSHARAS, aksharas, has_letter

GAMMA_START = 4.0
GAMMA_END = 0.0


@dataclass(frozen=True)
class CodesSize:
    """The size of a vocabulary: its merges, or its entries, which include the usual aksharas."""

    number: int
    unit: str = "entries"

    def merges(self, start_symbols: int) -> int:
        if self.unit == "merges":
            return self.number
        if self.number <= start_symbols:
            problem = f"the text starts as {start_symbols:,} symbols"
            remedy = "give a larger --size, or a number of --merges"
            raise MorpipeError(f"{problem}, which fill {self.number:,} entries", remedy)
        return self.number - start_symbols


def make_segmenter(
    lexicon: Iterable[LexiconEntry], *, outside: Iterable[LexiconEntry] = (), learn: bool = True
) -> BoundaryGuesser:
    """Take boundaries from the lexicon, else an outside segmenter, else a model of the lexicon."""
    lexicon = list(lexicon)
    listed = {entry.word: entry.boundaries() for entry in (*outside, *lexicon)}
    # A cut that had to move out of an akshara would teach the model to cut where no morph starts.
    weights = learn_weights({e.word: e.exact_boundaries() for e in lexicon}) if learn else {}
    return BoundaryGuesser(weights, listed)


def learn_penalizing(
    counts: Mapping[str, int],
    segmenter: BoundaryGuesser,
    size: CodesSize,
    *,
    gamma_start: float = GAMMA_START,
    gamma_end: float = GAMMA_END,
) -> MergeCodes:
    """Learn merges as the paper does. The codes are applied without any boundaries."""
    words = []
    for word, frequency in counts.items():
        units = aksharas(word)
        boundaries = segmenter.boundaries(units)
        words.append(CountedWord(END_MARKED.mark(units), frequency, boundaries))
    codes = _learn(words, END_MARKED, size, (gamma_start, gamma_end))
    gammas = {"gamma-start": f"{gamma_start:g}", "gamma-end": f"{gamma_end:g}"}
    return replace(codes, notes=codes.notes | gammas)


def learn_blocking(
    counts: Mapping[str, int],
    segmenter: BoundaryGuesser,
    size: CodesSize,
    *,
    markers: EdgeMarkers = UNMARKED,
) -> MergeCodes:
    """Learn codes that carry the segmenter, and never merge across its boundaries.

    Merges are learned within morphs, so none is wasted and none needs a penalty. With word ends
    unmarked, a stem is the same piece whether or not a suffix follows.
    """
    morphs: Counter[tuple[str, ...]] = Counter()
    for word, frequency in counts.items():
        units = aksharas(word)
        edges = [0, *segmenter.boundaries(units), len(units)]
        symbols = markers.mark(units)
        for start, end in pairwise(edges):
            morphs[tuple(symbols[start:end])] += frequency
    words = [CountedWord(morph, frequency) for morph, frequency in morphs.items() if morph]
    return replace(_learn(words, markers, size, (0, 0)), segmenter=segmenter.compacted())


def with_lexicon_words(counts: Mapping[str, int], words: Iterable[str]) -> Counter[str]:
    """Count each word just often enough for its morphs to become pieces, if there is room."""
    return Counter(counts) + Counter(dict.fromkeys(words, MIN_FREQUENCY))


def with_bottleneck(codes: MergeCodes, lexicon: Iterable[LexiconEntry]) -> MergeCodes:
    """Add the roots of those words whose pieces the bottleneck changes."""
    roots = {entry.word: entry.root_aksharas() for entry in lexicon}
    before, after = SubwordSplitter(codes).split, SubwordSplitter(replace(codes, roots=roots)).split
    return replace(codes, roots={w: root for w, root in roots.items() if before(w) != after(w)})


def coverage(counts: Mapping[str, int], known: Iterable[str]) -> tuple[float, float]:
    """Give the shares of the distinct words, and of the running words, that are known."""
    words = {word: count for word, count in counts.items() if has_letter(word)}
    known = set(known)
    covered = [count for word, count in words.items() if normalize("NFC", word) in known]
    return len(covered) / max(len(words), 1), sum(covered) / max(sum(words.values()), 1)


def _learn(
    words: list[CountedWord], markers: EdgeMarkers, size: CodesSize, gammas: tuple[float, float]
) -> MergeCodes:
    start_symbols = _count_start_symbols(words, size)
    steps = size.merges(start_symbols)
    merges = watched(learn_merges(words, MergeSchedule(steps, *gammas)), steps)
    notes = {"entries": str(start_symbols + len(merges))}
    return MergeCodes(merges, markers, units=AKSHARAS, notes=notes)


def _count_start_symbols(words: list[CountedWord], size: CodesSize) -> int:
    """Rare aksharas take no entry, as a vocabulary would rather spell them out and hold merges.

    The vocabulary's last entry will be at least about as frequent as the word of that rank.
    """
    symbols: Counter[str] = Counter()
    for word in words:
        for symbol in word.symbols:
            symbols[symbol] += word.frequency
    frequencies = sorted((word.frequency for word in words), reverse=True)
    is_tight = size.unit == "entries" and size.number < len(frequencies)
    least = max(frequencies[size.number], MIN_FREQUENCY) if is_tight else 1
    return sum(frequency >= least for frequency in symbols.values())
