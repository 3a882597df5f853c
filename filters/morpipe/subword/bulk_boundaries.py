"""Guess the boundaries of thousands of words at once, in numpy, as `BoundaryGuesser` does.

No feature is spelled out. Each is known by a polynomial hash of 64 bits, and the hash of any
stretch of text follows from two running sums.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import is_normalized

import numpy as np
from numpy.typing import NDArray

from morpipe.subword.array_tables import ArrayTable, Int64s, code_points
from morpipe.subword.boundary_guesser import PLACES, REACH, WINDOWS, BoundaryGuesser
from morpipe.subword.word_units import UnitSplitter

_BASE = 0x1B873593CC9E2D51  # odd, so that it has an inverse
_INVERSE = (pow(_BASE, -1, 1 << 64) + (1 << 63)) % (1 << 64) - (1 << 63)


class _Hashes(NamedTuple):
    """Of many texts. `then` gives those of the texts put together."""

    values: Int64s
    scales: Int64s  # the base to the power of each length

    def then(self, other: "_Hashes") -> "_Hashes":
        return _Hashes(self.values + self.scales * other.values, self.scales * other.scales)


class _HashedText:
    def __init__(self, text: str) -> None:
        self._powers, self._inverses = _powers(_BASE, len(text)), _powers(_INVERSE, len(text))
        self._sums = np.zeros(len(text) + 1, np.int64)
        np.cumsum(code_points(text) * self._powers[:-1], out=self._sums[1:])

    def between(self, starts: Int64s, ends: Int64s) -> _Hashes:
        values = (self._sums[ends] - self._sums[starts]) * self._inverses[starts]
        return _Hashes(values, self._powers[ends - starts])


class BulkGuesser:
    """For runs of letters, whose own text can never be taken for a feature's punctuation."""

    def __init__(self, guesser: BoundaryGuesser, units: UnitSplitter) -> None:
        self._guesser, self._units = guesser, units
        weights = np.fromiter(guesser.weights.values(), np.int64)
        self._weights = ArrayTable.of(_hashes(list(guesser.weights)).values, weights)

    def boundaries(
        self, words: Sequence[str], lengths: Int64s, firsts: Int64s
    ) -> NDArray[np.bool_]:
        """Whether a morph starts at each unit, given their `lengths` and each word's first one."""
        counts = np.diff(firsts, append=len(lengths))
        owners = np.repeat(np.arange(len(words)), counts)
        seams = np.flatnonzero(np.arange(len(lengths)) > firsts[owners])
        starts = np.cumsum(lengths) - lengths + 2 * owners + 1  # each word lies between ^ and $
        text = _HashedText(f"^{'$^'.join(words)}$")
        first = firsts[owners[seams]]
        last = first + counts[owners[seams]] - 1
        at, opening, closing = starts[seams], starts[first] - 1, starts[last] + lengths[last] + 1
        units = text.between(starts[seams - 1], at), text.between(at, at + lengths[seams])

        scores = np.full(len(seams), self._guesser.weights.get("bias", 0))
        for feature in _places(seams - first, last + 1 - seams, *units):
            scores += self._weight(feature)
        for feature, is_new in _windows(text, at, at - opening, closing - at):
            scores += self._weight(feature) * is_new
        is_boundary = np.zeros(len(lengths), bool)
        is_boundary[seams] = scores > 0
        self._correct(is_boundary, words, firsts)
        return is_boundary

    def _weight(self, features: _Hashes) -> Int64s:
        return self._weights.get(features.values, 0)

    def _correct(
        self, is_boundary: NDArray[np.bool_], words: Sequence[str], firsts: Int64s
    ) -> None:
        """Words that are listed, or have yet to be composed, are taken one by one."""
        for word, first in zip(words, firsts.tolist(), strict=True):
            if word in self._guesser.listed or not is_normalized("NFC", word):
                units = self._units(word)
                is_boundary[first : first + len(units)] = False
                is_boundary[[first + seam for seam in self._guesser.boundaries(units)]] = True


def _places(before: Int64s, after: Int64s, left: _Hashes, right: _Hashes) -> Iterator[_Hashes]:
    """The features of a seam that has so many units before and after it, and these beside it."""
    names = _hashes([f"{a}:{b}" for a in range(PLACES + 1) for b in range(PLACES + 1)])
    which = np.minimum(before, PLACES) * (PLACES + 1) + np.minimum(after, PLACES)
    place, colon = _Hashes(names.values[which], names.scales[which]), _hashes([":"])
    yield from (place, place.then(colon).then(right), left.then(colon).then(place))


def _windows(
    text: _HashedText, at: Int64s, before: Int64s, after: Int64s
) -> Iterator[tuple[_Hashes, NDArray[np.bool_]]]:
    """Each window on the seams, and where it differs from all earlier ones: an edge cuts it."""
    bar = _hashes(["|"])
    lefts, rights = {}, {}
    for size in {size for window in WINDOWS for size in window}:
        left, right = np.minimum(before, size), np.minimum(after, size)
        lefts[size] = text.between(at - left, at).then(bar), left.astype(np.uint8) * (REACH + 1)
        rights[size] = text.between(at, at + right), right.astype(np.uint8)
    earlier: list[NDArray[np.uint8]] = []
    for m, n in WINDOWS:
        extent = lefts[m][1] + rights[n][1]
        is_new = np.ones(len(at), bool)
        for other in earlier:
            is_new &= extent != other
        earlier.append(extent)
        yield lefts[m][0].then(rights[n][0]), is_new


def _hashes(texts: list[str]) -> _Hashes:
    lengths = np.fromiter(map(len, texts), np.int64)
    ends = np.cumsum(lengths)
    return _HashedText("".join(texts)).between(ends - lengths, ends)


def _powers(base: int, highest: int) -> Int64s:
    """They wrap around at 64 bits, as all the sums and products here do."""
    factors = np.full(highest + 1, base, np.int64)
    factors[0] = 1
    return np.cumprod(factors)
