"""Batches that end when they are full, or when the input goes idle."""

from collections.abc import Callable, Iterable, Iterator
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from morpipe.stream.writing import flush

T = TypeVar("T")

IDLE_SECONDS = 0.3
_FULL, _IDLE, _END = object(), object(), object()


def batches(
    items: Iterable[T], size: int, weight: Callable[[T], int] = lambda _: 1
) -> Iterator[list[T]]:
    """Lists of items whose weights add up to `size`, or of fewer if no more are coming.

    A thread draws the items, since only then can we stop waiting for one. It rests while
    a full batch is worked on. What it raises is raised here, after the items before it.
    """
    arrivals: SimpleQueue[Any] = SimpleQueue()
    wanted: SimpleQueue[bool] = SimpleQueue()
    failures: list[BaseException] = []

    def draw() -> None:
        load = 0
        try:
            for item in items:
                load += weight(item)
                arrivals.put(item)
                if load >= size:
                    arrivals.put(_FULL)
                    load = 0
                    if not wanted.get():
                        return
        except BaseException as error:
            failures.append(error)
        arrivals.put(_END)

    Thread(target=draw, daemon=True).start()
    try:
        reason = None
        while reason is not _END:
            batch, reason = _gather(arrivals)
            if batch:
                yield batch
                flush()
            if reason is _FULL:
                wanted.put(True)
    finally:
        wanted.put(False)
    if failures:
        raise failures[0]


def _gather(arrivals: SimpleQueue[Any]) -> tuple[list[Any], object]:
    """The next items, and why there are no more."""
    batch: list[Any] = []
    while True:
        try:
            item = arrivals.get(timeout=IDLE_SECONDS if batch else None)
        except Empty:
            return batch, _IDLE
        if item is _FULL or item is _END:
            return batch, item
        batch.append(item)
