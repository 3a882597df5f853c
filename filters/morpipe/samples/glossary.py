"""What a word of a label, a heading or a note means, in whichever language it is written."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from morpipe.languages.parts.transcribing import all_transcribing
from morpipe.samples.sample import squeezed

Topic = Literal["roles", "fields", "columns", "tiers", "english"]
Shape = Literal["replies", "names", "defining", "notes", "unclear", "pause", "acts", "manner"]

_WORD = re.compile(r"[^\W\d_]+(?:['’]s\b)?|\d+")


def meaning(topic: Topic, text: str) -> str:
    """Whatever its case, blanks and accents. Empty if it has none."""
    return _meanings(topic).get(_folded(text[:60]), "")


def meanings(topic: Topic, text: str) -> list[str]:
    """Of each word."""
    return [meaning(topic, word) for word in words_in(text)]


def words_in(text: str) -> list[str]:
    return _WORD.findall(text[:200])


def in_english(text: str) -> str:
    """`4 years and 2 months` for `4 años y 2 meses`. Other words stay."""
    return _WORD.sub(lambda word: meaning("english", word[0]) or word[0], text)


def fits(shape: Shape, text: str) -> bool:
    return bool(_pattern(shape).fullmatch(text.lower()))


def is_of_the_sample(text: str) -> bool:
    """Whether a line has the words of a note: `The child was tired.`"""
    return bool(_pattern("notes").search(text.lower().lstrip("-=*_# ")))


@cache
def _meanings(topic: Topic) -> dict[str, str]:
    table: dict[str, str] = {}
    for language in all_transcribing():
        for meant, words in getattr(language, topic).items():
            for word in words.split():
                table.setdefault(_folded(word), meant)
    return table


@cache
def _pattern(shape: Shape) -> re.Pattern[str]:
    patterns = filter(None, (getattr(language, shape) for language in all_transcribing()))
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", squeezed(text)))
