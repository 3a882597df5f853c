"""The file that is already where a tagged copy is to go. Somebody may have corrected it."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from morpipe.chat.line_edits import COMMENT, TierNames
from morpipe.chat.older_copy import counterparts
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.gate import Output
from morpipe.stream.writing import failure_named, holds

_OUR_COMMENT = f"@Comment:\t{COMMENT}".encode()


class EarlierOutput:
    """It is empty if there is no file. What was read here is what may be replaced."""

    def __init__(self, path: Output, source: Transcript, names: TierNames) -> None:
        path.check()
        self.path, self._source, self._names = path, source, names
        self.data = self._read()

    def tiers_of(self, utterance: ChatUtterance) -> tuple[str, str] | None:
        """The tiers, wrapped as they are, that it has for the same words of the source."""
        if not (self.data and (old := self._counterparts.get(utterance.number))):
            return None
        mor, gra = (
            self.data[tier.body : tier.stop].decode().rstrip("\r\n") if tier else ""
            for tier in map(old.tier, self._names)
        )
        return (mor, gra) if mor and gra else None

    def comment(self) -> str:
        """The version and the models that `--comment` recorded in it."""
        found = re.search(_OUR_COMMENT + rb"([^\r\n]*)", self.data)
        return found[1].decode(errors="replace") if found else ""

    def first_lost_line(self, new: Iterable[bytes], source_time: int) -> int | None:
        """The first line at which the new file is not just this one with lines added.

        A line that only the source has was added there or deleted here, whichever was saved last.
        """
        if not self.data.strip() or holds(self.path, new):
            return None
        may_grow = source_time >= os.stat(self.path).st_mtime_ns
        tiers = tuple(f"%{name}:".encode() for name in self._names)
        ahead, number, parted = (line for _, line in _lines(new)), 1, None
        for number, line in _lines([self.data]):
            while (added := next(ahead, b"")) != line:
                if added.startswith(tiers):
                    continue
                parted = parted or number
                # A tier must not be sought below the next utterance.
                if not (added and may_grow) or (line[:1] in b"%\t" and added[:1] in b"*@"):
                    return parted
        return None if may_grow or all(added.startswith(tiers) for added in ahead) else number

    def is_unchanged(self) -> bool:
        return self._read() == self.data

    @cached_property
    def _counterparts(self) -> dict[int, ChatUtterance]:
        try:
            return counterparts(Transcript(self.data, str(self.path)), self._source)
        except MorpipeError:  # it is not UTF-8, so its lines differ
            return {}

    def _read(self) -> bytes:
        """Not through `open_input`, which would make it an input."""
        if not os.path.isfile(self.path):
            return b""
        with failure_named(self.path), open(self.path, "rb") as file:
            return file.read()


def _lines(chunks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Those that are somebody's work, with their numbers. Every chunk ends where a line does."""
    lines = chain.from_iterable(chunk.removeprefix(BOM_UTF8).splitlines() for chunk in chunks)
    return (it for it in enumerate(lines, 1) if it[1] and not it[1].startswith(_OUR_COMMENT))
