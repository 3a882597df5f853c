"""Choosing a lemma: the one that is on record, or else the likeliest edit of the word."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from morpipe.taggers.fast.inventory import ModelInventory, lemma_key
from morpipe.taggers.fast.word_spelling import fold, plain

_CACHED_WORDS = 20_000
_EDITS_TRIED = 12
# What it adds to an edit's log-probability that it gives a lemma of this UPOS, or a word at all.
_LEMMA_BONUS, _WORD_BONUS = 2.0, 2.0
_SHORTEST_WORD = 3  # nearly any two letters are some abbreviation


class Lemmatizer:
    def __init__(self, inventory: ModelInventory) -> None:
        self._inventory = inventory
        self.known = lru_cache(_CACHED_WORDS)(self._known)

    def guesses(
        self, forms: Iterable[str], tags: list[int], scores: NDArray[np.float32]
    ) -> list[str]:
        """What the best edit that fits makes of each form, with a liking for real words."""
        rows, edits = np.nonzero(scores >= np.sort(scores)[:, -_EDITS_TRIED:][:, :1])
        in_reach = scores[rows, edits]
        order = np.lexsort((-in_reach, rows))
        ranked = list(zip(edits[order].tolist(), in_reach[order].tolist(), strict=True))
        spans = pairwise([0, *np.bincount(rows).cumsum().tolist()])
        return list(map(self._guess, forms, tags, (ranked[start:stop] for start, stop in spans)))

    def _guess(self, form: str, tag: int, ranked: list[tuple[int, float]]) -> str:
        rivals: dict[str, float] = {}
        for edit, score in ranked:
            if rivals and score + _LEMMA_BONUS + _WORD_BONUS <= max(rivals.values()):
                break
            if lemma := self._inventory.edits[edit].apply(form):
                rivals.setdefault(lemma, score)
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
