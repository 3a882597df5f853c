"""Batches that end when they are full, or when the input goes idle."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from morpipe.stream.writing import flush

T = TypeVar("T")

IDLE_SECONDS = 0.2
_FULL, _IDLE, _END = object(), object(), object()


def batches(
    items: Iterable[T], size: int, weight: Callable[[T], int] = lambda _: 1
) -> Iterator[list[T]]:
    """Lists of items whose weights add up to `size`, or of fewer if no more are coming.

    A thread draws the items, since only then can we stop waiting for one. It rests while
    a full batch is worked on. What it raises is raised here, after the items before it.
    """
    arrivals: deque[T] = deque()  # not a queue, which would wake us for each item
    reasons: SimpleQueue[object] = SimpleQueue()
    wanted: SimpleQueue[bool] = SimpleQueue()
    failures: list[BaseException] = []

    def draw() -> None:
        load = 0
        try:
            for item in items:
                load += weight(item)
                arrivals.append(item)
                if load >= size:
                    reasons.put(_FULL)
                    load = 0
                    if not wanted.get():
                        return
        except BaseException as error:
            failures.append(error)
        reasons.put(_END)

    Thread(target=draw, daemon=True).start()
    try:
        reason = None
        while reason is not _END:
            reason = _await_batch(arrivals, reasons)
            if arrivals:
                yield [arrivals.popleft() for _ in range(len(arrivals))]
                flush()
            if reason is _FULL:
                wanted.put(True)
    finally:
        wanted.put(False)
    if failures:
        raise failures[0]


def _await_batch(arrivals: Sized, reasons: SimpleQueue[object]) -> object:
    """Why no more items are coming for now."""
    while True:
        seen = len(arrivals)
        try:
            return reasons.get(timeout=IDLE_SECONDS)
        except Empty:
            if seen == len(arrivals):
                return _IDLE
