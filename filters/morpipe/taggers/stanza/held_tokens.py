"""Holding Stanza's tokenizer to the words that it was given, by character position."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

# What Stanza's tokenizer hands to a postprocessor: the pair is a token to be expanded.
GuessedToken = str | tuple[str, bool]

# Treebanks cut an elided word from its host (l'eau), and a clitic from its (geht's, dis-moi).
_SEAM = regex.compile(r"(?<=\w')(?=\w)|(?<=\w)(?=['-]\w)")


class StanzaToken(NamedTuple):
    text: str
    word: int  # the index of the word that it is, or is a piece of
    expand: bool


def held_to(
    words: Sequence[str], guesses: Sequence[GuessedToken], whole: Container[int]
) -> Iterator[StanzaToken]:
    """Tokens that never span two words, and cut a word only at a seam that the tokenizer chose.

    `l'eau ice-cream`, guessed as `l' eau ice - cream`, gives `l'`, `eau` and `ice-cream`.
    """
    ends = _ends(guesses)
    start = 0
    for index, word in enumerate(words):
        cuts = [0, len(word)]
        if index not in whole and not word.isalpha():
            seams = [seam.start() for seam in _SEAM.finditer(word)]
            # A hyphen that is a token itself, as in `ice - cream`, belongs to neither side.
            # Such an apostrophe goes with the word before it.
            cuts[1:1] = [
                at
                for at in seams
                if start + at in ends and not (word[at] in "'-" and start + at + 1 in ends)
            ]
        for first, last in pairwise(cuts):
            expand = index not in whole and ends.get(start + last, False)
            yield StanzaToken(word[first:last], index, expand)
        start += len(word)


def held_to_clitics(
    words: Sequence[str],
    guesses: Sequence[GuessedToken],
    whole: Container[int],
    clitics: tuple[str, ...],
    is_known: Callable[[str], object],
) -> Iterator[StanzaToken]:
    """One token a word. The tokenizer misses contractions, and takes plain words for them.

    So an apostrophe decides, and without one the expander must know the word, as it does `gonna`.
    """
    ends = _ends(guesses)
    for index, (word, end) in enumerate(zip(words, accumulate(map(len, words)), strict=True)):
        if "'" in word[1:]:
            expand = word.lower().endswith(clitics) or bool(ends.get(end) or is_known(word))
        else:
            expand = bool(ends.get(end) and is_known(word))
        yield StanzaToken(word, index, expand and index not in whole)


def _ends(guesses: Sequence[GuessedToken]) -> dict[int, bool]:
    """Where each guess ends, spaces not counted, and whether it is flagged."""
    ends, at = {}, 0
    for guess in guesses:
        text, flagged = (guess, False) if isinstance(guess, str) else guess
        at += len(text) - text.count(" ")
        ends[at] = flagged
    return ends
