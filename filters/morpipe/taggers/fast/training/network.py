"""The network: word vectors, a residual BiLSTM, and a light classifier for each task.

All that depends on one word alone is worked out once for each distinct word of a batch.
Every linear layer has bounded input, so that it can be run in integers with a fixed scale.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import ModelInventory, NetworkShape
from morpipe.taggers.fast.model_format import ARC_SCALE, CEILING, REACH, VECTOR_UNIT


class BatchSpellings(NamedTuple):
    """The distinct words of a batch."""

    features: Tensor  # a row for each word; the last column is its hint
    pieces: Tensor  # of all the words, end to end
    offsets: Tensor  # where each word's pieces start


class SentenceBatch(NamedTuple):
    """Sentences end to end, longest first."""

    words: Tensor  # indexes into the batch's distinct words
    lengths: list[int]
    endings: Tensor  # of each sentence

    def runs(self) -> Iterator[tuple[slice, slice, int]]:
        """Each run of sentences of one length: their numbers, their words' numbers, the length."""
        sentence = word = 0
        for length, group in groupby(self.lengths):
            count = len(list(group))
            yield slice(sentence, sentence + count), slice(word, word + count * length), length
            sentence, word = sentence + count, word + count * length


class ClassifierInputs(NamedTuple):
    """Each word in its context, as each classifier sees it."""

    tag: Tensor
    dependent: Tensor
    head: Tensor
    relation_dependent: Tensor
    relation_head: Tensor


class QuickDropout(nn.Module):
    """As `nn.Dropout`, but with a random byte for each value: drawing floats is slow on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        count, dropped = values.numel(), round(self.rate * 256)
        eights = torch.empty(count // 8 + 1, dtype=torch.int64, device=values.device)
        lots = eights.random_(-(2**63), None).view(torch.uint8)[:count].view(values.shape)
        return values * lots.ge_(dropped).to(values.dtype).mul_(256 / (256 - dropped))


class LstmEncoder(nn.Module):
    """LSTM layers, each reading the sum of those below. Their cells start from the terminator.

    As a word, the terminator would be a fifth of the work on child speech.
    """

    def __init__(self, shape: NetworkShape) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.LSTM(2 * shape.state if n else shape.word, shape.state, bidirectional=True)
            for n in range(shape.layers)
        )
        self.cells = nn.Parameter(torch.zeros(shape.layers, 2, len(PLAIN_TERMINATORS), shape.state))
        self.dropout = QuickDropout(0.3)

    def forward(self, vectors: Tensor, batch: SentenceBatch) -> Tensor:
        total = vectors[batch.words]
        runs = list(batch.runs())
        for n, layer in enumerate(self.layers):
            # Runs need neither padding nor packing, and packing is slow to train through.
            blocks = self.dropout(total).split([words.stop - words.start for _, words, _ in runs])
            outputs = []
            for block, (sentences, _, length) in zip(blocks, runs, strict=True):
                cells = self.cells[n][:, batch.endings[sentences]].contiguous()  # for cuDNN
                steps = block.unflatten(0, (-1, length)).transpose(0, 1)
                states, _ = layer(steps, (torch.zeros_like(cells), cells))
                outputs.append(states.transpose(0, 1).flatten(0, 1))
            total = total + torch.cat(outputs) if n else torch.cat(outputs)
        return total


class TaggerNetwork(nn.Module):
    vectors: Tensor

    def __init__(self, inventory: ModelInventory, vectors: Tensor) -> None:
        super().__init__()
        shape, distances = inventory.shape, 2 * REACH + 1
        self.widths = [shape.hidden, shape.arc, shape.arc, shape.hidden, shape.hidden]
        self.register_buffer("vectors", vectors)
        self.feature_table = _table(len(inventory.features), shape.feature)
        self.word = nn.Linear(shape.feature + vectors.shape[1], shape.word)
        self.encoder = LstmEncoder(shape)
        self.from_word = nn.Linear(shape.word, sum(self.widths))
        self.from_context = nn.Linear(2 * shape.state, sum(self.widths))
        self.tag = nn.Linear(shape.hidden, len(inventory.tags))
        self.tag_table = _table(len(inventory.tags), shape.hidden)
        self.lemma = nn.Linear(shape.hidden, len(inventory.edits))
        self.query = nn.Linear(shape.arc, shape.arc + distances)
        self.distance_table = _table(distances, shape.hidden)
        self.relation = nn.Linear(shape.hidden, len(inventory.relations))
        self.window = nn.Linear(3 * shape.word, shape.arc)
        self.split = nn.Linear(shape.arc, len(inventory.splits))
        self.dropout = QuickDropout(0.3)
        self.light_dropout = QuickDropout(0.2)

    def scale_dropout(self, factor: float) -> None:
        for layer in self.modules():
            if isinstance(layer, QuickDropout):
                layer.rate *= factor

    def embed(self, spellings: BatchSpellings) -> Tensor:
        """A vector for each distinct word."""
        features, pieces, offsets = spellings
        parts = [functional.embedding_bag(features, self.feature_table, mode="sum")]
        if len(self.vectors):
            rows = self.vectors[pieces].float() / VECTOR_UNIT
            order = torch.arange(len(pieces), device=pieces.device)
            parts.append(functional.embedding_bag(order, rows, offsets, mode="mean"))
        joined = torch.cat(parts, 1).clamp(-CEILING, CEILING)
        return tanh(self.word(self.light_dropout(joined)))

    def forward(self, vectors: Tensor, batch: SentenceBatch) -> ClassifierInputs:
        views = self.from_context(self.dropout(self.encoder(vectors, batch)))
        views += self.from_word(self.dropout(vectors))[batch.words]
        return ClassifierInputs(*views.split_with_sizes(self.widths, 1))

    def tags(self, views: ClassifierInputs) -> Tensor:
        return self._score(self.tag, views.tag)

    def lemmas(self, tag_view: Tensor, tags: Tensor) -> Tensor:
        return self._score(self.lemma, tag_view + self.tag_table[tags])

    def arcs(self, views: ClassifierInputs, batch: SentenceBatch) -> Iterator[Tensor]:
        """For each run, scores by sentence, dependent and head. The root is its own head."""
        sizes = [words.stop - words.start for _, words, _ in batch.runs()]
        keys = self._active(views.head)
        queries, by_distance = self._score(self.query, views.dependent).split_with_sizes(
            [keys.shape[1], 2 * REACH + 1], 1
        )
        parts = (tensor.split_with_sizes(sizes) for tensor in (queries, keys, by_distance))
        for (_, _, length), *blocks in zip(batch.runs(), *parts, strict=True):
            query, key, bias = (block.unflatten(0, (-1, length)) for block in blocks)
            places = torch.arange(length, device=query.device)
            distances = _distance(places - places[:, None]).expand(len(query), -1, -1)
            yield (query @ key.mT) * ARC_SCALE + bias.gather(2, distances)

    def relations(self, views: ClassifierInputs, offsets: Tensor) -> Tensor:
        """Scores of relations, given how far to the right each word's head is."""
        heads = torch.arange(len(offsets), device=offsets.device) + offsets
        pairs = views.relation_dependent + views.relation_head[heads]
        return self._score(self.relation, pairs + self.distance_table[_distance(offsets)])

    def splits(self, vectors: Tensor, windows: Tensor) -> Tensor:
        """Scores of the ways to cut the middle one of three tokens."""
        return self._score(self.split, self.window(self.dropout(vectors[windows].flatten(1))))

    def _score(self, layer: nn.Module, hidden: Tensor) -> Tensor:
        scores: Tensor = layer(self._active(hidden))
        return scores

    def _active(self, hidden: Tensor) -> Tensor:
        active: Tensor = self.light_dropout(functional.hardtanh(hidden, 0, CEILING))
        return active


def tanh(values: Tensor) -> Tensor:
    """As `torch.tanh`, in half the time."""
    return (values * 2).sigmoid_().mul(2).sub_(1)


def _distance(offsets: Tensor) -> Tensor:
    return offsets.clamp(-REACH, REACH) + REACH


def _table(rows: int, width: int) -> nn.Parameter:
    """Zeros, so that a row which training has hardly touched says nothing."""
    return nn.Parameter(torch.zeros(rows, width))
