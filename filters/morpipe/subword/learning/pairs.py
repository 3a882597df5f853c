"""Counts of adjacent symbols over a whole vocabulary, kept up to date as pairs are merged."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from sys import intern
from typing import NamedTuple

from morpipe.subword.codes import SymbolPair

# A tally packs two counts into one integer, so that one addition updates both: a pair's
# occurrences in the low bits, and above them those of its occurrences that cross a boundary.
CROSSING = 1 << 56

_GAP = ""


class CountedWord(NamedTuple):
    symbols: Sequence[str]
    frequency: int
    # The indexes of the symbols with which a morpheme starts.
    boundaries: Sequence[int] = ()


class CorpusPairs:
    """All words in one linked list, with a gap between each and the next.

    A seam is known by the position of the symbol to its right. Merging never moves a symbol,
    so what a seam adds to its pair's tally is fixed from the start.
    """

    def __init__(self, words: Iterable[CountedWord]) -> None:
        symbols, weights = [_GAP], [0]
        for word, frequency, boundaries in words:
            start = len(symbols)
            symbols += map(intern, word)
            symbols.append(_GAP)
            weights += [frequency] * (len(word) + 1)
            for boundary in boundaries:
                weights[start + boundary] += frequency * CROSSING
        positions = list(range(-1, len(symbols) + 1))
        self._symbols, self._weights = symbols, weights
        self._before, self._after = positions[:-2], positions[2:]

        seams = defaultdict(list)
        for seam, pair in zip(self._after, pairwise(symbols), strict=False):
            seams[pair].append(seam)
        # These lists only grow: `merge` passes over the seams that have changed since.
        self._seams = {pair: found for pair, found in seams.items() if _GAP not in pair}
        self.tallies = {
            pair: sum(map(weights.__getitem__, found)) for pair, found in self._seams.items()
        }

    def merge(self, pair: SymbolPair) -> list[SymbolPair]:
        """Merge a pair everywhere, and give the pairs whose score may have risen."""
        left, right = pair
        merged = intern(left + right)
        lefts, rights = self._relink(pair, merged)
        risen: list[SymbolPair] = []
        for neighbour, seams in lefts.items():
            self._move(seams, (neighbour, left), (neighbour, merged), risen)
        for neighbour, seams in rights.items():
            self._move(seams, (right, neighbour), (merged, neighbour), risen)
        del self.tallies[pair]
        return risen

    def _relink(
        self, pair: SymbolPair, merged: str
    ) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        """Rewrite the list, and give the seams on each side of the new symbol, by neighbour."""
        left, right = map(intern, pair)
        symbols, before, after = self._symbols, self._before, self._after
        lefts, rights = defaultdict(list), defaultdict(list)
        seams = self._seams.pop(pair)
        seams.sort()  # Occurrences overlap in `a a a`, and the leftmost wins.
        for seam in seams:
            if symbols[seam] is not right or symbols[start := before[seam]] is not left:
                continue
            following = after[start] = after[seam]
            before[following] = start
            symbols[start] = merged
            symbols[seam] = _GAP
            lefts[symbols[before[start]]].append(start)
            rights[symbols[following]].append(following)
        lefts.pop(_GAP, None)
        rights.pop(_GAP, None)
        return lefts, rights

    def _move(
        self, seams: list[int], old: SymbolPair, new: SymbolPair, risen: list[SymbolPair]
    ) -> None:
        tallies = self.tallies
        tally = sum(map(self._weights.__getitem__, seams))
        # In `a b a b` the middle seam leaves (ab, a) before it has been added to it.
        tallies[old] = tallies.get(old, 0) - tally
        tallies[new] = tallies.get(new, 0) + tally
        if new in self._seams:
            self._seams[new] += seams
        else:
            self._seams[new] = seams
        risen.append(new)
        if tally >= CROSSING:
            risen.append(old)
