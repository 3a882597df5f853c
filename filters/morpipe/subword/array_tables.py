"""A hash table for whole arrays of keys, which the bulk methods share."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

Int64s = NDArray[np.int64]

_GOLDEN = np.int64(0x61C8864680B583EB)  # 2 ** 64 over the golden ratio spreads keys evenly
_FREE = 0


class ArrayTable:
    """From keys other than 0 to values, with linear probing. It is quick until it is half full."""

    def __init__(self, bits: int) -> None:
        self._shift, self._mask = 64 - bits, (1 << bits) - 1
        self._keys, self._values = np.zeros(1 << bits, np.int64), np.zeros(1 << bits, np.int64)

    @classmethod
    def of(cls, keys: Int64s, values: Int64s) -> Self:
        table = cls((4 * len(keys) + 4).bit_length())
        table.put(keys, values)
        return table

    def put(self, keys: Int64s, values: Int64s) -> None:
        slots = self._home(keys)
        while len(keys):
            is_free = self._keys[slots] == _FREE
            self._keys[slots[is_free]] = keys[is_free]  # of several that want a slot, one gets it
            won = self._keys[slots] == keys
            self._values[slots[won]] = values[won]
            keys, values, slots = keys[~won], values[~won], slots[~won] + 1 & self._mask

    def get(self, keys: Int64s, default: int) -> Int64s:
        slots = self._home(keys)
        found = self._keys[slots]
        taken = np.flatnonzero((found != keys) & (found != _FREE))
        while len(taken):
            slots[taken] = onward = slots[taken] + 1 & self._mask
            found[taken] = there = self._keys[onward]
            taken = taken[(there != keys[taken]) & (there != _FREE)]
        return np.where(found != _FREE, self._values[slots], default)

    def _home(self, keys: Int64s) -> Int64s:
        return keys * _GOLDEN >> self._shift & self._mask


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")
