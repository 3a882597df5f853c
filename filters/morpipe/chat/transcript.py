"""A transcript as bytes, and the utterances, headers and misplaced lines that stand in them."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from morpipe.chat.lines import SPEECH, ChatLine, lines_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted
from morpipe.stream.reading import decode

MAX_KEPT_BYTES = 1 << 20

_CHAT = re.compile(
    rb"(?:\A(?:%b)?|[\r\n])[ \t]*(?:\*[\w'+-]+ *[:\t]|(?i:@(?:UTF8|Begin|Languages|ID\b|Particip)))"
    % BOM_UTF8
)
_WRAP = re.compile(r"[\r\n][\r\n \t]*")
# What is left of the next line's start when the line end before it was deleted.
# A search for one sign is several times as quick as for any of three.
_RUN_ONS = [
    re.compile(rb"%b(?<=[^\r\n].)(?:[A-Za-z][\w ]{0,30}:\t|UTF8|Begin|End\b%b)" % parts)
    for parts in ((rb"\*", rb"|[A-Za-z]\w*: "), (b"%", b""), (b"@", b""))
]
_RUN_ON_UTTERANCE = re.compile(rb"\*[A-Za-z]\w*:\t")


class ChatUtterance(Struct, gc=False):
    number: int  # from 1
    main: ChatLine
    tiers: list[ChatLine]
    flaw: str = ""  # why its lines cannot be trusted
    is_last: bool = False
    is_before_stray: bool = False

    def tier(self, name: str) -> ChatLine | None:
        for tier in self.tiers:
            if tier.name == name:
                return tier
        return None


class LineFault(NamedTuple):
    """Something to tell the user about a line, which is kept as it is."""

    number: int
    problem: str
    loses_speech: bool = False


TranscriptPart = ChatUtterance | ChatLine | LineFault


class Transcript:
    """A large one is read anew by each `walk`, so that it takes no more memory than its file."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data, self.name = data, name
        self._parts: list[TranscriptPart] = []
        if not data.removeprefix(BOM_UTF8).strip():
            raise MorpipeError(
                "the transcript is empty, as the shell leaves it if output is sent there by >",
                "restore it from a copy, and use --in-place",
                place=name,
            )
        if not _CHAT.search(data):
            raise MorpipeError("not a CHAT transcript", _remedy(data), place=name)
        if not data.isascii():
            try:
                data.decode()
            except UnicodeDecodeError:  # only now is it worth a copy in which to count lines
                decode(data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), name)

    def text(self, line: ChatLine) -> str:
        """What follows the colon, on one line."""
        text = self.data[line.body : line.stop].decode().strip(" \t\r\n")
        return _WRAP.sub(" ", text) if line.is_wrapped else text

    def tier_text(self, utterance: ChatUtterance, name: str) -> str:
        return self.text(tier) if (tier := utterance.tier(name)) else ""

    def place(self, line: ChatLine | LineFault) -> str:
        return f"{self.name}:{line.number}"

    def walk(self) -> Iterable[TranscriptPart]:
        """The utterances, the headers and the faults of other lines, in order."""
        if len(self.data) > MAX_KEPT_BYTES:
            return self._walk()
        self._parts = self._parts or list(self._walk())
        return self._parts

    def _walk(self) -> Iterator[TranscriptPart]:
        utterance = None
        barrier = 0  # the last line since the utterance that is no tier of it
        below: list[TranscriptPart] = []
        may_run_on = self._runs_on(0, len(self.data))
        for line in lines_of(self.data):
            if line.sign == "*":
                if utterance:
                    yield utterance
                if below:
                    yield from below
                    below = []
                utterance = ChatUtterance(utterance.number + 1 if utterance else 1, line, [])
                if line.indent or not (line.has_colon and line.name):
                    utterance.flaw = _flaw_of(line)
                barrier = 0
            elif utterance and line.is_ours:
                utterance.tiers.append(line)
                if barrier or may_run_on:
                    utterance.flaw = utterance.flaw or self._risk_in(line, barrier)
                if line.indent:
                    below.append(_indented(line))
            elif line.sign:
                if line.indent:
                    below.append(_indented(line))
                if line.sign == "@":
                    below.append(line)
                    barrier = line.number
                elif utterance and not barrier:
                    utterance.tiers.append(line)
                if may_run_on and _RUN_ON_UTTERANCE.search(self.data, line.body, line.stop):
                    problem = "an utterance is run on to this line, and ignored"
                    below.append(LineFault(line.number, f"{problem}; give it its own line", True))
                    barrier = line.number
            elif utterance or barrier or self._is_speech(line):  # else it is a title
                below.append(self._stray(line))
                if utterance and line.start == utterance.main.stop:
                    utterance.is_before_stray = True
                barrier = line.number
        if utterance:
            utterance.is_last = True
            yield utterance
        yield from below

    def _risk_in(self, tier: ChatLine, barrier: int) -> str:
        """Why to replace one of our tiers might lose what is not this utterance's."""
        where = f"the %{tier.name} of line {tier.number}"
        if barrier:
            return f"line {barrier} stands between the utterance and {where}; move or mend it"
        if self._runs_on(tier.body, tier.stop):
            return f"another line is run on to {where}; give it a line of its own"
        return ""

    def _runs_on(self, start: int, stop: int) -> bool:
        return any(shape.search(self.data, start, stop) for shape in _RUN_ONS)

    def _is_speech(self, line: ChatLine) -> bool:
        """Above all headers, `NOTE: a copy` is not."""
        return line.name == SPEECH and not set(b"\t*").isdisjoint(self.data[line.start : line.stop])

    def _stray(self, line: ChatLine) -> LineFault:
        if line.name == SPEECH:
            problem = "the line looks like an utterance, but is ignored"
            return LineFault(line.number, f"{problem}; start it with *, as in *CHI:", True)
        if line.indent:
            problem = "the indented line is no part of the tier above, and is ignored"
            return LineFault(line.number, f"{problem}; a note starts with %com: and a tab")
        rows = sum(1 for row in self.data[line.start : line.stop].splitlines() if row.strip())
        remedy = "a line of CHAT starts with @, *, % or a tab"
        return LineFault(line.number, f"{counted(rows, 'line')} ignored; {remedy}")


def _flaw_of(main: ChatLine) -> str:
    if not (main.has_colon and main.name):
        return "the speaker's code has no colon; write it as *CHI: and a tab"
    if b"\t" in main.indent:
        return "the utterance is indented, as if it continued the line above; remove the tab"
    return ""


def _indented(line: ChatLine) -> LineFault:
    kind = "header" if line.sign == "@" else "tier"
    return LineFault(line.number, f"the {kind} is indented; start it at the margin")


def _remedy(data: bytes) -> str:
    if b"\0" in data[:4]:
        return "it seems to be UTF-16: convert it, as with iconv -f UTF-16 -t UTF-8"
    if data.startswith(b"\x1f\x8b"):
        return "it is gzipped: unpack it, as with gzip -d"
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        return "save the document as plain text or CSV, and convert that with text2chat"
    return "text2chat makes one from typed lines, SALT, a table or subtitles"
