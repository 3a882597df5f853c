"""The teacher's network: a pretrained encoder, and a classifier for each task."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import ModelInventory
from morpipe.taggers.fast.training.teaching.encoder import PretrainedEncoder
from morpipe.taggers.fast.word_spelling import plain

_WIDTH = 384
_PIECES_PER_WORD = 6  # of a longer word, the middle is left out
_NEVER = -1e4


class EncodedWords(NamedTuple):
    """Some sentences, by sentence and word, each filled out to the longest."""

    vectors: Tensor
    present: Tensor


class EncoderNetwork(nn.Module):
    def __init__(self, encoder: PretrainedEncoder, inventory: ModelInventory) -> None:
        super().__init__()
        self.setup, self._tokenizer, self.encoder = encoder
        self.inventory = inventory
        self._pieces: dict[str, list[int]] = {}
        self._room = self.encoder.config.max_position_embeddings - 1 - _PIECES_PER_WORD
        size = self.encoder.config.hidden_size
        self._width = width = min(4 * size, _WIDTH)

        def layer(outputs: int, inputs: int = size) -> nn.Module:
            hidden = nn.Linear(inputs, width), nn.GELU(), nn.Dropout(0.2)
            return nn.Sequential(*hidden, nn.Linear(width, outputs))

        self.heads = nn.ModuleDict(
            {
                "tag": layer(len(inventory.tags)),
                "edit": layer(len(inventory.edits)),
                "split": layer(len(inventory.splits)),
                "query": layer(width),
                "key": layer(width),
                "relation": layer(len(inventory.relations), 3 * size),
                "root": nn.Linear(size, 1),
            }
        )

    def learn_words(self, words: Iterable[str]) -> None:
        """Cut these into the encoder's pieces, all at once."""
        if new := list({*words, *PLAIN_TERMINATORS} - self._pieces.keys()):
            alone = [[plain(word)] for word in new]
            cut = self._tokenizer.encode_batch(
                alone, is_pretokenized=True, add_special_tokens=False
            )
            for word, pieces in zip(new, (each.ids for each in cut), strict=True):
                del pieces[_PIECES_PER_WORD - 1 : -1]
                self._pieces[word] = pieces or [self.setup.unknown]

    def length(self, words: Sequence[str]) -> int:
        """In pieces, with the terminator and the two that open and close a sentence."""
        return 3 + sum(len(self._pieces[word]) for word in words)

    def can_read(self, words: Sequence[str]) -> bool:
        return bool(self.length(words) <= self._room)

    def forward(self, sentences: Sequence[tuple[Sequence[str], int]]) -> EncodedWords:
        """Each word as the sum of its first piece and its last. A sentence has its ending."""
        rows, ends = [], np.zeros((len(sentences), max(len(s) for s, _ in sentences), 2), np.int64)
        opening, closing = self.setup.opening, self.setup.closing
        for number, (words, ending) in enumerate(sentences):
            row, places = [opening], []
            for pieces in map(self._pieces.__getitem__, words):
                places.append((len(row), len(row) + len(pieces) - 1))
                row += pieces
            ends[number, : len(words)] = places
            rows.append([*row, *self._pieces[PLAIN_TERMINATORS[ending]], closing])
        pad = self.setup.padding
        ids = np.full((len(rows), max(map(len, rows))), pad)
        for number, row in enumerate(rows):
            ids[number, : len(row)] = row
        device = self.encoder.device
        pieces_in, at = torch.from_numpy(ids).to(device), torch.from_numpy(ends).to(device)
        states = self.encoder(pieces_in, attention_mask=pieces_in != pad).last_hidden_state
        vectors = states[torch.arange(len(rows), device=device)[:, None, None], at].sum(2)
        return EncodedWords(vectors, at[..., 0] > 0)

    def scores(self, task: str, words: EncodedWords) -> Tensor:
        """Of each tag, edit or split."""
        scores: Tensor = self.heads[task](words.vectors).float()
        return scores

    def arcs(self, words: EncodedWords) -> Tensor:
        """Scores by sentence, dependent and head. The root is its own head."""
        scores: Tensor = (
            self.scores("query", words) @ self.scores("key", words).mT * self._width**-0.5
        )
        scores = scores.float() + self.scores("root", words).squeeze(2).diag_embed()
        return scores.masked_fill(~words.present[:, None], _NEVER)

    def relations(self, words: EncodedWords, heads: Tensor) -> Tensor:
        own = words.vectors
        above = own.take_along_dim(heads[..., None], 1)
        scores: Tensor = self.heads["relation"](torch.cat([own, above, own * above], 2)).float()
        return scores
