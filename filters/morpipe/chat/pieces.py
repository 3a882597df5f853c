"""The words of a main tier, put together from its pieces, each of which is scanned only once."""

import re
from functools import lru_cache

from morpipe.chat.main_tier_tokens import BULLET, QUOTES, UNQUOTES
from morpipe.chat.scanner import MainTier, scan, scan_in_full
from morpipe.stream.errors import MorpipeError

_LONGEST_IN_PIECES = 500
_PIECE = re.compile(r"(?:<[^<>]*+>|[^ ]++)(?: \[[^\]]*+\])*+")  # a group or a word, with its codes
_BULLET = re.compile(BULLET)
_REACHING = re.compile(f"[\t{QUOTES}{UNQUOTES}]")  # beyond their piece, and with no error


def scan_for_words(text: str, *, ca: bool) -> MainTier:
    """As `scan`, for those who need only `end`, `lang`, `notice`, and the words with their marks.

    The places and the error codes of the words are not to be relied on.
    """
    if ca or len(text) > _LONGEST_IN_PIECES:
        return scan(text, ca=ca)
    pieces = _PIECE.findall(text) if "[" in text else text.split(" ")
    if text.endswith("\x15") and _BULLET.fullmatch(pieces[-1]):  # no two are alike
        pieces.pop()
    words: list[str] = []
    end, has_marks = "", False
    for part in (parts := list(map(_scanned_alone, pieces))):
        if end or part is None:
            return scan(text)
        words += part.words
        end, has_marks = part.end, has_marks or part.has_marks
    if not has_marks:
        return MainTier(words, end)
    written = [word for part in parts if part for word in part.written]
    return MainTier(words, end, written=written, has_marks=True)


@lru_cache(maxsize=1 << 13)
def _scanned_alone(piece: str) -> MainTier | None:
    """None if it means nothing without the rest of its tier, or says something of that."""
    try:
        part = scan_in_full(f"{piece} ", ca=False)
    except MorpipeError:
        return None
    return None if part.lang or part.notice or _REACHING.search(piece) else part
