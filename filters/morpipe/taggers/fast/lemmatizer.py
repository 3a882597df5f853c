"""Choosing a lemma: the one that is on record, or else the likeliest edit of the word."""

from functools import cached_property, lru_cache

from morpipe.taggers.fast.inventory import Inventory, lemma_key
from morpipe.taggers.fast.spelling import fold, plain

_CACHED_WORDS = 20_000
# What it adds to an edit's log-probability that it gives a lemma of this UPOS, or a word at all.
_LEMMA_BONUS, _WORD_BONUS = 2.0, 2.0
_SHORTEST_WORD = 3  # nearly any two letters are some abbreviation


class Lemmatizer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.known = lru_cache(_CACHED_WORDS)(self._known)

    def guess(self, form: str, tag: int, edits: list[int], scores: list[float]) -> str:
        """What the best edit that fits makes of the form, with a liking for real words."""
        upos = self._inventory.tags[tag][0]
        best, most = form, float("-inf")
        for edit, score in zip(edits, scores, strict=True):
            if score + _LEMMA_BONUS + _WORD_BONUS <= most:
                break
            if lemma := self._inventory.edits[edit].apply(form):
                score += _LEMMA_BONUS * ((upos, lemma) in self._lemmas)
                score += _WORD_BONUS * (
                    len(lemma) >= _SHORTEST_WORD and lemma.lower() in self._words
                )
                if score > most:
                    best, most = lemma, score
        return best

    @cached_property
    def _words(self) -> set[str]:
        return set(self._inventory.pieces)

    @cached_property
    def _lemmas(self) -> set[tuple[str, str]]:
        """Each lemma on record, after its UPOS."""
        upos = {str(number): tag[0] for number, tag in enumerate(self._inventory.tags)}
        lemmas = self._inventory.lemmas
        kinds = (key.partition(" ")[0] for key in lemmas)
        return {(upos.get(k, k), lemma) for k, lemma in zip(kinds, lemmas.values(), strict=True)}

    def _known(self, form: str, tag: int) -> str:
        lemmas, upos = self._inventory.lemmas, self._inventory.tags[tag][0]
        return lemmas.get(lemma_key(plain(form), tag)) or lemmas.get(
            lemma_key(fold(form), upos), ""
        )
