"""Lemmas as edits of the word, so that what is learnt of `tried` serves `fried`."""

from typing import NamedTuple

from morpipe.taggers.fast.word_spelling import fold, plain


class LemmaEdit(NamedTuple):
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
