"""What a measure of fluency needs of a language: its syllables, and when *uh* is no hesitation."""

import re
from collections.abc import Callable
from typing import NamedTuple

from morpipe.languages import part


class Fluency(NamedTuple):
    syllables: Callable[[str], int] | None = None  # of one word, in lower case
    second_halves: frozenset[str] = frozenset()  # before these, as in *uh huh*, it is a word


def nuclei(nucleus: str) -> Callable[[str], int]:
    """A counter of syllables, for a spelling that shows them."""
    pattern = re.compile(nucleus)
    return lambda word: len(pattern.findall(word))


fluency_of = part("fluency", Fluency())
