"""Apply ranked merges to thousands of words at once, in numpy, with the pieces of `PairMerger`.

The words lie end to end in one array of numbered symbols. Each round merges the best pair of
every word, and drops the words that have none left.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray

from morpipe.subword.array_tables import ArrayTable, Int64s, code_points
from morpipe.subword.bulk_boundaries import BulkGuesser
from morpipe.subword.codes import MergeCodes, SymbolPair
from morpipe.subword.word_units import CHARACTERS, UNITS, common_marks

_END = " "  # follows each word. No symbol holds it
_CUT = "\n"
_UNLISTED = (1 << 31) - 1


class BulkMerger:
    """For codes that mark no more than a word's end, and that on its last unit."""

    def __init__(self, ranks: Mapping[SymbolPair, int], codes: MergeCodes) -> None:
        self._codes, self._units, closing = codes, UNITS[codes.units], codes.markers.closing
        self._guesser = codes.segmenter and BulkGuesser(codes.segmenter, self._units)
        number: dict[str, int] = defaultdict(count(1).__next__)  # 0 is any other symbol
        self._ranks = _PairTable({(number[a], number[b]): r for (a, b), r in ranks.items()})
        self._results = np.array([number[left + right] for left, right in ranks], np.int64)
        # A start symbol is put together from its code points: क, कि, कि</w>.
        steps = {}
        for symbol in list(number):
            unit = symbol.removesuffix(closing)
            if len(self._units(unit)) == 1:
                for at in range(1, len(unit)):
                    steps[number[unit[:at]], number[unit[at]]] = number[unit[: at + 1]]
                steps[number[unit], number[_END]] = number[unit + closing]
        self._steps = _PairTable(steps)
        self._number_of = np.zeros(0x110000, np.int32)
        for symbol in filter(lambda symbol: len(symbol) == 1, number):
            self._number_of[ord(symbol)] = number[symbol]
        self._rides = np.zeros(0x110000, bool)
        self._rides[code_points(common_marks() + _END)] = True

    def cut(self, words: Sequence[str], seam: str) -> list[str]:
        """Give each word, a run of letters, with `seam` between its pieces."""
        points = code_points(spaced := _END.join(words) + _END)
        starts = self._starts(spaced, points)
        opens = points[starts - 1] == ord(_END)
        is_cut = ~opens
        if self._guesser:
            lengths = np.diff(starts, append=len(points)) - np.roll(opens, -1)
            opens |= self._guesser.boundaries(words, lengths, np.flatnonzero(opens))
        cuts = starts[is_cut & self._merge(self._start_symbols(points, starts), opens)]
        text = np.insert(points, cuts, ord(_CUT)).tobytes().decode("utf-32-le")
        return text.replace(_END, "\0").replace(_CUT, seam).split("\0")[:-1]

    def _starts(self, spaced: str, points: NDArray[np.uint32]) -> Int64s:
        """Where each unit starts. A word's last one takes in the space."""
        if self._codes.units == CHARACTERS:
            return np.flatnonzero(~self._rides[points])
        lengths = np.fromiter(map(len, self._units(spaced)), np.int64)
        starts = np.cumsum(lengths) - lengths
        return np.compress(points[starts] != ord(_END), starts)

    def _start_symbols(self, points: NDArray[np.uint32], starts: Int64s) -> Int64s:
        numbers = self._number_of[points].astype(np.int64)
        symbols, lengths = numbers[starts], np.diff(starts, append=len(points))
        longer, done = np.flatnonzero(lengths > 1), 1
        while len(longer):
            symbols[longer] = self._steps.get(symbols[longer], numbers[starts[longer] + done], 0)
            done += 1
            longer = longer[lengths[longer] > done]
        return symbols

    def _merge(self, symbols: Int64s, opens: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whether each symbol starts a piece. None merges into the one before if it `opens`."""
        is_cut = np.ones(len(symbols), bool)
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
        return is_cut


class _PairTable:
    """From pairs of numbers to numbers. A dense table would be quadratic."""

    def __init__(self, values: Mapping[tuple[int, int], int]) -> None:
        keys = np.array([left << 32 | right for left, right in values], np.int64)
        self._table = ArrayTable.of(keys, np.fromiter(values.values(), np.int64))

    def get(self, lefts: Int64s, rights: Int64s, default: int) -> Int64s:
        return self._table.get(lefts << 32 | rights, default)
