"""Find the pair with the best score, while tallies change and the penalty is relaxed."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from morpipe.subword.codes import SymbolPair
from morpipe.subword.learning.pairs import CROSSING

TieRule = Callable[[SymbolPair], Any]
# Negated, as heaps give the least: the score, then the frequency. The tally comes last.
_PairPriority = tuple[float, int, int]


def _greatest_first(pair: SymbolPair) -> list[list[int]]:
    return [[*(-ord(char) for char in symbol), 1] for symbol in pair]


# Of two pairs that tie, the one with the lesser key wins.
TIES: dict[str, TieRule] = {"opennmt": tuple, "subword-nmt": _greatest_first}


def _key(tally: int, gamma: float) -> _PairPriority:
    crossings, frequency = divmod(tally, CROSSING)
    return -frequency * (1 - crossings / frequency) ** gamma, -frequency, tally


class PairRanking:
    """Pairs in buckets by tally, and the buckets in a heap by an upper bound on their score.

    A score is frequency * (1 - crossings / frequency) ** gamma, which rises as gamma falls. So
    the heap is keyed at the least gamma of the steps to come, and each step rescores buckets
    until no bound beats the best found. Thousands of rare pairs share a bucket and one rescoring.

    A pair whose score may have risen must be added again. One whose score fell is moved to its
    new bucket when it comes up.
    """

    def __init__(
        self, tallies: Mapping[SymbolPair, int], ties: TieRule, min_frequency: int
    ) -> None:
        self._tallies = tallies
        self._ties = ties
        self._min_frequency = min_frequency
        self._least_gamma = 0.0
        self._buckets: dict[int, list[tuple[Any, SymbolPair]]] = {}
        self._bounds: list[_PairPriority] = []
        self.add(tallies)

    def add(self, pairs: Iterable[SymbolPair]) -> None:
        for pair in pairs:
            tally = self._tallies.get(pair, 0)
            if tally % CROSSING < self._min_frequency:
                continue
            if tally not in self._buckets:
                self._buckets[tally] = []
                heappush(self._bounds, _key(tally, self._least_gamma))
            heappush(self._buckets[tally], (self._ties(pair), pair))

    def expect(self, least_gamma: float) -> None:
        """Promise that `best` gets no lesser gamma until the next promise."""
        if least_gamma != self._least_gamma:
            self._least_gamma = least_gamma
            self._bounds = [_key(tally, least_gamma) for tally in self._buckets]
            heapify(self._bounds)

    def best(self, gamma: float) -> SymbolPair | None:
        bounds = self._bounds
        winner = None
        rescored = []
        while bounds and (winner is None or bounds[0][:2] <= winner[:2]):
            bound = heappop(bounds)
            if first := self._first(bound[-1]):
                rescored.append(bound)
                candidate = (*_key(bound[-1], gamma)[:2], *first)
                if winner is None or candidate < winner:
                    winner = candidate
        for bound in rescored:
            heappush(bounds, bound)
        return winner[-1] if winner else None

    def _first(self, tally: int) -> tuple[Any, SymbolPair] | None:
        """Give the first pair that still belongs in a bucket, or discard the bucket."""
        bucket = self._buckets[tally]
        while bucket:
            if self._tallies.get(bucket[0][1]) == tally:
                return bucket[0]
            self.add(heappop(bucket)[1:])
        del self._buckets[tally]
        return None
