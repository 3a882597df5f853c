"""English syllables, by the CMU Pronouncing Dictionary, or else by spelling."""

from functools import cache

from marisa_trie import Trie

from morpipe.languages.lexicon import LEXICONS
from morpipe.languages.parts.fluency import Fluency, nuclei

SYLLABLES = LEXICONS / "eng-syllables.marisa"  # each key is a word, a tab and a number

_vowels = nuclei(r"[aeiouyéè]+?(?=ing\b)|[aeiouyéè]+")
# As in *make*, *makes* and *jumped*, but not *table*, *boxes* or *wanted*.
_silent_e = nuclei(r"(?<=[^aeiouy])(?<![^aeiouyl]l)e(?:\b|(?<![cgsxzh]e)s\b|(?<![td]e)d\b)")


@cache
def _dictionary() -> Trie:
    trie = Trie()
    trie.frombytes(SYLLABLES.read_bytes())
    return trie


def spelled_syllables(word: str) -> int:
    return max(_vowels(word) - _silent_e(word), 1)


def _syllables(word: str) -> int:
    listed = _dictionary().keys(f"{word}\t") if word.isprintable() else ()
    return int(listed[0].rpartition("\t")[2]) if listed else spelled_syllables(word)


FLUENCY = Fluency(_syllables, second_halves=frozenset({"huh", "hum", "hm", "oh"}))
