"""A hash table for whole arrays of keys, which the bulk methods share."""

import numpy as np
from numpy.typing import NDArray

Int64s = NDArray[np.int64]

_GOLDEN = np.int64(0x61C8864680B583EB)  # 2 ** 64 over the golden ratio spreads keys evenly
_FREE = -1


class ArrayTable:
    """From distinct keys that are not negative to values, with linear probing."""

    def __init__(self, keys: Int64s, values: Int64s) -> None:
        bits = (4 * len(keys) + 4).bit_length()
        self._shift, self._mask = 64 - bits, (1 << bits) - 1
        order, numbers = np.argsort(homes := self._home(keys)), np.arange(len(keys))
        slots = np.maximum.accumulate(homes[order] - numbers) + numbers
        self._keys = np.full(self._mask + len(keys) + 2, _FREE, np.int64)
        self._values = np.zeros(len(self._keys), np.int32)
        self._keys[slots], self._values[slots] = keys[order], values[order]

    def get(self, keys: Int64s, default: int) -> Int64s:
        slots = self._home(keys)
        found = self._keys[slots]
        taken = np.flatnonzero((found != keys) & (found != _FREE))
        while len(taken):
            slots[taken] += 1
            found[taken] = there = self._keys[slots[taken]]
            taken = taken[(there != keys[taken]) & (there != _FREE)]
        return np.where(found != _FREE, self._values[slots], np.int64(default)).astype(np.int64)

    def _home(self, keys: Int64s) -> Int64s:
        return keys * _GOLDEN >> self._shift & self._mask


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
