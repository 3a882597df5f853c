"""From words to the numbers that the network reads."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from morpipe.taggers.fast.inventory import Inventory, numbered
from morpipe.taggers.fast.spelling import FEATURES_PER_WORD, features, plain, word_pieces

# A word, or a word and the UPOS that it is known to have. The empty word is one that is hidden.
Key = str | tuple[str, str]

_CACHED_WORDS = 20_000


class Spellings(NamedTuple):
    """The distinct words of a batch."""

    features: Tensor  # a row for each word; the last column is its hint
    pieces: Tensor  # of all the words, end to end
    offsets: Tensor  # where each word's pieces start


class Speller:
    def __init__(self, inventory: Inventory) -> None:
        self._features = numbered(inventory.features)
        self._pieces = numbered(inventory.pieces)
        self._cased = "The" in self._pieces
        self._spell = lru_cache(_CACHED_WORDS)(self._spelling)

    def __call__(self, keys: Iterable[Key], device: torch.device) -> Spellings:
        rows, pieces = zip(*map(self._spell, keys), strict=True)
        return Spellings(
            integers(chain.from_iterable(rows), device).view(len(rows), -1),
            integers(chain.from_iterable(pieces), device),
            integers(accumulate(map(len, pieces[:-1]), initial=0), device),
        )

    def _spelling(self, key: Key) -> tuple[list[int], list[int]]:
        form, hint = (key, "") if isinstance(key, str) else key
        names = features(form) if form else [""] * FEATURES_PER_WORD
        row = [self._features.get(name, 0) for name in (*names, f"${hint}")]
        text = plain(form) if self._cased else plain(form).lower()
        return row, word_pieces(text, self._pieces) if self._pieces else []


def integers(values: Iterable[int], device: torch.device) -> Tensor:
    """As `torch.tensor`, which takes several times as long."""
    return torch.from_numpy(np.fromiter(values, np.int64)).to(device)
