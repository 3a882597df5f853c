"""The printed form of each word that has been seen, for replacing many words at once, in numpy.

With a `dict`, most of the time goes on making an object of each word, and waiting for its entry
to come from memory. Here text is moved in lanes of eight bytes, and a word is known by a hash of
its lanes. That has 64 bits and a random seed, so no two words will ever be seen to share one.
"""

import os
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morpipe.subword.array_tables import ArrayTable, Int64s

_PAD = b"\xff"  # fills a word's last lane. No word may hold it, and UTF-8 never does
_PADDING = np.frombuffer(b"".join(bytes(n).ljust(8, _PAD) for n in range(9)), "<u8")
_MIXER = np.uint64(0xD6E8FEB86659FD93)

_BYTES_AT_ONCE = 1 << 19
_HEAP_BYTES = 16 << 20
_MOST_WORDS, _MOST_BYTES = 400_000, 30_000_000
_TABLE_BITS = 20  # for the most words, and those of one more stretch


class _Lanes(NamedTuple):
    """Where the lanes of some words lie, end to end."""

    counts: Int64s  # for each word
    firsts: Int64s
    numbers: Int64s  # for each lane, from 0 in its word

    @classmethod
    def of(cls, counts: Int64s) -> "_Lanes":
        firsts = np.cumsum(counts) - counts
        return cls(counts, firsts, np.arange(counts.sum()) - np.repeat(firsts, counts))


class PrintedWords:
    """Past its limits it forgets all words. `print_all` is given those that are new."""

    def __init__(self, print_all: Callable[[list[bytes]], list[bytes]], keeps_empty: bool) -> None:
        self._print_all, self._keeps_empty = print_all, keeps_empty
        self._seeds = np.frombuffer(os.urandom(16), np.uint64) | np.uint64(1)
        self._lock = Lock()
        # Once glibc has freed so large a block, it keeps as much freed memory for reuse. Or else
        # it would ask the system anew for each stretch's arrays, which takes a fifth of the time.
        np.empty(_HEAP_BYTES, np.uint8)
        self._forget()

    def replace(self, text: bytes) -> bytes:
        """Each word is followed by a space, in the text and in the result."""
        stretches, start = [], 0
        with self._lock:
            while start < len(text):
                end = text.find(b" ", start + _BYTES_AT_ONCE) + 1 or len(text)
                stretches.append(self._replace(text[start:end]))
                start = end
        return b"".join(stretches)

    def _forget(self) -> None:
        self._places = ArrayTable(_TABLE_BITS)  # a word's first lane in `_printed`, and how many
        self._printed = bytearray()
        self._count = 0

    def _replace(self, text: bytes) -> bytes:
        if self._count > _MOST_WORDS or len(self._printed) > _MOST_BYTES:
            self._forget()
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(" "))
        lengths = np.diff(ends, prepend=-1) - 1
        if not (self._keeps_empty or lengths.all()):
            ends, lengths = ends[lengths > 0], lengths[lengths > 0]
        starts = ends - lengths
        keys = self._hashes(*_read_lanes(text, starts, np.maximum(lengths, 1)))
        places = self._places.get(keys, 0)
        if len(unknown := np.flatnonzero(places == 0)):
            new, first, which = np.unique(keys[unknown], return_index=True, return_inverse=True)
            spans = zip(starts[unknown[first]].tolist(), ends[unknown[first]].tolist(), strict=True)
            places[unknown] = self._learn(new, [text[start:end] for start, end in spans])[which]
        lanes = _Lanes.of(places & 0xFFFFFFFF)
        wanted = np.repeat(places >> 32, lanes.counts) + lanes.numbers
        return np.frombuffer(self._printed, "<u8")[wanted].tobytes().translate(None, _PAD)

    def _learn(self, keys: Int64s, words: list[bytes]) -> Int64s:
        printed = self._print_all(words)
        lengths = np.fromiter(map(len, printed), np.int64) + 1
        text = b" ".join([*printed, b""])
        values, lanes = _read_lanes(text, np.cumsum(lengths) - lengths, lengths)
        places = lanes.firsts + len(self._printed) // 8 << 32 | lanes.counts
        self._printed += values.tobytes()
        self._places.put(keys, places)
        self._count += len(words)
        return places

    def _hashes(self, values: NDArray[np.uint64], lanes: _Lanes) -> Int64s:
        mixed = (values ^ self._seeds[0]) + lanes.numbers.view(np.uint64) * self._seeds[1]
        for _ in range(2):
            mixed ^= mixed >> np.uint64(32)
            mixed *= _MIXER
        mixed ^= mixed >> np.uint64(32)
        sums = np.cumsum(mixed)[lanes.firsts + lanes.counts - 1]
        return np.diff(sums, prepend=np.uint64(0)).view(np.int64)


def _read_lanes(text: bytes, starts: Int64s, lengths: Int64s) -> tuple[NDArray[np.uint64], _Lanes]:
    lanes = _Lanes.of(lengths + 7 >> 3)
    from_any_byte: NDArray[np.uint64] = np.ndarray(len(text), "<u8", text + bytes(7), strides=(1,))
    values = from_any_byte[np.repeat(starts, lanes.counts) + 8 * lanes.numbers]
    values[lanes.firsts + lanes.counts - 1] |= _PADDING[(lengths - 1 & 7) + 1]
    return values, lanes
