"""What a model learns of lemmas: edits from a treebank, and forms from a list."""

from difflib import SequenceMatcher
from os import PathLike

from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import read_lines
from morpipe.taggers.fast.inventory import lemma_key
from morpipe.taggers.fast.lemma_edits import LemmaEdit
from morpipe.taggers.fast.word_spelling import fold, plain
from morpipe.ud.word import UPOS


def edit_between(form: str, lemma: str) -> LemmaEdit:
    """From `Tried` to `try`: lowercase, and replace the ending `ied` by `y`."""
    lemma = plain(lemma)
    lower = lemma == lemma.lower()
    word = fold(form) if lower else plain(form)
    if word == lemma:
        return LemmaEdit(lower)
    at, to, size = SequenceMatcher(None, word, lemma, autojunk=False).find_longest_match()
    return LemmaEdit(lower, word[:at], lemma[:to], word[at + size :], lemma[to + size :])


def read_lemmas(path: str | PathLike[str]) -> dict[str, str]:
    """A list of `form UPOS lemma`, by `lemma_key`. Lines that open with # are comments."""
    lemmas = {}
    for place, line in read_lines([path]):
        if (fields := line.split()) and not fields[0].startswith("#"):
            if len(fields) != 3 or fields[1].upper() not in UPOS:
                remedy = "write a form, its UPOS and its lemma, as `geese NOUN goose`"
                raise MorpipeError(f"cannot read {line[:60]!r}", remedy, place=place)
            lemmas[lemma_key(fold(fields[0]), fields[1].upper())] = fields[2]
    return lemmas
