"""What the network is shown at each step of training, and how wrong it is about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple

import torch
from more_itertools import chunked, divide
from torch import Tensor
from torch.nn.functional import cross_entropy

from morpipe.taggers.fast.inventory import Inventory, numbered
from morpipe.taggers.fast.training.lemma_rules import edit_between
from morpipe.taggers.fast.training.network import Batch, Network
from morpipe.taggers.fast.training.split_rules import SplitTable
from morpipe.taggers.fast.training.treebank import Example, tag_of
from morpipe.taggers.fast.words import Key, Speller, Spellings, integers

_NO_TARGET = -100
_RUN_WORDS = 300  # an LSTM is slow on fewer
_HIDDEN_SHARE = 0.06
_HINTED_SHARE = 0.01
_FEATURE_DROPOUT = (0.25, 0.03, 0.1, 0.2, 0.1, 0.1, 0.15, 0.2, 0.0)  # as `spelling.features`


class Lesson(NamedTuple):
    """One sentence, with its answers as numbers."""

    forms: list[str]
    ending: int
    answers: list[tuple[int, int, int, int]]  # tag, edit, offset of the head, relation
    cuts: list[tuple[tuple[str, str, str], int]]  # a token amid its neighbours, and its split


class Course:
    """The training sentences."""

    def __init__(
        self, examples: Sequence[Example], inventory: Inventory, table: SplitTable
    ) -> None:
        self._speller = Speller(inventory)
        self._upos = [tag[0] for tag in inventory.tags]
        self._by_length: dict[int, list[Lesson]] = defaultdict(list)
        for lesson in _lessons(examples, inventory, table):
            self._by_length[len(lesson.forms)].append(lesson)
        self.words = sum(len(example.words) for example in examples)
        self.step_words = min(1200, max(300, self.words // 100))
        # Sentences of one length are too much alike to make a step.
        self._runs_per_step = max(2, self.step_words // _RUN_WORDS)

    def epoch(self, random: Random) -> list[list[Lesson]]:
        """Every sentence once, in steps. Their number is the same in each epoch."""
        runs: list[list[Lesson]] = []
        for length, lessons in self._by_length.items():
            count = round(len(lessons) * length * self._runs_per_step / self.step_words)
            shuffled = random.sample(lessons, len(lessons))
            runs += map(list, divide(min(max(count, 1), len(lessons)), shuffled))
        random.shuffle(runs)
        return [
            sorted(chain(*step), key=lambda lesson: -len(lesson.forms))
            for step in chunked(runs, self._runs_per_step)
        ]

    def loss(self, network: Network, lessons: list[Lesson], random: Random) -> Tensor:
        device = network.vectors.device
        keys = [key for lesson in lessons for key in self._disguised(lesson, random)]
        cuts = [cut for lesson in lessons for cut in lesson.cuts]
        neighbours = [token for window, _ in cuts for token in window]
        rows = numbered(dict.fromkeys([*keys, *neighbours]))
        vectors = network.embed(_thinned(self._speller(rows, device)))
        batch = Batch(
            integers(map(rows.__getitem__, keys), device),
            [len(lesson.forms) for lesson in lessons],
            integers((lesson.ending for lesson in lessons), device),
        )
        answers = integers((n for each in lessons for row in each.answers for n in row), device)
        tags, edits, offsets, relations = answers.view(-1, 4).unbind(1)

        views = network(vectors, batch)
        loss = _error(network.tags(views), tags, 0.03)
        loss += _error(network.lemmas(views.tag, tags), edits) * 0.5
        loss += _error(network.relations(views, offsets), relations, 0.03)
        for (_, words, length), scores in zip(
            batch.runs(), network.arcs(views, batch), strict=True
        ):
            heads = offsets[words].view(-1, length) + torch.arange(length, device=device)
            loss += _error(scores.flatten(0, 1), heads.flatten(), 0.02) * 1.5
        if cuts:
            windows = integers(map(rows.__getitem__, neighbours), device).view(-1, 3)
            splits = integers((split for _, split in cuts), device)
            loss += _error(network.splits(vectors, windows), splits) * 0.5
        return loss / self.step_words

    def _disguised(self, lesson: Lesson, random: Random) -> Iterator[Key]:
        """Hide a few words, to teach the use of context, and give a few away, to teach hints."""
        for form, answer in zip(lesson.forms, lesson.answers, strict=True):
            chance = random.random()
            shown = "" if chance < _HIDDEN_SHARE else form
            hinted = abs(chance - _HIDDEN_SHARE) < _HINTED_SHARE
            yield (shown, self._upos[answer[0]]) if hinted else shown


def _lessons(
    examples: Sequence[Example], inventory: Inventory, table: SplitTable
) -> Iterator[Lesson]:
    tags, edits = numbered(inventory.tags), numbered(inventory.edits)
    relations, splits = numbered(inventory.relations), numbered(inventory.splits)

    @cache
    def edit(form: str, lemma: str | None) -> int:
        return edits.get(edit_between(form, lemma), _NO_TARGET) if lemma else 0

    @cache
    def is_doubtful(token: str) -> bool:
        choices = table.familiar.get(token, [])
        return len(choices) > 1 or any(rule.fits(token) for rule in table.productive)

    for example in examples:
        answers = [
            (
                tags[tag_of(word)],
                edit(word["form"], word.get("lemma")),
                word["head"] and word["head"] - word["id"],
                relations[word["deprel"]],
            )
            for word in example.words
        ]
        around = ["", *(token.form for token in example.tokens), ""]
        cuts = [
            ((around[at], token.form, around[at + 2]), splits[table.rules[token.folded]])
            for at, token in enumerate(example.tokens)
            if is_doubtful(token.folded[0])
        ]
        yield Lesson([word["form"] for word in example.words], example.ending, answers, cuts)


def _thinned(spellings: Spellings) -> Spellings:
    """Forget some features, as they are missing from words that training never saw."""
    features = spellings.features
    rates = torch.tensor(_FEATURE_DROPOUT)
    kept = (torch.rand(features.shape) >= rates).to(features.device)
    return spellings._replace(features=features * kept)


def _error(scores: Tensor, answers: Tensor, smoothing: float = 0.0) -> Tensor:
    return cross_entropy(scores, answers, reduction="sum", label_smoothing=smoothing)
