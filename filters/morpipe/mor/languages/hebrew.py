"""Hebrew: prefixed words, which transcribers may set off with `#`.

The binyan and the existential have slots among every verb's features, and need no rule.
"""

from morpipe.mor.language import Analysis, Language

_PREFIXES = ("כש", "ו", "ש", "ה", "ב", "כ", "ל", "מ")


def _adjust(word: Analysis) -> Analysis:
    """The mark stays on whichever piece the tagger cut it with, and is no part of either."""
    return word._replace(lemma=(word.lemma or word.form).strip("#"))


LANGUAGE = Language(
    codes=("heb",),
    adjust=_adjust,
    proclitics=(*(f"{prefix}#" for prefix in _PREFIXES), *_PREFIXES),
)
