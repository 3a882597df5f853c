"""A cache for the inner loop, where a hit must cost no more than a dict's."""

from collections.abc import Callable, Sized
from typing import TypeVar

K = TypeVar("K", bound=Sized)
T = TypeVar("T")

_ENTRY_COST = 16  # what an entry weighs beside its key


class Cache(dict[K, T]):
    """`cache[key]` is `compute(key)`. It starts afresh once its keys' lengths pass `size`."""

    def __init__(self, compute: Callable[[K], T], size: int) -> None:
        self._compute = compute
        self._size = self._room = size

    def __missing__(self, key: K) -> T:
        if self._room < 0:
            self.clear()
            self._room = self._size
        self._room -= len(key) + _ENTRY_COST
        value = self[key] = self._compute(key)
        return value
