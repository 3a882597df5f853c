"""A transcript's lines: where each header or tier starts, and which lines below continue it."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from morpipe.chat.lexer import TERMINATOR

OUR_TIERS = ("mor", "gra")

_NEEDS_VALUE = rb"(?i:@(?:ID|Languages|Participants|Options|G|Bg|Eg)(?= +[^\s:]|\w{3}[|,]))"
_HEAD = rb"(?:[*%][^\s:]*|" + _NEEDS_VALUE + rb"|@[^\t\r\n:]*) *:?[ \t]*"
# Each file that `cat` joined may bring its own byte-order mark.
_LINE = re.compile(rb"(?:%b)?([ \t]*)(%b)?[^\r\n]*(?:\r\n?|\n|\Z)" % (BOM_UTF8, _HEAD))
# Indented, but plainly an utterance, a header or one of our tiers.
_OWN_LINE = re.compile(
    rb"""[ \t]+ (?: \*\ *[\w'+-]+\ *[:\t] | \*[A-Z]{2,}\d*\  | [A-Z]{2,}\d*:\t | %(?:mor|gra):
                  | @[A-Z][\w\ ]*:\t | @(?:UTF8|Begin|End|Bg|Eg|Blank|New\ Episode)\s*\Z )
      | \ +[@*%][^\s:]+:""",
    re.VERBOSE,
)
_FINISHED = re.compile(rb"[.?!\x15]\s*\Z")
# CLAN's old tiers also hold codes, pauses, omissions and untranscribed words.
_BESIDE_ITEMS = re.compile(r"\[[^\[\]|]*\]|\x15[^\x15]*\x15|\([\d:.]+\)")
_ITEM = re.compile(rf"[^@%|][^|]*\|.+|{TERMINATOR}")
_NO_ITEM = re.compile(r"\*?0[\w:]*|xxx?|yyy?|www|\W+")
_SPEECH = re.compile(rb"\W*(?:\*\w+|[A-Z]{2}[A-Z0-9]*) *[:\t]")
SPEECH = "speech"  # the name of a line that has no sign, but looks like an utterance


class Line(Struct, gc=False):  # several times as quick to make as a NamedTuple
    """A header or a tier with its continuations: `data[start:stop]`, line end included."""

    sign: str  # `@`, `*` or `%`; empty for a line that is none of these
    name: str  # in lower case, but for a speaker's
    has_colon: bool
    is_ours: bool
    number: int  # from 1
    start: int
    body: int  # where its text starts
    stop: int
    indent: bytes
    is_wrapped: bool = False


def lines_of(data: bytes) -> Iterator[Line]:
    """Blank lines are passed over, and a continuation may be indented by spaces."""
    line = None
    for number, found in enumerate(_LINE.finditer(data), 1):
        indent, head = found.groups()
        start, stop = found.span()
        if indent and line and _goes_on(line, found[0], start, data):
            line.stop, line.is_wrapped = stop, True
        elif head:
            if line:
                yield line
            sign, name, has_colon, is_ours = (_known_head if len(head) < 50 else _read_head)(head)
            body = found.end(2)
            line = Line(sign, name, has_colon, is_ours, number, found.start(1), body, stop, indent)
        elif found[0].removeprefix(BOM_UTF8).strip():
            name = SPEECH if _SPEECH.match(found[0]) else ""
            if line and not (line.sign or line.name or name):  # more of a text that is no CHAT
                line.stop, line.is_wrapped = stop, True
                continue
            if line:
                yield line
            line = Line("", name, False, False, number, start, start, stop, indent)
    if line:
        yield line


def is_tier_piece(text: bytes) -> bool:
    """Whether a line can be the rest of a %mor or %gra, and so may be removed with it."""
    fields = _BESIDE_ITEMS.sub(" ", text.decode()).split()
    if not fields:
        return text.lstrip().startswith((b"[+", b"\x15"))
    others = [field for field in fields if not _ITEM.fullmatch(field)]
    return len(others) < len(fields) and all(map(_NO_ITEM.fullmatch, others))


def _goes_on(line: Line, text: bytes, start: int, data: bytes) -> bool:
    """Below a blank line, only an unfinished main tier or a header goes on."""
    if _OWN_LINE.match(text):
        return False
    if start == line.stop:
        return is_tier_piece(text) if line.is_ours else text[:1] == b"\t" or not text.isspace()
    is_finished = _FINISHED.search(data, max(line.stop - 80, line.start), line.stop)
    return line.sign in ("*", "@") and not is_finished and not text.isspace()


def _read_head(head: bytes) -> tuple[str, str, bool, bool]:
    text = head.decode().rstrip(" \t")
    sign, name = text[0], text[1:].removesuffix(":").strip()
    name = name if sign == "*" else name.lower()
    return sign, name, text.endswith(":"), sign == "%" and name in OUR_TIERS


_known_head = lru_cache(maxsize=256)(_read_head)
