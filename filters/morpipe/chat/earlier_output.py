"""The file that is already where a tagged copy is to go. Somebody may have corrected it."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from morpipe.chat.corpus import MAX_FILE_BYTES
from morpipe.chat.line_edits import COMMENT, TierNames
from morpipe.chat.older_copy import counterparts
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.stream.errors import MorpipeError, RefusedWriteError
from morpipe.stream.gate import Output
from morpipe.stream.writing import failure_named, holds


class EarlierOutput:
    """It is read once, so that what was checked is what is replaced."""

    def __init__(self, path: Output, source: Transcript, names: TierNames) -> None:
        self._path, self._source, self._names = path, source, names
        self._data = self._read()

    @property
    def exists(self) -> bool:
        return bool(self._data)

    def tiers_of(self, utterance: ChatUtterance) -> tuple[str, str] | None:
        """The tiers, wrapped as they are, that it has for the same words of the source."""
        if not (self._data and (old := self._counterparts.get(utterance.number))):
            return None
        mor, gra = (
            self._data[tier.body : tier.stop].decode().rstrip("\r\n") if tier else ""
            for tier in map(old.tier, self._names)
        )
        return (mor, gra) if mor and gra else None

    def check_only_added_to(self, new: Iterable[bytes], source_time: int) -> None:
        """Raise unless the new file has all its lines, each tier below the same utterance.

        A line that only the source has was added there, or deleted here, whichever was saved last.
        """
        if not self._data.strip() or holds(self._path, new):
            return
        may_grow = source_time >= os.stat(self._path).st_mtime_ns
        ours = (*(f"%{name}:".encode() for name in self._names), b"@Comment:\t" + COMMENT.encode())
        ahead, parted = _lines(new), 0
        for number, line in enumerate(self._data.removeprefix(BOM_UTF8).splitlines(), 1):
            while line and (added := next(ahead, None)) != line:
                if added is not None and added.startswith(ours):
                    continue
                parted = parted or number
                if added is None or not may_grow or (line[:1] in b"%\t" and added[:1] in b"*@"):
                    raise self._refusal(parted)
        if not may_grow and not all(added.startswith(ours) for added in ahead):
            raise self._refusal(number)

    def check_unsaved(self) -> None:
        if self._read() != self._data:
            problem = "left as it is, since it was saved while its tiers were being written"
            raise RefusedWriteError(problem, "run the command again", place=str(self._path))

    @cached_property
    def _counterparts(self) -> dict[int, ChatUtterance]:
        try:
            return counterparts(Transcript(self._data, str(self._path)), self._source)
        except MorpipeError:  # it is no transcript, which the gate will say
            return {}

    def _read(self) -> bytes:
        """Not through `open_input`, which would make it an input."""
        if not os.path.isfile(self._path):
            return b""
        with failure_named(self._path), open(self._path, "rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, 8 * MAX_FILE_BYTES))

    def _refusal(self, number: int) -> RefusedWriteError:
        return RefusedWriteError(
            f"left as it was, since it differs here from what {self._source.name} gives",
            "give --keep-existing to keep its tiers, or --replace to write over it",
            place=f"{self._path}:{number}",
        )


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Without the blank ones. Every chunk ends where a line does."""
    lines = chain.from_iterable(chunk.removeprefix(BOM_UTF8).splitlines() for chunk in chunks)
    return filter(None, lines)
