"""A cache for the inner loop, where a hit must cost no more than a dict's."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_ENTRY_COST = 16  # what an entry weighs beside its key, in characters


class Cache(dict[str, T]):
    """`cache[key]` is `compute(key)`. It starts afresh once its keys fill `size` characters."""

    def __init__(self, compute: Callable[[str], T], size: int) -> None:
        self._compute = compute
        self._size = self._room = size

    def __missing__(self, key: str) -> T:
        if self._room < 0:
            self.clear()
            self._room = self._size
        self._room -= len(key) + _ENTRY_COST
        value = self[key] = self._compute(key)
        return value
