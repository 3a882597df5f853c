"""Apply ranked merges to one sequence of symbols."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from heapq import heapify, heappop, heappush
from itertools import pairwise, repeat
from sys import intern

from morpipe.subword.codes import SymbolPair

LONG_WORD = 100  # beyond this, merging by scanning is too slow
_EDGE = ""
_NO_NEIGHBOURS: Iterable[dict[str, int]] = repeat({})


class PairMerger:
    """Merges the best-ranked adjacent pair, leftmost first, until none is listed."""

    def __init__(self, merges: Iterable[SymbolPair]) -> None:
        pairs = dict.fromkeys((intern(left), intern(right)) for left, right in merges)
        self.ranks = {pair: rank for rank, pair in enumerate(pairs)}
        lefts: dict[str, dict[str, int]] = defaultdict(dict)
        rights: dict[str, dict[str, int]] = defaultdict(dict)
        for (left, right), rank in self.ranks.items():
            lefts[right][left] = rights[left][right] = rank
        # For each rank: its symbol, and the ranks of that symbol with a left or right neighbour.
        # Tokenizing spends most of its time here, and this spares it building strings and pairs.
        symbols = (intern(left + right) for left, right in pairs)
        self._results = [(symbol, lefts[symbol], rights[symbol]) for symbol in symbols]
        self._rights = dict(rights)

    def merge(self, symbols: list[str]) -> list[str]:
        """Merge by scanning, which is quickest for a word but takes quadratic time."""
        if len(symbols) > LONG_WORD:
            return self.merge_by_heap(symbols)
        results = self._results
        unlisted = len(results)
        rows = map(self._rights.get, symbols, _NO_NEIGHBOURS)
        symbols = [*symbols, _EDGE]  # It lies beyond both ends, as index -1 is the last.
        seams = list(map(dict.get, rows, symbols[1:], repeat(unlisted)))
        while (best := min(seams)) < unlisted:
            at = seams.index(best)
            del symbols[at], seams[at]
            symbols[at], lefts, rights = results[best]
            seams[at - 1] = lefts.get(symbols[at - 1], unlisted)
            seams[at] = rights.get(symbols[at + 1], unlisted)
        symbols.pop()
        return symbols

    def merge_by_heap(
        self, symbols: list[str], drop: Callable[[], bool] = lambda: False
    ) -> list[str]:
        """Merge in n log n time, passing over at each step the pairs that `drop` says to."""
        ranks = self.ranks
        symbols = [*symbols, _EDGE]
        after = list(range(1, len(symbols) + 1))
        before = list(range(-1, len(symbols) - 1))
        heap = [(ranks[pair], at) for at, pair in enumerate(pairwise(symbols)) if pair in ranks]
        heapify(heap)
        dropped = []
        while heap:
            rank, at = heappop(heap)
            right = after[at]
            if ranks.get((symbols[at], symbols[right])) != rank:
                continue
            if drop():
                dropped.append((rank, at))
                continue
            symbols[at], symbols[right] = self._results[rank][0], _EDGE
            after[at] = after[right]
            before[after[at]] = at
            for left, right in (before[at], at), (at, after[at]):
                if (pair := (symbols[left], symbols[right])) in ranks:
                    heappush(heap, (ranks[pair], left))
            while dropped:
                heappush(heap, dropped.pop())
        return [symbol for symbol in symbols if symbol]
