"""Hebrew: prefixed words, which transcribers may set off with `#`.

The binyan and the existential have slots among every verb's features, and need no rule.
"""

from morpipe.languages.parts.finishing import Analysis, Finishing
from morpipe.languages.parts.tiers import Tiers

_PREFIXES = ("כש", "ו", "ש", "ה", "ב", "כ", "ל", "מ")


def _adjust(word: Analysis) -> Analysis:
    """The mark stays on whichever piece the tagger cut it with, and is no part of either."""
    return word._replace(lemma=(word.lemma or word.form).strip("#"))


CODES = ("heb",)
FINISHING = Finishing(adjust=_adjust)
TIERS = Tiers(proclitics=(*(f"{prefix}#" for prefix in _PREFIXES), *_PREFIXES))
