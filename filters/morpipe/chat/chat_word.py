"""A CHAT word: its spelling for a tagger, and what the transcriber noted about it."""

import re

from msgspec import Struct

from morpipe.chat.main_tier_tokens import CA_MARKS

UNINTELLIGIBLE = frozenset({"xxx", "yyy", "www", "xx"})

_UNMARKED = re.compile("[A-Za-z'_-]+")
_MARKUP = re.compile(rf"↫[^↫]*↫|[⌈⌉⌊⌋][1-9]?|[():^+~\x01\x02{CA_MARKS}]")
_SHORTENING = re.compile(r"\([^)]*\)")


class ChatWord(Struct, gc=False):
    """Something that gets a %mor item, and where it is written in its tier."""

    text: str
    start: int
    stop: int
    form: str = ""
    label: str = ""
    hint: str = ""
    said: str = ""
    errors: tuple[str, ...] = ()
    omitted: str = ""  # `is` for 0is, whose text is empty
    coded: bool = False  # whether a bracketed code applies to this word alone


def clean(body: str) -> str:
    """`(a)bou:t` is `about`, and `↫d-d↫duck` is `duck`."""
    return _MARKUP.sub("", body).replace("’", "'").replace("‘", "'")


def read_word(written: str, start: int) -> ChatWord:
    """Take a word apart. Its text is empty if it was not said: `0is`, `(the)`."""
    stop = start + len(written)
    if _UNMARKED.fullmatch(written):
        return ChatWord(written, start, stop)
    written, _, hint = written.partition("$")
    body, _, marker = written.partition("@")
    form, _, label = marker.partition(":")
    text = clean(body)
    if text.startswith("0"):
        return ChatWord("", start, stop, omitted=text[1:])
    if "(" in body and not clean(_SHORTENING.sub("", body)):
        text = ""
    text = text.strip("…") or text  # alone, the validator counts it
    form = form.lower().replace("l-s", "ls")  # as the plural of a letter used to be written
    return ChatWord(text, start, stop, form, label, hint)
