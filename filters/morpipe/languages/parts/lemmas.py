"""Which lemmas a word can have, beyond those in the language's lexicon."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from morpipe.languages import part


class Lemmas(NamedTuple):
    # Words that one lemma may stand for, though they look nothing alike: *me* and *I*. A language
    # that has these has listed all its function words, so that they too can be judged.
    families: Mapping[str, frozenset[str]] = MappingProxyType({})
    # A pattern for what may follow a lemma in a word made from it: *dog* and *doggie*.
    endings: str = ".*"
    # A pattern for a pet form, whose first group is a part of its lemma: *blank* in *blankie*.
    pet_form: str = "(?!)"
    # For some letters of a lemma, a pattern for what a child may say in their place.
    sounds: Mapping[str, str] = MappingProxyType({})


def families(rows: str) -> dict[str, frozenset[str]]:
    """From rows of words, with a semicolon or a line between."""
    table: dict[str, frozenset[str]] = {}
    for row in map(str.split, re.split("[;\n]", rows)):
        for word in row:
            table[word] = table.get(word, frozenset()).union(row)
    return table


lemmas_of = part("lemmas", Lemmas())
