"""Where words are cut, as far as the language and its lexicon settle it.

A model cuts by spelling, and so takes *cavallo* for a verb with *lo*, or misses the pronouns of an
imperative that it has not met. Where the lexicon allows both, as for *velo*, the model decides.
"""

import re
from collections.abc import Iterator

from morpipe.languages.lexicon import FormLexicon, FormReading
from morpipe.ud.word import spelling

_LONGEST_WORD = 40
_HOST = re.compile("Mood=Imp|VerbForm=(Inf|Ger)")
_UNLIKELY = re.compile("Mood=(Sub|Imp)")  # *vete* is also such a form of *vetar*
_LIKE_A_HOST = re.compile("([aeiáéí]r|[aeáé]ndo|[áéíóú].*[ae])$")
# After these Italian imperatives, the pronoun doubles its consonant: *dammi*, *fallo*.
_DOUBLING = re.compile(r"(da|di|fa|sta|va)([mtcln])(?=\2)")
_WITHOUT_VERB = re.compile("ecco(l[oaie]|[mtcv]i)|glie(l[oaie'’]|ne)")
_ELIDED = re.compile(r"(\w+['’])(\w.*)")
_HYPHENED = re.compile(r"(.+?)((?:-t)?-\w+)")


class CliticCutter:
    """`enclitics` has a group for each pronoun that may follow a verb, in their order."""

    def __init__(self, lexicon: FormLexicon, enclitics: str = "") -> None:
        self._lexicon, self._enclitics = lexicon, re.compile(enclitics) if enclitics else None

    def recut(self, word: str, cut: list[str]) -> list[str]:
        if len(word) > _LONGEST_WORD:
            return cut
        if "_" in word:  # the transcriber made one word of it
            return [word]
        if "'" in spelling(word)[:-1] or "-" in word:
            pieces = self._at_marks(word)
            return pieces if len(pieces) > len(cut) or self._readings(word) else cut
        return self._at_enclitics(word, cut) if self._enclitics else cut

    def _at_marks(self, word: str) -> list[str]:
        """*qu'est-ce* is `qu' est -ce`, but the lexicon has *aujourd'hui* and *là-bas* whole."""
        if self._readings(word):
            return [word]
        if elided := _ELIDED.fullmatch(word):
            if self._readings(elided[1]):
                return [elided[1], *self._at_marks(elided[2])]
            if _WITHOUT_VERB.fullmatch(elided[1].lower()):  # gliel'ho
                return [word[:4], elided[1][4:], *self._at_marks(elided[2])]
        if (hyphened := _HYPHENED.fullmatch(word)) and self._readings(hyphened[2]):
            return [*self._at_marks(hyphened[1]), hyphened[2]]
        return [word]

    def _at_enclitics(self, word: str, cut: list[str]) -> list[str]:
        known = self._readings(word)
        if found := next(self._verbs_with_enclitics(word), None):
            is_rival = any(not _UNLIKELY.search(reading.feats) for reading in known)
            is_name = word[0].isupper() and found[0].isascii()
            return [word] if len(cut) == 1 and (is_rival or is_name) else found
        host = cut[0].lower()
        if len(cut) == 1 or "".join(cut) != word or self._is_preposition(host):
            return cut
        return cut if _LIKE_A_HOST.search(host) and not known else [word]

    def _verbs_with_enclitics(self, word: str) -> Iterator[list[str]]:
        assert self._enclitics
        if _WITHOUT_VERB.fullmatch(word.lower()):
            yield [word[:4], word[4:]]
        doubling = _DOUBLING.match(word.lower())
        for end in range(len(word) - 2, 1, -1):
            host, rest = word[:end], word[end + bool(doubling and doubling.end(1) == end) :]
            pronouns = self._enclitics.fullmatch(rest)
            if pronouns and any(_HOST.search(reading.feats) for reading in self._readings(host)):
                yield [host, *filter(None, pronouns.groups())]

    def _readings(self, form: str) -> tuple[FormReading, ...]:
        return self._lexicon.readings(spelling(form))

    def _is_preposition(self, form: str) -> bool:
        return any(reading.upos == "ADP" for reading in self._readings(form))
