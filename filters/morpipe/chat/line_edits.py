"""Changes to a transcript's lines. What is not changed here comes out byte for byte."""

import re
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from morpipe.chat.lines import ChatLine, is_tier_piece, lines_of
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.spool import Spool

TierNames = tuple[str, str]

COMMENT = "Tiers by morpipe "
_LINE_END = re.compile(rb"\r\n?|\n")
_ENDS = {b"\n": "\n", b"\r": "\r"}
_PIECES_IN_A_CHUNK = 4096
_NAME = attrgetter("name")


class ForeignLine(MorpipeError):
    """A tier has taken in a line that would be lost with it."""


class LineEdits:
    """Utterances are edited in order. Going through the edits gives the new file, in chunks."""

    def __init__(self, transcript: Transcript, names: TierNames) -> None:
        self.overwritten = 0  # how many old tiers were changed or removed
        self.first_overwritten: ChatLine | None = None
        self.has_changes = False
        self._transcript, self._data, self._names = transcript, transcript.data, names
        self._newline = end[0].decode() if (end := _LINE_END.search(self._data)) else "\n"
        self._opening = 0, 0, b""  # start, stop and bytes of the comment, which is known last
        self._body = Spool[bytes]()
        self._pieces: list[bytes] = []  # those of the body that are not in it yet
        self._body_start = self._done = 0  # the part of the old file that the body stands for

    def __iter__(self) -> Iterator[bytes]:
        start, stop, comment = self._opening
        yield self._data[:start] + comment
        if self._done:
            yield self._data[stop : self._body_start]
            yield from chain.from_iterable(self._body.batches())
            yield b"".join(self._pieces)
        yield self._data[self._done or stop :]

    @property
    def has_comment(self) -> bool:
        return bool(self._opening[2])

    def close(self) -> None:
        self._body.close()

    def set_tiers(self, utterance: ChatUtterance, mor: str, gra: str, main: str = "") -> None:
        """Put tiers where the old ones stood, or else beside their like.

        `main` is new text for all that follows the speaker's code, line ends included.
        """
        first, second = self._names
        old, above = self._old_tiers(utterance) if utterance.tiers else [], utterance.main
        if main:
            self._splice(above.body, above.stop, main.encode())
        if not old:
            for tier in utterance.tiers:
                above = tier if tier.is_ours else above
            self._insert(above.stop, f"%{first}:\t{mor}", f"%{second}:\t{gra}")
            return
        if len(old) == 2 and old[0].name == first and old[1].name == second:  # as nearly always
            self._rewrite(old[0], mor)
            self._rewrite(old[1], gra)
            return
        due = {first: mor, second: gra}
        lacks = due.keys() - map(_NAME, old)
        for tier in old:
            if tier.name not in due:  # it stands twice
                self._give_up(tier, b"")
                continue
            if first in lacks:
                self._insert(tier.start, f"%{first}:\t{mor}")
            self._rewrite(tier, due.pop(tier.name))
            if second in lacks:
                self._insert(tier.stop, f"%{second}:\t{gra}")

    def remove_tiers(self, utterance: ChatUtterance) -> None:
        for tier in self._old_tiers(utterance):
            self._give_up(tier, b"")

    def set_comment(self, text: str) -> None:
        """Write our one @Comment over the last run's, or else above the first gem or utterance."""
        new, text_of = f"@Comment:\t{COMMENT}{text}", self._transcript.text
        place = None
        for line in lines_of(self._data):
            name = line.sign + line.name
            if name == "@comment" and text_of(line).startswith(COMMENT):
                self._opening = line.start, line.stop, (new + self._end_at(line.stop)).encode()
                break
            if name in ("@bg", "@g") or line.sign == "*":
                place = place or line
                self._opening = place.start, place.start, (new + self._newline).encode()
            if line.sign == "*":
                break
        start, stop, comment = self._opening
        self.has_changes |= comment != self._data[start:stop]

    def _old_tiers(self, utterance: ChatUtterance) -> list[ChatLine]:
        """Raises if one has taken in a foreign line, as `lines_of` prevents only for our own."""
        old = []
        for tier in utterance.tiers:
            if tier.name not in self._names:
                continue
            old.append(tier)
            if tier.is_wrapped and not tier.is_ours:
                _, *rest = self._data[tier.start : tier.stop].splitlines()
                if not all(map(is_tier_piece, rest)):
                    problem = f"an indented line is no part of the %{tier.name}"
                    raise ForeignLine(f"{problem} of line {tier.number}", "move or mend it")
        return old

    def _rewrite(self, tier: ChatLine, text: str) -> None:
        if self._transcript.text(tier) != text:  # an equal tier keeps its wrapping
            self._give_up(tier, f"%{tier.name}:\t{text}{self._end_at(tier.stop)}".encode())

    def _give_up(self, tier: ChatLine, new: bytes) -> None:
        self.overwritten += 1
        self.first_overwritten = self.first_overwritten or tier
        self._splice(tier.start, tier.stop, new)

    def _insert(self, at: int, *lines: str) -> None:
        """Add lines after the one that stops `at`. A file may end without a line end."""
        if end := self._end_at(at):
            new = end.join(lines) + end
        else:
            new = self._newline + self._newline.join(lines)
        self._splice(at, at, new.encode())

    def _end_at(self, stop: int) -> str:
        end = self._data[stop - 2 : stop]
        return "\r\n" if end == b"\r\n" else _ENDS.get(end[1:], "")

    def _splice(self, start: int, stop: int, new: bytes) -> None:
        if not self._done:
            self._body_start = self._done = start
        self._pieces += self._data[self._done : start], new
        self._done, self.has_changes = stop, True
        if len(self._pieces) >= _PIECES_IN_A_CHUNK:
            chunk, self._pieces = b"".join(self._pieces), []
            self._body.add(chunk, len(chunk))
