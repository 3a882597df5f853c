"""Finding what the tokenizer must leave whole: URLs, addresses, tags and the user's patterns."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import regex

from morpipe.stream.errors import MorpipeError, UsageError

# `"ticket=T-[0-9]+"`, several such, pairs of key and pattern, or a mapping.
KeyedPatterns = str | Iterable[str | tuple[str, str]] | Mapping[str, str]

PATIENCE_SECONDS = 5

# A URL keeps brackets that it opens, and ends before the punctuation of its sentence.
_URL_PART = r"[^\s<>\"“”«»()\[\]｠\u3000-\u303f（），：；！？।॥]"
_URL_BRACKETS = rf"\({_URL_PART}*+\)|\[{_URL_PART}*+\]"
_URL_STOPS = r"[.,;:!?'‘’…*]"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_ALNUM = rf"[\w--[{_UNSPACED}]]"
_LOCAL_PART = rf"[{_ALNUM}.%+\-]"
KINDS = {
    "url": rf"(?i)(?<!{_ALNUM}|[@.])(?:(?:https?|ftp)://|www\.)"
    rf"(?:{_URL_STOPS}*+(?:{_URL_PART}|{_URL_BRACKETS}))++",
    "email": rf"(?<!{_LOCAL_PART})\.*+\K{_LOCAL_PART}++(?:'{_LOCAL_PART}++)?"
    rf"@[{_ALNUM}\-]++(?:\.[{_ALNUM}\-]++)++",
    "hashtag": rf"(?<!{_ALNUM}|[&#/])#[\d_]*+\pL\w*+",
    "mention": rf"(?<!{_ALNUM}|[@/])@{_ALNUM}++",
}


class ProtectedSpan(NamedTuple):
    start: int
    end: int
    name: str


class SpanProtector:
    def __init__(self, kinds: list[str], patterns: Iterable[tuple[str, str]]) -> None:
        self._patterns = [(name, _compiled(name, pattern)) for name, pattern in patterns]
        for kind in KINDS if "all" in kinds else kinds:
            if kind not in KINDS:
                raise UsageError(f"cannot protect {kind!r}", f"choose from {', '.join(KINDS)}")
            self._patterns.append((kind, regex.compile(KINDS[kind], regex.VERSION1)))

    def spans(self, text: str) -> Iterator[ProtectedSpan]:
        """Of overlapping matches the leftmost wins, and then the user's own patterns."""
        found = [span for name, pattern in self._patterns for span in _find(name, pattern, text)]
        end = 0
        for span in sorted(found, key=lambda span: span.start):
            if span.start >= end:
                yield span
                end = span.end


def keyed(given: KeyedPatterns) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return list(given.items())
    return [
        _pair(it) if isinstance(it, str) else it
        for it in ([given] if isinstance(given, str) else given)
    ]


def _pair(text: str) -> tuple[str, str]:
    key, _, pattern = text.partition("=")
    if not pattern:
        raise UsageError(f"{text!r} is not KEY=REGEX, as in ticket='T-[0-9]+'")
    return key, pattern


def _find(name: str, pattern: regex.Pattern[str], text: str) -> list[ProtectedSpan]:
    try:
        matches = pattern.finditer(text, timeout=PATIENCE_SECONDS)
        return [ProtectedSpan(*match.span(), name) for match in matches if match[0]]
    except TimeoutError:
        problem = f"the pattern for {name} took over {PATIENCE_SECONDS} seconds on one line"
        raise MorpipeError(problem, "avoid nested repeats, such as (a+)+") from None


def _compiled(name: str, pattern: str) -> regex.Pattern[str]:
    if not regex.fullmatch(r"[\w.-]+", name) or name.startswith("mrk_"):
        raise UsageError(f"{name!r} cannot be a key", "use letters, digits, _ and -, and no mrk_")
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        raise UsageError(f"the pattern for {name} is no regular expression: {error}") from None
