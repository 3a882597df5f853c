"""Choosing a lemma: the one that is on record, or else the likeliest edit of the word."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from morpipe.taggers.fast.inventory import ModelInventory, lemma_key
from morpipe.taggers.fast.word_spelling import fold, plain

_CACHED_WORDS = 12_000
_EDITS_TRIED = 12
# What it adds to an edit's log-probability that it gives a lemma of this UPOS, or a word at all.
_LEMMA_BONUS, _WORD_BONUS = 2.0, 2.0
_SHORTEST_WORD = 3  # nearly any two letters are some abbreviation


class Lemmatizer:
    def __init__(self, inventory: ModelInventory) -> None:
        self._inventory = inventory
        self.known = lru_cache(_CACHED_WORDS)(self._known)

    def guess(self, form: str, tag: int, scores: NDArray[np.float32]) -> str:
        """What the best edit that fits makes of the form, with a liking for real words."""
        rivals: dict[str, float] = {}
        scores = scores.copy()
        for _ in range(min(_EDITS_TRIED, len(scores))):  # two are enough for most words
            score = scores.item(edit := int(scores.argmax()))
            if rivals and score + _LEMMA_BONUS + _WORD_BONUS <= max(rivals.values()):
                break
            if lemma := self._inventory.edits[edit].apply(form):
                rivals.setdefault(lemma, score)
            scores[edit] = -np.inf
        if len(rivals) > 1:
            for lemma in rivals:
                rivals[lemma] += self._bonus(lemma, self._inventory.tags[tag][0])
        return max(rivals, key=rivals.__getitem__, default=form)

    def _bonus(self, lemma: str, upos: str) -> float:
        is_word = len(lemma) >= _SHORTEST_WORD and lemma.lower() in self._words
        return _LEMMA_BONUS * ((upos, lemma) in self._lemmas) + _WORD_BONUS * is_word

    @cached_property
    def _words(self) -> set[str]:
        return set(self._inventory.pieces)

    @cached_property
    def _lemmas(self) -> set[tuple[str, str]]:
        """Each lemma on record, after its UPOS."""
        lemmas = self._inventory.lemmas
        upos = {str(number): tag[0] for number, tag in enumerate(self._inventory.tags)}
        kinds = [key.partition(" ")[0] for key in lemmas]
        return set(zip(map(upos.get, kinds, kinds), lemmas.values(), strict=True))

    def _known(self, form: str, tag: int) -> str:
        lemmas, upos = self._inventory.lemmas, self._inventory.tags[tag][0]
        listed = lemma_key(fold(form), upos)
        return lemmas.get(lemma_key(plain(form), tag)) or lemmas.get(listed, "")
