"""From a word to the rows of the network's tables that stand for it."""

from typing import NamedTuple

from morpipe.taggers.fast.inventory import ModelInventory, numbered
from morpipe.taggers.fast.word_spelling import FEATURES_PER_WORD, features, plain, word_pieces

# A word, or a word and the UPOS that it is known to have. The empty word is one that is hidden.
WordKey = str | tuple[str, str]


class WordRows(NamedTuple):
    features: list[int]  # as many for every word; the last is its hint
    pieces: list[int]  # of the pretrained vectors


class RowFinder:
    def __init__(self, inventory: ModelInventory) -> None:
        self._features = numbered(inventory.features)
        self._pieces = numbered(inventory.pieces)
        self._cased = "The" in self._pieces

    def __call__(self, key: WordKey) -> WordRows:
        form, hint = (key, "") if isinstance(key, str) else key
        names = features(form) if form else [""] * FEATURES_PER_WORD
        row = [self._features.get(name, 0) for name in (*names, f"${hint}")]
        text = plain(form) if self._cased else plain(form).lower()
        return WordRows(row, word_pieces(text, self._pieces) if self._pieces else [])
