"""A CHAT word: its spelling for a tagger, and what the transcriber noted about it."""

import re
from dataclasses import dataclass, field

from morpipe.chat.lexer import CA_MARKS
from morpipe.stream.errors import MorpipeError

UNINTELLIGIBLE = frozenset({"xxx", "yyy", "www", "xx"})

_MARKUP = re.compile(rf"↫[^↫]*↫|[⌈⌉⌊⌋][1-9]?|[():^+~\x01\x02{CA_MARKS}]")
_SHORTENING = re.compile(r"\([^)]*\)")
_PARTS = re.compile(
    r"(?P<body>[^@$]*)"
    r"(?:@(?P<form>[A-Za-z]+(?:-s)?)(?::(?P<label>[\w+&-]+))?)?"
    r"(?:\$(?P<hint>\w+(?::\w+)*))?"
    r"(?P<rest>.*)",
    re.DOTALL,
)


@dataclass(slots=True)
class Word:
    """Something that gets a %mor item, and where it is written in its tier."""

    text: str
    start: int
    stop: int
    form: str = ""
    label: str = ""
    hint: str = ""
    said: str = ""
    errors: list[str] = field(default_factory=list)
    coded: bool = False  # whether a bracketed code applies to this word alone


def clean(body: str) -> str:
    """`(a)bou:t` is `about`, and `↫d-d↫duck` is `duck`."""
    return _MARKUP.sub("", body).replace("’", "'").replace("‘", "'")


def read_word(written: str, start: int) -> Word:
    """Take a word apart. Its text is empty if it was not said: `0is`, `(the)`."""
    stop = start + len(written)
    if written.isascii() and written.isalpha():
        return Word(written, start, stop)
    parts = _PARTS.fullmatch(written)
    if not parts or clean(parts["rest"]):
        raise MorpipeError(f"cannot read the @ or $ marker of {written[:60]!r}")
    body, form, label, hint, _ = parts.groups("")
    text = clean(body)
    if text.startswith("0") or ("(" in body and not clean(_SHORTENING.sub("", body))):
        text = ""
    form = form.lower().replace("l-s", "ls")  # as the plural of a letter used to be written
    return Word(text, start, stop, form, label, hint)
