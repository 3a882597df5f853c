"""Lemmas as edits of the word, so that what is learnt of `tried` serves `fried`."""

from difflib import SequenceMatcher
from typing import NamedTuple

from morpipe.taggers.fast.spelling import fold, plain


class Edit(NamedTuple):
    """Perhaps lowercase the word, then replace its start and its end."""

    lower: bool = False
    old_start: str = ""
    new_start: str = ""
    old_end: str = ""
    new_end: str = ""

    def apply(self, form: str) -> str | None:
        """The lemma, or None if this edit does not fit the word."""
        word = fold(form) if self.lower else plain(form)
        start, end = len(self.old_start), len(word) - len(self.old_end)
        if start <= end and word.startswith(self.old_start) and word.endswith(self.old_end):
            return self.new_start + word[start:end] + self.new_end or None
        return None


def edit_between(form: str, lemma: str) -> Edit:
    """From `Tried` to `try`: lowercase, and replace the ending `ied` by `y`."""
    lemma = plain(lemma)
    lower = lemma == lemma.lower()
    word = fold(form) if lower else plain(form)
    if word == lemma:
        return Edit(lower)
    at, to, size = SequenceMatcher(None, word, lemma, autojunk=False).find_longest_match()
    return Edit(lower, word[:at], lemma[:to], word[at + size :], lemma[to + size :])
