"""What the small network is shown at each step of training, and how wrong it is about it.

The sentences may be millions of words, so they are kept as arrays, and a step is drawn from
them without a loop over words.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import chain
from random import Random

import numpy as np
import torch
from more_itertools import chunked
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy

from morpipe.taggers.fast.inventory import ModelInventory, numbered
from morpipe.taggers.fast.training.encoding import NO_TARGET, EncodedSentence
from morpipe.taggers.fast.training.network import BatchSpellings, SentenceBatch, TaggerNetwork
from morpipe.taggers.fast.training.treebank import OPEN_CLASSES
from morpipe.taggers.fast.word_rows import RowFinder

IndexArray = NDArray[np.int64]

_RUN_WORDS = 300  # an LSTM is slow on fewer
_MOST_RUNS = 5
_HIDDEN_SHARE = 0.06
_HINTED_SHARE, _HINTED_IF_AMBIGUOUS, _HINTED_IF_HIDDEN = 0.005, 0.15, 0.15
_SWAPPED_SHARE = 0.02  # of the words of open classes
_FEATURE_DROPOUT = np.array([0.25, 0.03, 0.1, 0.2, 0.1, 0.1, 0.15, 0.2, 0.0])  # and the hint's
_COMMON = 1000  # a word seen so often is never new, so it needs its features dropped less


class _RaggedRows:
    """Rows of many lengths, end to end."""

    def __init__(self, rows: Sequence[Sequence[object]]) -> None:
        self.lengths = np.fromiter(map(len, rows), np.int64, len(rows))
        self._starts = self.lengths.cumsum() - self.lengths

    def places(self, rows: IndexArray) -> IndexArray:
        """Where the items of these rows are."""
        lengths = self.lengths[rows]
        shifts = self._starts[rows] - (lengths.cumsum() - lengths)
        places: IndexArray = np.arange(lengths.sum()) + shifts.repeat(lengths)
        return places


class TrainingCourse:
    """The training sentences. `noise` scales all that is hidden from the network."""

    def __init__(
        self, lessons: Sequence[EncodedSentence], inventory: ModelInventory, noise: float = 1.0
    ) -> None:
        self._noise = noise
        written = chain.from_iterable(chain(each.forms, each.tokens) for each in lessons)
        words = numbered(dict.fromkeys(chain([""], written)))  # word 0 is a hidden one
        self._sentences = _RaggedRows([each.forms for each in lessons])
        self._words = _array([words[form] for each in lessons for form in each.forms])
        self._answers = _array([n for each in lessons for row in each.answers for n in row], 4)
        self._endings = _array([each.ending for each in lessons])
        self._cut_rows = _RaggedRows([each.cuts for each in lessons])
        self._cuts = _array([n for each in lessons for n in _windows(each, words)], 4)

        features, pieces = zip(*map(RowFinder(inventory), words), strict=True)
        self._features = np.array(features)
        self._piece_rows = _RaggedRows(pieces)
        self._pieces = _array(list(chain.from_iterable(pieces)))
        counts = np.bincount(self._words, minlength=len(words))
        self._rarity = (_COMMON / counts.clip(1)).clip(0.2, 1)
        rows = numbered(inventory.features)
        self._hints = _array([rows.get(f"${upos}", 0) for upos, _, _ in inventory.tags])
        self._is_open = np.array([upos in OPEN_CLASSES for upos, _, _ in inventory.tags])
        self._hinted_share = _HINTED_SHARE + _HINTED_IF_AMBIGUOUS * self._ambiguity(counts)

        size = len(self._words)
        self.step_words = max(300, min(1200, size // 100), min(3500, size // 400))
        # Sentences of one length are too much alike to make a step.
        self._runs_per_step = min(max(2, self.step_words // _RUN_WORDS), _MOST_RUNS)

    def epoch(self, random: Random) -> list[IndexArray]:
        """Every sentence once, in steps, longest first. The steps are as many in each epoch."""
        lengths = self._sentences.lengths
        generator = np.random.default_rng(random.getrandbits(64))
        runs: list[IndexArray] = []
        for length in np.unique(lengths):
            alike = generator.permutation(np.flatnonzero(lengths == length))
            count = round(len(alike) * length * self._runs_per_step / self.step_words)
            runs += np.array_split(alike, min(max(count, 1), len(alike)))
        random.shuffle(runs)
        return [
            np.concatenate(sorted(step, key=lambda run: -lengths[run[0]]))
            for step in chunked(runs, self._runs_per_step)
        ]

    def loss(self, network: TaggerNetwork, sentences: IndexArray, random: Random) -> Tensor:
        def tensor(numbers: IndexArray) -> Tensor:
            return torch.from_numpy(numbers).to(network.vectors.device, non_blocking=True)

        generator = np.random.default_rng(random.getrandbits(64))
        places = self._sentences.places(sentences)
        cuts = self._cuts[self._cut_rows.places(sentences)]
        keys, answers = self._disguised(places, generator)
        keys = np.concatenate([keys, cuts[:, :3].ravel()])
        distinct, rows = np.unique(keys, return_inverse=True)
        vectors = network.embed(BatchSpellings(*map(tensor, self._spellings(distinct, generator))))
        words, windows = tensor(rows).split_with_sizes([len(places), 3 * len(cuts)])
        lengths = self._sentences.lengths[sentences].tolist()
        batch = SentenceBatch(words, lengths, tensor(self._endings[sentences]))
        taught_tags, tags, edits, offsets, relations = tensor(answers).unbind(1)

        views = network(vectors, batch)
        loss = _error(network.tags(views), taught_tags, 0.03)
        loss += _error(network.lemmas(views.tag, tags), edits) * 0.5
        loss += _error(network.relations(views, offsets), relations, 0.03)
        for (_, run, length), scores in zip(batch.runs(), network.arcs(views, batch), strict=True):
            heads = offsets[run].view(-1, length) + torch.arange(length, device=offsets.device)
            loss += _error(scores.flatten(0, 1), heads.flatten(), 0.02) * 1.5
        if len(cuts):
            loss += _error(network.splits(vectors, windows.view(-1, 3)), tensor(cuts[:, 3])) * 0.5
        return loss / self.step_words

    def _ambiguity(self, counts: IndexArray) -> NDArray[np.float64]:
        """Of each word, the share of its uses that are not in its commonest class."""
        classes = self._hints[self._answers[:, 0]]
        uses = (
            np.bincount(self._words[classes == c], minlength=len(counts)) for c in {*self._hints}
        )
        shares: NDArray[np.float64] = (counts - reduce(np.maximum, uses)) / counts.clip(1)
        return shares

    def _disguised(
        self, places: IndexArray, generator: np.random.Generator
    ) -> tuple[IndexArray, IndexArray]:
        """A key for each word (its number, plus its hint times the count of words), and answers.

        A few words are hidden, to teach the use of context. A few get a hint, above all those
        that have several classes. And a few are shown as a word of another class, so that the
        parser learns to believe a hint rather than the spelling.
        """
        words, answers = self._words[places], self._answers[places]
        hints = self._hints[answers[:, 0]]
        hiding, hinting, swapping = generator.random((3, len(places)))
        hidden = hiding < _HIDDEN_SHARE * self._noise
        hinted = hinting < np.where(hidden, _HINTED_IF_HIDDEN, self._hinted_share[words])
        others = np.flatnonzero(self._is_open[answers[:, 0]])
        if len(own := others[swapping[others] < _SWAPPED_SHARE]):
            others = generator.choice(others, len(own))
            differ = hints[own] != hints[others]
            own, others = own[differ], others[differ]
            words[own], hinted[own], answers[own, 1] = words[others], True, NO_TARGET
        keys: IndexArray = words * ~hidden + hints * hinted * len(self._features)
        taught = answers[:, :1].copy()
        taught[own] = NO_TARGET  # the other word's spelling says nothing of this one's features
        return keys, np.hstack([taught, answers])

    def _spellings(self, keys: IndexArray, generator: np.random.Generator) -> list[IndexArray]:
        """As `BatchSpellings`, less some features, as they are missing from words never seen."""
        hints, words = np.divmod(keys, len(self._features))
        features = self._features[words]
        features[:, -1] = hints
        rates = _FEATURE_DROPOUT * self._rarity[words, None]
        features *= generator.random(features.shape) >= rates
        counts = self._piece_rows.lengths[words]
        return [features, self._pieces[self._piece_rows.places(words)], counts.cumsum() - counts]


def _windows(lesson: EncodedSentence, words: dict[str, int]) -> list[int]:
    """For each doubtful token: the token before it, itself, the one after it, and its split."""
    around = ["", *lesson.tokens, ""] if lesson.cuts else []
    return [
        n
        for at, split in lesson.cuts
        for n in (*map(words.__getitem__, around[at : at + 3]), split)
    ]


def _array(numbers: list[int], columns: int = 0) -> IndexArray:
    array = np.array(numbers, np.int64)
    return array.reshape(-1, columns) if columns else array


def _error(scores: Tensor, answers: Tensor, smoothing: float = 0.0) -> Tensor:
    return cross_entropy(scores, answers, reduction="sum", label_smoothing=smoothing)
