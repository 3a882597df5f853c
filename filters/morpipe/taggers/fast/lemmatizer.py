"""Choosing a lemma: the one that is on record, or else the likeliest edit of the word."""

from functools import lru_cache

from morpipe.taggers.fast.inventory import Inventory, lemma_key
from morpipe.taggers.fast.spelling import fold, plain

_CACHED_WORDS = 20_000
# What it adds to an edit's log-probability that it gives a lemma of this UPOS, or a word at all.
_LEMMA_BONUS, _WORD_BONUS = 2.0, 2.0
_SHORTEST_WORD = 3  # nearly any two letters are some abbreviation


class Lemmatizer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._words = {piece for piece in inventory.pieces if len(piece) >= _SHORTEST_WORD}
        upos = {str(number): tag[0] for number, tag in enumerate(inventory.tags)}
        kinds = (key.partition(" ")[0] for key in inventory.lemmas)
        self._lemmas = {
            (upos.get(kind, kind), lemma)
            for kind, lemma in zip(kinds, inventory.lemmas.values(), strict=True)
        }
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
                score += _WORD_BONUS * (lemma.lower() in self._words)
                if score > most:
                    best, most = lemma, score
        return best

    def _known(self, form: str, tag: int) -> str:
        lemmas, upos = self._inventory.lemmas, self._inventory.tags[tag][0]
        return lemmas.get(lemma_key(plain(form), tag)) or lemmas.get(
            lemma_key(fold(form), upos), ""
        )
