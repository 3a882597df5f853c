"""Apply ranked merges to thousands of words at once, in numpy, with the pieces of `PairMerger`.

The words lie end to end in one array of numbered symbols. Each round merges the best pair of
every word, and drops the words that have none left.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from morpipe.subword.codes import SymbolPair
from morpipe.subword.word_units import characters, common_marks

_Int64s = NDArray[np.int64]

_END = " "  # follows each word. No symbol holds it
_CUT = "\n"
_UNLISTED = (1 << 31) - 1
_GOLDEN = np.int64(0x61C8864680B583EB)  # 2 ** 64 over the golden ratio spreads keys evenly


class BulkMerger:
    """For codes whose words start as characters with their marks, and `closing` on the last."""

    def __init__(self, ranks: Mapping[SymbolPair, int], closing: str) -> None:
        number: dict[str, int] = defaultdict(count(1).__next__)  # 0 is any other symbol
        self._ranks = _PairTable({(number[a], number[b]): r for (a, b), r in ranks.items()})
        self._results = np.array([number[left + right] for left, right in ranks], np.int64)
        # A start symbol is put together from its code points: क, कि, कि</w>.
        steps = {}
        for symbol in list(number):
            unit = symbol.removesuffix(closing)
            if len(characters(unit)) == 1:
                for at in range(1, len(unit)):
                    steps[number[unit[:at]], number[unit[at]]] = number[unit[: at + 1]]
                steps[number[unit], number[_END]] = number[unit + closing]
        self._steps = _PairTable(steps)
        self._number_of = np.zeros(0x110000, np.int32)
        for symbol in filter(lambda symbol: len(symbol) == 1, number):
            self._number_of[ord(symbol)] = number[symbol]
        self._rides = np.zeros(0x110000, bool)
        self._rides[_code_points(common_marks() + _END)] = True

    def cut(self, words: Sequence[str], seam: str) -> list[str]:
        """Give each word, a run of letters, with `seam` between its pieces."""
        points = _code_points(_END.join(words) + _END)
        starts = np.flatnonzero(~self._rides[points])
        opens_word = points[starts - 1] == ord(_END)
        cuts = self._merge(self._start_symbols(points, starts), starts, opens_word)
        text = np.insert(points, cuts, ord(_CUT)).tobytes().decode("utf-32-le")
        return text.replace(_END, "\0").replace(_CUT, seam).split("\0")[:-1]

    def _start_symbols(self, points: NDArray[np.uint32], starts: _Int64s) -> _Int64s:
        numbers = self._number_of[points].astype(np.int64)
        symbols, lengths = numbers[starts], np.diff(starts, append=len(points))
        longer, done = np.flatnonzero(lengths > 1), 1
        while len(longer):
            symbols[longer] = self._steps.get(symbols[longer], numbers[starts[longer] + done], 0)
            done += 1
            longer = longer[lengths[longer] > done]
        return symbols

    def _merge(self, symbols: _Int64s, starts: _Int64s, opens: NDArray[np.bool_]) -> _Int64s:
        """Give the starts of the pieces that open no word. A seam is known by its right symbol."""
        is_cut = ~opens
        ranks = np.where(opens, _UNLISTED, self._ranks.get(np.roll(symbols, 1), symbols, _UNLISTED))
        origins = np.arange(len(symbols))
        firsts = np.flatnonzero(opens)
        lengths = np.diff(firsts, append=len(symbols))
        while len(lengths):
            # The place rides in the low bits, so that of equal pairs the leftmost wins.
            best = np.minimum.reduceat(ranks << 32 | np.arange(len(ranks)), firsts)
            goes_on = best >> 32 != _UNLISTED
            kept = np.repeat(goes_on, lengths)
            best, firsts, lengths = best[goes_on], firsts[goes_on], lengths[goes_on]
            rank, right = best >> 32, best & 0xFFFFFFFF
            symbols[right - 1] = merged = self._results[rank]
            is_cut[origins[right]] = kept[right] = False

            inner = right - 1 > firsts
            at = right[inner] - 1
            ranks[at] = self._ranks.get(symbols[at - 1], merged[inner], _UNLISTED)
            inner = right + 1 < firsts + lengths
            at = right[inner] + 1
            ranks[at] = self._ranks.get(merged[inner], symbols[at], _UNLISTED)

            left = np.flatnonzero(kept)
            symbols, ranks, origins = symbols[left], ranks[left], origins[left]
            lengths -= 1
            firsts = np.cumsum(lengths) - lengths
        return starts[is_cut]


class _PairTable:
    """A hash table from pairs of numbers, with linear probing. A dense one would be quadratic."""

    def __init__(self, values: Mapping[tuple[int, int], int]) -> None:
        bits = (8 * len(values) + 8).bit_length()
        self._shift, self._mask = 64 - bits, (1 << bits) - 1
        keys = np.array([left << 32 | right for left, right in values], np.int64)
        slots: dict[int, None] = {}
        for slot in self._home(keys).tolist():
            while slot in slots:
                slot += 1
            slots[slot] = None
        self._keys = np.full(self._mask + len(values) + 2, -1, np.int64)
        self._values = np.zeros_like(self._keys)
        self._keys[list(slots)], self._values[list(slots)] = keys, list(values.values())

    def get(self, lefts: _Int64s, rights: _Int64s, default: int) -> _Int64s:
        keys = lefts << 32 | rights
        slots = self._home(keys)
        found = self._keys[slots]
        taken = np.flatnonzero((found != keys) & (found >= 0))
        while len(taken):
            slots[taken] += 1
            found[taken] = there = self._keys[slots[taken]]
            taken = taken[(there != keys[taken]) & (there >= 0)]
        return np.where(found >= 0, self._values[slots], default)

    def _home(self, keys: _Int64s) -> _Int64s:
        return keys * _GOLDEN >> self._shift & self._mask


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
