"""Which capitals belong to names. CHAT has no others."""

import re
from collections import Counter
from collections.abc import Iterable

import regex

from morpipe.samples.language_habits import habits_of
from morpipe.samples.participants import names_a_role
from morpipe.taggers.lexicon import lexicon_of
from morpipe.ud.word import word_set

_WORD = regex.compile(r"(?P<within>(?<=[\p{L},] ))?(?P<word>\p{L}[\p{L}\p{M}]*)")
# English words that, at the start of a sentence, are likelier to be what someone is called.
_CALLED = word_set(
    """mom mommy momma mum mummy mama dad daddy dada papa grandma grandpa granny nana auntie mr mrs
    ms dr ben bill billy bob bobby carol charlie daisy eve frank god grace harry jack jenny jimmy
    joey john johnny josh lily mark mickey mike molly nick pat peter rob sally sue tom tony
    barney batman bluey snoopy superman american english french german spanish"""
)
# What a lexicon of written English lacks, and yet is no name.
_SPOKEN = re.compile(
    r"[^aeiouy]+|.*(.)\1\1.*|(..+)\2+|[nm]?[ua]+h[huoma]*|u+m+h[um]+|aw+|yay|w?h?oop.*|.+(?:cha|[fdst]ta)"
    r"|d(?:at|is|ere|ese|ose|em|ey)|wif|cmon|lookit"
)
_LONGEST_WORD = 50
_INITIALISMS = word_set("tv ok dvd cd abc abcs usa pe id")
_CHILDS_ENDING = re.compile(r"(?:(.)\1)?(?:e?d|e?s|ing|en|er|est)$")


class NameCapitals:
    """A word is a name if the sample writes it so within a sentence, or else the lexicon does."""

    def __init__(self, texts: Iterable[str], speakers: Iterable[str], lang: str) -> None:
        self._lang, self._lexicon = lang, lexicon_of(lang)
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
            name.lower() for name in speakers if len(name) > 1 and not names_a_role(name)
        }

    def is_word(self, word: str) -> bool:
        """Whether the lexicon has it. Without a lexicon, nothing is known to be a word."""
        return bool(self._lexicon and self._lexicon.readings(word))

    def settle(self, word: str, opens_sentence: bool) -> str:
        stem, rest = _stem(word)
        lower = stem.lower()
        if self._lang == "eng" and lower == "i":
            return f"I{rest.lower()}"
        if stem.isupper() and (len(stem) > 1 or self._is_shouted):
            is_known = self.is_word(lower) or lower in habits_of(self._lang).titles
            if lower in _INITIALISMS or not (self._is_shouted or is_known):
                return word
            return word.capitalize() if self._is_name(lower) else word.lower()
        if opens_sentence and rest == rest.lower() and stem[1:] == lower[1:]:
            # Not the `Don` of `Don't`, nor the `Qu` of `Qu'est`.
            is_elided = rest == "'t" or (self._lang != "eng" and rest.startswith("'"))
            return word if not is_elided and self._is_name(lower) else word.lower()
        return word

    def opens_sentence(self, word: str) -> bool:
        """Whether its capital can have no other reason."""
        return word.istitle() and self.settle(word, opens_sentence=True) != word

    def _is_name(self, word: str) -> bool:
        if word in habits_of(self._lang).titles:
            return True
        tags = [reading.upos for reading in self._lexicon.readings(word)] if self._lexicon else []
        if tags and {"PROPN", "NOUN", "ADJ"}.isdisjoint(tags) and word not in _CALLED:
            return False  # whatever `he said, The end` may suggest
        if word in self._speakers or self._capitalized[word] > 0:
            return True
        if self._capitalized[word] < 0:
            return False
        if self._lang == "eng" and word in _CALLED:
            return True
        if tags or not self._lexicon:
            return tags[:1] == ["PROPN"] or (self._lang == "deu" and tags[:1] == ["NOUN"])
        return len(word) > _LONGEST_WORD or not self._is_childs_form(word)

    def _is_childs_form(self, word: str) -> bool:
        """Such as *goed* and *foots*, or *mhm* and *dat*, or two words run together."""
        if ending := _CHILDS_ENDING.search(word):
            root = word[: ending.start()] + (ending[1] or "")
            if len(root) > 1 and (self.is_word(root) or self.is_word(f"{root}e")):
                return True
        halves = ((word[:cut], word[cut:]) for cut in range(4, len(word) - 3))
        return bool(_SPOKEN.fullmatch(word)) or any(all(map(self.is_word, two)) for two in halves)


def _stem(word: str) -> tuple[str, str]:
    """`Sam` and `'s`."""
    stem = re.split(r"(?<=.)['@+_-]", word, maxsplit=1)[0]
    return stem, word[len(stem) :]
