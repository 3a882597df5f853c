"""A CHAT word: its spelling for a tagger, and what the transcriber noted about it."""

import re
from functools import lru_cache

from msgspec import Struct

from morpipe.chat.main_tier_tokens import CA_MARKS
from morpipe.stream.records import StutterKind, UncountedKind
from morpipe.stream.speech import SIGNED

_LONGEST_CACHED = 100
_MARKUP = re.compile(rf"↫[^↫]*↫|[⌈⌉⌊⌋][1-9]?|[():^+~\x01\x02{CA_MARKS}]")
_SHORTENING = re.compile(r"\([^)]*\)")
_STUTTER = re.compile(r"↫[^↫]*↫|≠+|\^+|:+")
_STUTTERS: dict[str, StutterKind] = {
    "↫": "part_word",
    "≠": "block",
    "^": "broken_word",
    ":": "prolongation",
}

Stutters = tuple[tuple[StutterKind, int], ...]  # each with its units, if it has any


class ChatWord(Struct, gc=False):
    """A word, or what stands among the words, and where it is written in its tier."""

    text: str
    start: int
    stop: int
    form: str = ""
    label: str = ""
    hint: str = ""
    said: str = ""
    errors: tuple[str, ...] = ()
    stutters: Stutters = ()
    omitted: str = ""  # `is` for 0is, whose text is empty
    coded: bool = False  # whether a bracketed code applies to this word alone
    kind: UncountedKind | None = None  # why it gets no %mor item
    is_unsigned: bool = False  # old transcripts write both fillers and fragments as &um


def clean(body: str) -> str:
    """`(a)bou:t` is `about`, and `↫d-d↫duck` is `duck`."""
    return _MARKUP.sub("", body).replace("’", "'").replace("‘", "'")


def read_word(written: str, start: int) -> ChatWord:
    """Take a word apart. Its text is empty if it was not said: `0is`, `(the)`."""
    size = len(written)
    text, notes = (_parts_once if size <= _LONGEST_CACHED else _parts)(written)
    if notes:
        return ChatWord(text, start, start + size, *notes)
    return ChatWord(text, start, start + size)


def read_nonword(written: str, start: int) -> ChatWord | None:
    """`&-um`, `&+fr`, `&~gaga` or the older `&fr`, but no event and no other speaker's word."""
    sign = written[1:2]
    if sign in "=*{}":
        return None
    word = read_word(written[1 + (sign in SIGNED) :], start)
    word.stop = start + len(written)
    word.kind, word.is_unsigned = SIGNED.get(sign, "fragment"), sign not in SIGNED
    return word


def _parts(written: str) -> tuple[str, tuple[str, str, str, str, tuple[()], Stutters, str] | None]:
    """The fields of a `ChatWord` that depend only on how it is written, if it has any."""
    written, _, hint = written.partition("$")
    body, _, marker = written.partition("@")
    form, _, label = marker.partition(":")
    text = clean(body)
    if text.startswith("0"):
        return "", ("", "", "", "", (), (), text[1:])
    if "(" in body and not clean(_SHORTENING.sub("", body)):
        text = ""
    text = text.strip("…") or text  # alone, the validator counts it
    form = form.lower().replace("l-s", "ls")  # as the plural of a letter used to be written
    notes = form, label, hint, "", (), tuple(map(_stutter, _STUTTER.finditer(body))), ""
    return text, notes if any(notes) else None


_parts_once = lru_cache(maxsize=1 << 13)(_parts)


def _stutter(mark: re.Match[str]) -> tuple[StutterKind, int]:
    kind = _STUTTERS[mark[0][0]]
    if kind == "broken_word" and not mark.start():  # as a block used to be written
        return "block", 0
    return kind, len(mark[0].strip("↫-").split("-")) if kind == "part_word" else 0
