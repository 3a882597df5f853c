"""A transcript as lines of bytes, and where its headers, utterances and tiers stand in them."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import decode

OUR_TIERS = ("mor", "gra")

_HEAD = re.compile(rb" *(?:[*%][^\s:]*|@[^\t\r\n:]*) *:?[ \t]*")
_CONTINUATION = re.compile(rb"\t| +(?![@*%][^\s:]+:|@End\b)\S")
_FINISHED = re.compile(rb"[.?!\x15]\s*\Z")
_WRAP = re.compile(r"[\r\n][\r\n \t]*")


class Line(NamedTuple):
    """A header or a tier with its continuations: `Transcript.lines[start:stop]`."""

    sign: str  # `@`, `*` or `%`; empty for a line that is none of these
    name: str  # in lower case, but for a speaker's
    start: int
    stop: int
    indent: int  # the bytes before its text


@dataclass(slots=True)
class ChatUtterance:
    main: Line
    tiers: list[Line] = field(default_factory=list)
    flaw: str = ""  # why its lines cannot be trusted

    def tier(self, name: str) -> Line | None:
        for tier in self.tiers:
            if tier.name == name:
                return tier
        return None


class Transcript:
    """`bom` and `lines`, joined, are the file."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.bom = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
        self.lines = data[len(self.bom) :].splitlines(keepends=True)
        self.headers: list[Line] = []
        self.utterances: list[ChatUtterance] = []
        self.strays: list[Line] = []  # below the first utterance
        if not decode(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), name).strip("\ufeff \n"):
            raise MorpipeError(
                "the transcript is empty, as the shell leaves it if output is sent there by >",
                "restore it from a copy, and use --in-place",
                place=name,
            )
        self._gather()
        is_utf16 = b"\0" in data[:2]
        if is_utf16 or not (self.headers or self.utterances):
            remedy = "it should be UTF-8 text with @ headers and * tiers"
            raise MorpipeError("not a CHAT transcript", remedy, place=name)

    def raw(self, line: Line) -> bytes:
        return b"".join(self.lines[line.start : line.stop])

    def text(self, line: Line) -> str:
        """What follows the colon, on one line."""
        text = self.raw(line)[line.indent :].decode().strip(" \t\r\n")
        return _WRAP.sub(" ", text) if line.stop - line.start > 1 else text

    def tier_text(self, utterance: ChatUtterance, name: str) -> str:
        return self.text(tier) if (tier := utterance.tier(name)) else ""

    def place(self, line: Line) -> str:
        return f"{self.name}:{line.start + 1}"

    def _gather(self) -> None:
        utterance = barrier = None
        for line in self._logical_lines():
            if line.sign == "*":
                utterance, barrier = ChatUtterance(line), None
                self.utterances.append(utterance)
                if not line.name or b":" not in self.lines[line.start][: line.indent]:
                    utterance.flaw = "the speaker's code has no colon; write it as *CHI: and a tab"
            elif line.sign == "@":
                self.headers.append(barrier := line)
            elif utterance is None:
                continue
            elif not line.sign:
                self.strays.append(barrier := line)
            elif barrier is None:
                utterance.tiers.append(line)
            elif line.name in OUR_TIERS:  # it may be another's, so it must not be replaced
                utterance.flaw = (
                    f"line {barrier.start + 1} stands between the utterance and the %{line.name}"
                    f" of line {line.start + 1}; move or mend it"
                )

    def _logical_lines(self) -> Iterator[Line]:
        """Blank lines are passed over, and a continuation may be indented by spaces."""
        start = stop = 0
        for number, line in enumerate(self.lines):
            if stop and _CONTINUATION.match(line) and self._may_go_on(start, stop, number):
                stop = number + 1
            elif not line.isspace():
                if stop:
                    yield self._line(start, stop)
                start, stop = number, number + 1
        if stop:
            yield self._line(start, stop)

    def _may_go_on(self, start: int, stop: int, number: int) -> bool:
        """Only an unfinished main tier or a header goes on below a blank line.

        Anything else there might be a note, which must not be replaced along with an old tier.
        """
        if number == stop:
            return True
        is_open = self.lines[start][:1] in b"*@" and not _FINISHED.search(
            self.lines[stop - 1][-80:]
        )
        return is_open and not self.lines[number].isspace()

    def _line(self, start: int, stop: int) -> Line:
        if not (head := _HEAD.match(self.lines[start])):
            return Line("", "", start, stop, 0)
        sign, name = _sign_and_name(head[0]) if head.end() < 50 else _read_head(head[0])
        return Line(sign, name, start, stop, head.end())


def _read_head(opening: bytes) -> tuple[str, str]:
    text = opening.decode().lstrip(" ")
    sign, name = text[0], text[1:].rstrip(" \t").removesuffix(":").strip()
    return sign, name if sign == "*" else name.lower()


_sign_and_name = lru_cache(maxsize=256)(_read_head)
