"""How well a way of cutting words agrees with a lexicon, and how it stands up to typing errors."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from morpipe.subword.codes import RootSpan
from morpipe.subword.learning.morphs import LexiconEntry
from morpipe.subword.word_units import has_letter, inner_cuts

WordCutter = Callable[[str], list[str]]


class SegmentScores(NamedTuple):
    precision: float
    recall: float
    f1: float
    exact_match: float
    fertility: float  # over the lexicon's words
    text_fertility: float | None  # over running words
    jaccard: float
    root_distance: float | None  # None if no word has an affix


class SegmentScorer:
    """Scores any number of splitters on the same words, with the same typing errors."""

    def __init__(
        self, gold: Iterable[LexiconEntry], *, text: Mapping[str, int] | None = None, seed: int = 0
    ) -> None:
        self.gold = sorted(gold)
        self._text = {word: count for word, count in (text or {}).items() if has_letter(word)}
        typist = _TypoMaker(
            sorted({char for entry in self.gold for char in entry.word}), Random(seed)
        )
        self._typos = [typist.mistype(entry.word, may_vanish=False) for entry in self.gold]
        self._affix_typos = [(e, typist.mistype_affix(e)) for e in self.gold if e.cuts]

    def recall_ceiling(self) -> float:
        """Give the share of gold cuts that lie between aksharas, and so can be found."""
        reachable = sum(len(entry.exact_boundaries()) for entry in self.gold)
        return _share(reachable, sum(len(entry.cuts) for entry in self.gold))

    def score(self, split: WordCutter) -> SegmentScores:
        pieces = [split(entry.word) for entry in self.gold]
        cuts = [(set(e.cuts), set(inner_cuts(p))) for e, p in zip(self.gold, pieces, strict=True)]
        found = sum(len(gold & made) for gold, made in cuts)
        wanted, offered = (sum(map(len, side)) for side in zip(*cuts, strict=True))
        distances = [_root_distance(split, entry, typo) for entry, typo in self._affix_typos]
        return SegmentScores(
            precision=_share(found, offered),
            recall=_share(found, wanted),
            f1=_share(2 * found, wanted + offered),
            exact_match=fmean(gold == made for gold, made in cuts),
            fertility=fmean(map(len, pieces)),
            text_fertility=fertility(split, self._text) if self._text else None,
            jaccard=fmean(map(_jaccard, pieces, map(split, self._typos))),
            root_distance=fmean(distances) if distances else None,
        )


def fertility(split: WordCutter, counts: Mapping[str, int]) -> float:
    return fmean([len(split(word)) for word in counts], list(counts.values()))


class _TypoMaker(NamedTuple):
    alphabet: list[str]
    random: Random

    def mistype(self, text: str, *, may_vanish: bool = True) -> str:
        """Swap, delete, substitute or insert one code point."""
        at = self.random.randrange(len(text))
        stray = self.random.choice(self.alphabet)
        head, char, tail = text[:at], text[at], text[at + 1 :]
        edits = [tail[:1] + char + tail[1:], tail, stray + tail, char + stray + tail]
        typos = [head + edit for edit in edits if edit != char + tail]
        return self.random.choice([typo for typo in typos if typo or may_vanish])

    def mistype_affix(self, entry: LexiconEntry) -> LexiconEntry:
        """Mistype the word before its root or after it."""
        word, (start, end) = entry.word, entry.root
        before, root, after = word[:start], word[start:end], word[end:]
        if self.random.randrange(len(before + after)) < len(before):
            before = self.mistype(before)
        else:
            after = self.mistype(after)
        return LexiconEntry(before + root + after, (), (len(before), len(before + root)))


def _share(part: int, whole: int) -> float:
    return part / whole if whole else 1.0


def _jaccard(first: list[str], second: list[str]) -> float:
    return len({*first} & {*second}) / len({*first, *second})


def _root_distance(split: WordCutter, entry: LexiconEntry, typo: LexiconEntry) -> float:
    first, second = (_overlapping(split(form.word), form.root) for form in (entry, typo))
    return Levenshtein.normalized_distance(first, second)


def _overlapping(pieces: list[str], root: RootSpan) -> list[str]:
    starts = [0, *inner_cuts(pieces)]
    return [p for p, at in zip(pieces, starts, strict=True) if root[0] - len(p) < at < root[1]]
