"""A list for one large file's worth of work, which goes to disk rather than fill the memory."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, Generic, TypeVar

from morpipe.stream.errors import WriteError

T = TypeVar("T")

MAX_HELD = 8 << 20  # in the unit of the sizes that are given, which is about a byte


class Spool(Generic[T]):
    """Items are added, and then gone through as often as is needed. Close it afterwards."""

    def __init__(self) -> None:
        self._held: list[T] = []
        self._size = 0
        self._file: BinaryIO | None = None
        self._starts: list[int] = []

    def add(self, item: T, size: int) -> None:
        self._held.append(item)
        self._size += size
        if self._size > MAX_HELD:
            self._spill()

    def batches(self) -> Iterator[list[T]]:
        for start in self._starts:
            assert self._file
            self._file.seek(start)
            yield pickle.load(self._file)
        yield self._held

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # a full disk has been named already
                self._file.close()

    def _spill(self) -> None:
        from tempfile import TemporaryFile, gettempdir  # few runs come this far

        try:
            self._file = self._file or TemporaryFile()  # noqa: SIM115
            self._starts.append(self._file.tell())
            pickle.dump(self._held, self._file)
            self._file.flush()
        except OSError as error:
            raise WriteError(error, gettempdir()) from None
        self._held, self._size = [], 0
