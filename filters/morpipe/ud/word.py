"""The fields of a UD word: its tags, and the `Name=Value` lists of FEATS and MISC."""

import unicodedata
from collections.abc import Mapping


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


UPOS = word_set("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
FUNCTION_WORDS = word_set("ADP AUX CCONJ DET PART PRON SCONJ")
APOSTROPHES = ("'", "’")
FIXED = "Fixed=Yes"  # in the MISC of a word that fix-tags changed


def parse_feats(text: str) -> dict[str, str]:
    """`Number=Plur|Person=3` as a dict. What is not `Name=Value` is left out."""
    pairs = (field.partition("=") for field in text.split("|"))
    return {name: value for name, _, value in pairs if name and value}


def format_feats(feats: Mapping[str, str]) -> str:
    """The reverse of `parse_feats`, in UD's order. Empty if there are none."""
    return "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower))


def is_punctuation(text: str) -> bool:
    """Whether there is no letter, digit or combining mark in it."""
    return not any(unicodedata.category(character)[0] in "LNM" for character in text)


def plain_terminator(end: str) -> str:
    """The `.`, `?` or `!` that stands for a CHAT terminator in UD."""
    return end[-1] if end.endswith(("?", "!")) else "."
