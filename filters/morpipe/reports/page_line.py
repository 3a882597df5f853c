"""The line that the page shows for an utterance, and where the record's words stand in it."""

import re
import unicodedata
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from morpipe.chat.chat_word import ChatWord
from morpipe.chat.scanner import scan_in_full
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Record

LineSpan = tuple[int, int]

_UNSHOWN = re.compile(" ?\x15[^\x15]*\x15|\x02[\x01\x02]")  # bullets and underlining


class ShownLine(NamedTuple):
    """The spans go with the record's lists of these names, in JavaScript's UTF-16 units."""

    text: str
    words: list[LineSpan]
    uncounted: list[LineSpan]
    omitted: list[LineSpan]


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def shown_text(record: Record) -> str:
    return composed(_UNSHOWN.sub("", record.get("main", "")))


def shown_line(record: Record) -> ShownLine:
    words = [composed(word) for word in record.get("words", ())]
    joined = " ".join(words)
    text = shown_text(record) or joined or composed(record.get("text", ""))
    if text in (joined, f"{joined} {record.get('end')}"):
        line = ShownLine(text, _side_by_side(words), [], [])
    else:
        line = _scanned(text, len(words))
    return line if text.isascii() else _in_utf16(line)


def _side_by_side(words: list[str]) -> list[LineSpan]:
    stops = accumulate(len(word) + 1 for word in words)
    return [(stop - 1 - len(word), stop - 1) for word, stop in zip(words, stops, strict=True)]


def _scanned(text: str, count: int) -> ShownLine:
    """A record does not say whether its file is CA. Nothing is marked if its words were recut."""
    for ca in (False, True):
        with suppress(MorpipeError):
            tier = scan_in_full(text, ca=ca)
            if len(tier.written) == count:
                lists = tier.written, tier.uncounted, tier.omitted
                return ShownLine(text, *([_span(word, text) for word in it] for it in lists))
    return ShownLine(text, [], [], [])


def _span(word: ChatWord, text: str) -> LineSpan:
    """A replaced word's span starts with what was said: all of `goed [: went]`."""
    if not word.said:
        return word.start, word.stop
    code = text.rfind("[", 0, word.start)
    said = text.rfind(word.said, max(code - 2 * len(word.said) - 9, 0), code)
    start = text.rfind(" ", 0, max(code - 1, 0)) + 1 if said < 0 else said
    return start, word.stop + text.startswith("]", word.stop)


def _in_utf16(line: ShownLine) -> ShownLine:
    units = [0, *accumulate(1 + (character > "\uffff") for character in line.text)]
    lists = line.words, line.uncounted, line.omitted
    return ShownLine(line.text, *([(units[a], units[b]) for a, b in it] for it in lists))
