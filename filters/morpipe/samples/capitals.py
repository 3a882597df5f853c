"""Which capitals belong to names. CHAT has no others."""

import re
from collections import Counter
from collections.abc import Iterable

import regex

from morpipe.languages.lexicon import lexicon_of
from morpipe.languages.parts.habits import habits_of
from morpipe.samples.glossary import meaning

_WORD = regex.compile(r"(?P<within>(?<=[\p{L},] ))?(?P<word>\p{L}[\p{L}\p{M}]*)")
# What a lexicon lacks, and yet is no name: *mhm*, *nooo*, *choochoo*.
_SOUND = re.compile(r"[^aeiouy]+|.*(.)\1\1.*|(..+)\2+")
_LONGEST_WORD = 50


class NameCapitals:
    """A word is a name if the sample writes it so within a sentence, or else the lexicon does."""

    def __init__(self, texts: Iterable[str], speakers: Iterable[str], lang: str) -> None:
        self._habits, self._lexicon = habits_of(lang), lexicon_of(lang)
        self._capitalized = Counter[str]()  # less the times that it was in lower case
        shouted = Counter[bool]()
        for text in texts:
            shouted[text.isupper()] += 1
            for match in _WORD.finditer(text):
                word = match["word"]
                if word.islower():
                    self._capitalized[word] -= 1
                elif match["within"] is not None and word.istitle():
                    self._capitalized[word.lower()] += 1
        self._is_shouted = shouted[True] > shouted[False]
        self._speakers = {
            name.lower() for name in speakers if len(name) > 1 and not meaning("roles", name)
        }

    def is_word(self, word: str) -> bool:
        """Whether the lexicon has it. Without a lexicon, nothing is known to be a word."""
        return bool(self._lexicon and self._lexicon.readings(word))

    def settle(self, word: str, opens_sentence: bool) -> str:
        stem, rest = _stem(word)
        lower = stem.lower()
        if lower in self._habits.capital_words:
            return word.capitalize()
        if stem.isupper() and (len(stem) > 1 or self._is_shouted):
            is_known = self.is_word(lower) or lower in self._habits.titles
            if lower in self._habits.initialisms or not (self._is_shouted or is_known):
                return word
            return word.capitalize() if self._is_name(lower) else word.lower()
        if opens_sentence and rest == rest.lower() and stem[1:] == lower[1:]:
            # Not the `Don` of `Don't`, nor the `Qu` of `Qu'est`.
            is_elided = re.fullmatch(self._habits.elision, rest)
            return word if not is_elided and self._is_name(lower) else word.lower()
        return word

    def opens_sentence(self, word: str) -> bool:
        """Whether its capital can have no other reason."""
        return word.istitle() and self.settle(word, opens_sentence=True) != word

    def _is_name(self, word: str) -> bool:
        if word in self._habits.titles:
            return True
        tags = [reading.upos for reading in self._lexicon.readings(word)] if self._lexicon else []
        if tags and {"PROPN", "NOUN", "ADJ"}.isdisjoint(tags) and word not in self._habits.called:
            return False  # whatever `he said, The end` may suggest
        if word in self._speakers or self._capitalized[word] > 0:
            return True
        if self._capitalized[word] < 0:
            return False
        if word in self._habits.called:
            return True
        if tags or not self._lexicon:
            return not self._habits.capital_classes.isdisjoint(tags[:1])
        return len(word) > _LONGEST_WORD or not self._is_unlisted_word(word)

    def _is_unlisted_word(self, word: str) -> bool:
        if _SOUND.fullmatch(word) or self._habits.is_unlisted_word(word):
            return True
        halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 3))
        return any(all(map(self.is_word, two)) for two in halves)  # run together


def _stem(word: str) -> tuple[str, str]:
    """`Sam` and `'s`."""
    stem = re.split(r"(?<=.)['@+_-]", word, maxsplit=1)[0]
    return stem, word[len(stem) :]
