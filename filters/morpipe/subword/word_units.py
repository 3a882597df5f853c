"""The units that a word starts as, and inside which it is never cut."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise

import regex

UnitSplitter = Callable[[str], list[str]]

# The virama and the consonants of each script that joins consonants into conjuncts. They are
# spelled out because \X differs between versions of `regex`, and stored codes must not.
_CONJUNCTS = {
    "Devanagari": ("\u094d", "\u0915-\u0939\u0958-\u095f\u0978-\u097f"),
    "Bengali": ("\u09cd", "\u0995-\u09b9\u09dc-\u09df\u09f0\u09f1"),
    "Gurmukhi": ("\u0a4d", "\u0a15-\u0a39\u0a59-\u0a5e"),
    "Gujarati": ("\u0acd", "\u0a95-\u0ab9\u0af9"),
    "Oriya": ("\u0b4d", "\u0b15-\u0b39\u0b5c-\u0b5f\u0b71"),
    "Telugu": ("\u0c4d", "\u0c15-\u0c39\u0c58-\u0c5a"),
    "Kannada": ("\u0ccd", "\u0c95-\u0cb9\u0cde"),
    "Malayalam": ("\u0d4d", "\u0d15-\u0d3a"),
}
_BASE = "(?:％[0-9a-f]{4}|.)"  # The tokenizer's escape stands for one character.
_LINKS = {script: f"{virama}\u200d?[{letters}]" for script, (virama, letters) in _CONJUNCTS.items()}
# What the second version of aksharas does otherwise.
_LINKS_2 = _LINKS | {
    # A ZWJ after the virama of these letters spells a chillu or ৎ, which ends its akshara.
    "Malayalam": f"(?!(?<=[ണനരറലളകമയഴ])\u0d4d\u200d){_LINKS['Malayalam']}",
    "Bengali": f"(?!(?<=ত)\u09cd\u200d){_LINKS['Bengali']}",
    "Malayalam's dot reph": "(?<=\u0d4e)[\u0d15-\u0d3a]",
    "Sinhala": "(?:\u0dca\u200d|\u200d\u0dca)[\u0d9a-\u0dc6]",  # only a ZWJ makes a conjunct
    "Tamil": "(?<=க)\u0bcdஷ|(?<=[ஸஶ])\u0bcdர(?=\u0bc0)",  # க்ஷ and ஸ்ரீ are its only ones
}
_CHARACTER = regex.compile(_BASE + r"\p{M}*", regex.DOTALL)
_UNCOMMON = re.compile("[％\U00010000-\U0010ffff]")
_MARK = regex.compile(r"\p{M}")


def characters(word: str) -> list[str]:
    """Cut a word into characters, each with its marks: विद्या gives वि द् या."""
    if word.isascii() or word.isalpha():
        return list(word)
    return (_CHARACTER if _UNCOMMON.search(word) else _common_character()).findall(word)


@cache
def _common_character() -> re.Pattern[str]:
    """Give `_CHARACTER` for the usual words, in the standard library's quicker engine."""
    return re.compile(f".[{common_marks()}]*", re.DOTALL)


@cache
def common_marks() -> str:
    """Give every mark up to U+FFFF."""
    return "".join(_MARK.findall("".join(map(chr, range(0x10000)))))


def aksharas(word: str) -> list[str]:
    """Cut a word into orthographic syllables: विद्यार्थी gives वि द्या र्थी."""
    return _akshara(2).findall(word)


def _first_aksharas(word: str) -> list[str]:
    return _akshara(1).findall(word)


@cache
def _akshara(version: int) -> regex.Pattern[str]:
    return regex.compile(rf"{_BASE}(?:{links(version)}|[\p{{M}}\u200c\u200d])*", regex.DOTALL)


def links(version: int) -> str:
    """The pattern of a consonant that joins a conjunct, with the virama that links it."""
    return "|".join((_LINKS if version == 1 else _LINKS_2).values())


# Codes name their units, and keep them for good.
CHARACTERS, AKSHARAS = "characters", "aksharas-2"
UNITS: dict[str, UnitSplitter] = {
    CHARACTERS: characters,
    "aksharas": _first_aksharas,
    AKSHARAS: aksharas,
}


def starts_with_mark(text: str) -> bool:
    return _MARK.match(text) is not None


def has_letter(token: str) -> bool:
    """Tell words from numbers and punctuation."""
    return any(map(str.isalpha, token))


def inner_cuts(pieces: Sequence[str]) -> list[int]:
    """Give the code point offsets at which the pieces meet: un, do, ing gives 2, 4."""
    return list(accumulate(map(len, pieces[:-1])))


def cut_at(word: str, cuts: Iterable[int]) -> list[str]:
    """Undo `inner_cuts`."""
    return [word[start:end] for start, end in pairwise([0, *cuts, len(word)])]


def lowercase(word: str) -> str:
    """Lowercase one code point to one, so that offsets hold: `str.lower` makes two of İ."""
    return word.lower() if word.isascii() else "".join([char.lower()[0] for char in word])
