"""Changes to a transcript's lines. What is not changed here comes out byte for byte."""

import re
from collections.abc import Iterator
from operator import itemgetter

from morpipe.chat.lines import OUR_TIERS, Line, is_tier_piece, lines_of
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.spool import Spool

TierNames = tuple[str, str]
_Splice = tuple[int, int, bytes]  # the bytes from and to which the new ones stand

_COMMENT = "Tiers by morpipe "
_LINE_END = re.compile(rb"\r\n?|\n")
_OVERHEAD = 50  # of a bytes object in a list


class Edits:
    """Utterances are edited in order. Going through the edits gives the new file, in chunks."""

    def __init__(self, transcript: Transcript, names: TierNames) -> None:
        self.overwritten = 0  # how many old tiers were changed or removed
        self.first_overwritten: Line | None = None
        self.has_changes = False
        self._transcript, self._data, self._names = transcript, transcript.data, names
        self._newline = end[0] if (end := _LINE_END.search(self._data)) else b"\n"
        self._opening: _Splice = (0, 0, b"")  # the comment, which is known last
        self._body = Spool[bytes]()
        self._body_start = self._done = 0  # how much of the old file lies before it, and in it

    def __iter__(self) -> Iterator[bytes]:
        start, stop, comment = self._opening
        yield self._data[:start] + comment
        if self._done:
            yield self._data[stop : self._body_start]
            yield from map(b"".join, self._body.batches())
        yield self._data[self._done or stop :]

    def close(self) -> None:
        self._body.close()

    def set_tiers(self, utterance: ChatUtterance, mor: str, gra: str, main: str = "") -> None:
        """Put tiers where the old ones stood, or else beside their like.

        `main` is new text for all that follows the speaker's code, line ends included.
        """
        names, above = self._names, utterance.main
        new_mor, new_gra = f"%{names[0]}:\t{mor}".encode(), f"%{names[1]}:\t{gra}".encode()
        splices = [(above.body, above.stop, main.encode())] if main else []
        first = second = None
        if utterance.tiers:
            first, second = utterance.tier(names[0]), utterance.tier(names[1])
            splices += self._removals(utterance, but=(first, second))
            above = [above, *(tier for tier in utterance.tiers if tier.is_ours)][-1]
        if first:
            splices += self._overwriting(first, mor, new_mor)
        if second:
            splices += self._overwriting(second, gra, new_gra)
        if not (first or second):
            splices.append(self._below(above.stop, new_mor, new_gra))
        elif not second:
            splices.append(self._below(first.stop, new_gra))
        elif not first:
            splices.insert(0, self._below(second.start, new_mor))
        self._apply(splices)

    def remove_tiers(self, utterance: ChatUtterance) -> None:
        self._apply(self._removals(utterance))

    def set_comment(self, text: str) -> None:
        """Write our one @Comment over the last run's, or else above the first gem or utterance."""
        new, text_of = f"@Comment:\t{_COMMENT}{text}".encode(), self._transcript.text
        place = None
        for line in lines_of(self._data):
            name = line.sign + line.name
            if name == "@comment" and text_of(line).startswith(_COMMENT):
                self._opening = line.start, line.stop, new + self._end_at(line.stop)
                break
            if name in ("@bg", "@g") or line.sign == "*":
                place = place or line
                self._opening = place.start, place.start, new + self._newline
            if line.sign == "*":
                break
        start, stop, new = self._opening
        self.has_changes |= new != self._data[start:stop]

    def _removals(
        self, utterance: ChatUtterance, but: tuple[Line | None, ...] = ()
    ) -> list[_Splice]:
        """It raises before anything is changed, if a tier holds what is none of it."""
        old = [tier for tier in utterance.tiers if tier.name in self._names]
        for tier in old:
            if tier.is_wrapped and self._names != OUR_TIERS:  # the others were read with this care
                _, *rest = self._data[tier.start : tier.stop].splitlines()
                if not all(map(is_tier_piece, rest)):
                    problem = (
                        f"an indented line is no part of the %{tier.name} of line {tier.number}"
                    )
                    raise MorpipeError(problem, "move or mend it")
        return [self._giving_up(tier, b"") for tier in old if tier not in but]

    def _overwriting(self, tier: Line, text: str, line: bytes) -> list[_Splice]:
        if self._transcript.text(tier) == text:  # an equal tier keeps its wrapping
            return []
        return [self._giving_up(tier, line + self._end_at(tier.stop))]

    def _giving_up(self, tier: Line, new: bytes) -> _Splice:
        self.overwritten += 1
        self.first_overwritten = self.first_overwritten or tier
        return tier.start, tier.stop, new

    def _below(self, at: int, *lines: bytes) -> _Splice:
        """Add lines after the one that stops `at`. A file may end without a line end."""
        if end := self._end_at(at):
            return at, at, end.join(lines) + end
        return at, at, self._newline + self._newline.join(lines)

    def _end_at(self, stop: int) -> bytes:
        end = self._data[stop - 2 : stop]
        return end if end == b"\r\n" else end[1:] if end[1:] in b"\r\n" else b""

    def _apply(self, splices: list[_Splice]) -> None:
        for start, stop, new in sorted(splices, key=itemgetter(0, 1)):
            if not self._done:
                self._body_start = self._done = start
            piece = self._data[self._done : start] + new
            self._body.add(piece, len(piece) + _OVERHEAD)
            self._done, self.has_changes = stop, True
