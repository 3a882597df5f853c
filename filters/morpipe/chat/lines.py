"""A transcript's lines: where each header or tier starts, and which lines below continue it."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from morpipe.chat.main_tier_tokens import TERMINATOR

OUR_TIERS = ("mor", "gra")

_NEEDS_VALUE = rb"(?i:@(?:ID|Languages|Participants|Options|G|Bg|Eg)(?= +[^\s:]|\w{3}[|,]))"
# Each file that `cat` joined may bring its own byte-order mark.
_HEAD = re.compile(
    rb"(?:%b)?([ \t]*)((?:[*%%][^\s:]*|%b|@[^\t\r\n:]*) *:?[ \t]*)?" % (BOM_UTF8, _NEEDS_VALUE)
)
_USUAL_HEAD = len("*CHI:\ta")  # with a letter, by which we know that it is over
_USUAL_OPENING = re.compile(rb"[*%@]\w+:\t[^ \t]")
_BLOCK = re.compile(rb"(?s:.{,65536})[^\r\n]*(?:\r\n?|\n|\Z)")
# Indented, but plainly an utterance, a header or one of our tiers.
_OWN_LINE = re.compile(
    rb"""[ \t]+ (?: \*\ *[\w'+-]+\ *[:\t] | \*[A-Z]{2,}\d*\  | [A-Z]{2,}\d*:\t | %(?:mor|gra):
                  | @[A-Z][\w\ ]*:\t | @(?:UTF8|Begin|End|Bg|Eg|Blank|New\ Episode)\s*\Z )
      | \ + (?: [@*%][^\s:]+ | [A-Z]{2,}\d* ) :""",
    re.VERBOSE,
)
_FINISHED = re.compile(rb"[.?!\x15]\s*\Z")
# CLAN's old tiers also hold codes, pauses, omissions and untranscribed words.
_BESIDE_ITEMS = re.compile(r"\[[^\[\]|]*\]|\x15[^\x15]*\x15|\([\d:.]+\)")
_ITEM = re.compile(rf"[^@%|][^|]*\|.+|{TERMINATOR}")
_USUAL_PIECE = re.compile(rb"(?:[ \t]++[\w:#]++\|[^\s\[(\x15\x1c-\x1f\x80-\xff]++)++(?: [.?!])?\s*")
_NO_ITEM = re.compile(r"\*?0[\w:]*|xxx?|yyy?|www|\W+")
_SPEECH = re.compile(rb"\W*(?:\*\w+|[A-Z]{2}[A-Z0-9]*) *[:\t]")
SPEECH = "speech"  # the name of a line that has no sign, but looks like an utterance


# The first five fields of a ChatLine; then how far into it the line and its text start.
_LineHead = tuple[str, str, bool, bool, bytes, int, int]


class ChatLine(Struct, gc=False):  # several times as quick to make as a NamedTuple
    """A header or a tier with its continuations: `data[start:stop]`, line end included."""

    sign: str  # `@`, `*` or `%`; empty for a line that is none of these
    name: str  # in lower case, but for a speaker's
    has_colon: bool
    is_ours: bool
    indent: bytes
    number: int  # from 1
    start: int
    body: int  # where its text starts
    stop: int
    is_wrapped: bool = False


def lines_of(data: bytes) -> Iterator[ChatLine]:
    """Blank lines are passed over, and a continuation may be indented by spaces."""
    line, stop = None, 0
    rows = chain.from_iterable(block[0].splitlines(True) for block in _BLOCK.finditer(data))
    for number, row in enumerate(rows, 1):
        start, stop = stop, stop + len(row)
        head = _usual_head(row[:_USUAL_HEAD]) or _other_head(row)
        sign, name, has_colon, is_ours, indent, lead, body = head
        if indent and line and _goes_on(line, row, start, data):
            line.stop, line.is_wrapped = stop, True
        elif sign or row[lead:].strip():
            if line and not (sign or name or line.sign or line.name):  # more that is no CHAT
                line.stop, line.is_wrapped = stop, True
                continue
            if line:
                yield line
            line = ChatLine(
                sign, name, has_colon, is_ours, indent, number, start + lead, start + body, stop
            )
    if line:
        yield line


def is_tier_piece(text: bytes) -> bool:
    """Whether a line can be the rest of a %mor or %gra, and so may be removed with it."""
    if _USUAL_PIECE.fullmatch(text):
        return True
    fields = _BESIDE_ITEMS.sub(" ", text.decode()).split()
    if not fields:
        return text.lstrip().startswith((b"[+", b"\x15"))
    others = [field for field in fields if not _ITEM.fullmatch(field)]
    return len(others) < len(fields) and all(map(_NO_ITEM.fullmatch, others))


def _goes_on(line: ChatLine, text: bytes, start: int, data: bytes) -> bool:
    """Below a blank line, only an unfinished main tier or a header goes on."""
    if _OWN_LINE.match(text):
        return False
    if start == line.stop:
        return is_tier_piece(text) if line.is_ours else text[:1] == b"\t" or not text.isspace()
    is_finished = _FINISHED.search(data, max(line.stop - 80, line.start), line.stop)
    return line.sign in ("*", "@") and not is_finished and not text.isspace()


def _other_head(row: bytes) -> _LineHead:
    opening = _USUAL_OPENING.match(row, 0, 3 * _USUAL_HEAD)
    return (opening and _usual_head(opening[0])) or _head_of(row)


def _head_of(row: bytes) -> _LineHead:
    found = _HEAD.match(row)
    assert found  # all of it is optional
    indent, lead = found[1], found.start(1)
    if not found[2]:
        return "", SPEECH if _SPEECH.match(row) else "", False, False, indent, lead, lead
    text = found[2].decode().rstrip(" \t")
    sign, name = text[0], text[1:].removesuffix(":").strip()
    name = name if sign == "*" else name.lower()
    return sign, name, text[-1] == ":", sign == "%" and name in OUR_TIERS, indent, lead, found.end()


@lru_cache(maxsize=4096)
def _usual_head(opening: bytes) -> _LineHead | None:
    """Most lines are known by their first few bytes."""
    return _head_of(opening) if _USUAL_OPENING.match(opening) else None
