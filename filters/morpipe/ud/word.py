"""The fields of a UD word: its tags, and the `Name=Value` list of FEATS."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])

_CACHED_WORDS = 1 << 13
_LONGEST_CACHED = 500  # characters


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def word_cache(function: F) -> F:
    """For what depends on one word alone. It never holds more than one word of outlandish size."""

    @lru_cache(_CACHED_WORDS)
    def cached(*fields: Hashable) -> object:
        if len(repr(fields)) > _LONGEST_CACHED:
            cached.cache_clear()
        return function(*fields)

    return cast(F, cached)


UPOS = word_set("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
FUNCTION_WORDS = word_set("ADP AUX CCONJ DET PART PRON SCONJ")
APOSTROPHES = ("'", "’")

_FEATURE = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")
_VALUE = re.compile("[A-Z0-9][A-Za-z0-9]*")


def parse_feats(text: str) -> dict[str, str]:
    """`Number=Plur|Person=3` as a dict. What is not `Name=Value` is left out."""
    pairs = (field.partition("=") for field in text.split("|"))
    return {name: value for name, _, value in pairs if name and value}


def format_feats(feats: Mapping[str, str]) -> str:
    """The reverse of `parse_feats`, in UD's order. Empty if there are none."""
    return "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower))


def valid_feats(feats: Mapping[str, str]) -> dict[str, str]:
    """Without a model's own symbols, such as `<PAD>`, and with several values in UD's order."""
    return {
        name: ",".join(sorted(set(values.split(",")), key=str.lower))
        for name, values in feats.items()
        if _FEATURE.fullmatch(name) and all(map(_VALUE.fullmatch, values.split(",")))
    }


def spelling(form: str) -> str:
    """A form without the differences that a reader cannot see."""
    return unicodedata.normalize("NFC", form).replace("’", "'")


def is_punctuation(text: str) -> bool:
    """Whether there is no letter, digit or combining mark in it."""
    return not any(unicodedata.category(character)[0] in "LNM" for character in text)
