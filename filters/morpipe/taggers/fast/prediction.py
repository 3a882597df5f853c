"""A trained model put to use: tokens are cut into words, and words are analysed."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, compress, count
from operator import not_
from typing import NamedTuple, TypeVar

import numpy as np

from morpipe.taggers.fast.integer_network import IntegerNetwork, WordsInContext
from morpipe.taggers.fast.inventory import Inventory, numbered
from morpipe.taggers.fast.lemmatizer import Lemmatizer
from morpipe.taggers.fast.model_format import Weights
from morpipe.taggers.fast.onnx_graphs import Array
from morpipe.taggers.fast.onnx_runtime import CPU, Provider
from morpipe.taggers.fast.trees import best_heads
from morpipe.taggers.fast.word_rows import Key, RowFinder

T = TypeVar("T")

_CACHED_WORDS = 20_000
_BLOCK_WORDS = 1500  # so many go through the network at once: more would outgrow the CPU's cache
_EDITS_TRIED = 12
_RULED_OUT = -1e4


class Question(NamedTuple):
    """A sentence of at least one word, without its terminator."""

    forms: Sequence[str]
    keys: Sequence[Key]  # what the network is shown of each form
    ending: int


class _Block(NamedTuple):
    """What was found for some sentences, and what it takes to say how sure that is."""

    tags: Array
    lemmas: list[str]
    heads: Array  # counted from 0 in each sentence, where the root is its own head
    relations: Array
    tag_view: Array
    hints: Array
    arc_scores: list[Array]
    relation_scores: Array


class Answers(NamedTuple):
    """Of the words of all the sentences, end to end. A sentence's heads count from 1."""

    starts: list[int]  # where each question's words are
    ids: list[int]
    forms: list[str]
    tags: list[int]
    lemmas: list[str]
    heads: list[int]
    relations: list[int]
    blocks: list[_Block]


class Predictor:
    def __init__(
        self, inventory: Inventory, weights: Weights, provider: Provider = CPU, threads: int = 1
    ) -> None:
        self.inventory = inventory
        self._network = IntegerNetwork(inventory.shape, weights, provider)
        self._threads = threads
        self._rows_of = RowFinder(inventory)
        self._known_vectors: dict[Key, bytes] = {}
        self._upos = numbered(dict.fromkeys(upos for upos, _, _ in inventory.tags))
        self._upos_of_tags = np.array([self._upos[upos] for upos, _, _ in inventory.tags])
        self._cuts = lru_cache(_CACHED_WORDS)(self._possible_cuts)
        self._sure_cut = lru_cache(_CACHED_WORDS)(self._only_cut)
        self._lemmatizer = Lemmatizer(inventory)

    def split(self, sentences: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        """The words of each token of each sentence. The innermost lists must not be changed."""
        cuts = [list(map(self._sure_cut, tokens)) for tokens in sentences]
        doubts = [
            (tokens, cut, at)
            for tokens, cut in zip(sentences, cuts, strict=True)
            if not all(cut)
            for at in _empty_places(cut)
        ]
        if doubts:
            around = [
                tokens[n] if 0 <= n < len(tokens) else ""
                for tokens, _, at in doubts
                for n in (at - 1, at, at + 1)
            ]
            scores = self._network.splits(self._vectors(around)).tolist()
            for (tokens, cut, at), row in zip(doubts, scores, strict=True):
                choices = self._cuts(tokens[at])
                cut[at] = choices[max(choices, key=row.__getitem__)]
        return cuts

    def analyse(self, questions: Sequence[Question]) -> Answers:
        said, shown, endings = zip(*questions, strict=True)
        lengths = np.fromiter(map(len, said), int)
        order = np.argsort(-lengths, kind="stable")
        forms, keys = (
            list(chain.from_iterable(map(sentences.__getitem__, order.tolist())))
            for sentences in (said, shown)
        )
        lengths = lengths[order]
        starts = lengths.cumsum() - lengths
        blocks = self._blocks(forms, keys, lengths, np.array(endings)[order])

        places = np.arange(len(forms)) - starts.repeat(lengths)
        heads = np.concatenate([block.heads for block in blocks])
        is_dependent = heads != places  # relation 0 is `root`, for the root and no other word
        return Answers(
            starts[order.argsort()].tolist(),
            (places + 1).tolist(),
            forms,
            np.concatenate([block.tags for block in blocks]).tolist(),
            list(chain.from_iterable(block.lemmas for block in blocks)),
            ((heads + 1) * is_dependent).tolist(),
            (np.concatenate([block.relations for block in blocks]) * is_dependent).tolist(),
            blocks,
        )

    def confidences(self, answers: Answers, temperature: float) -> Array:
        """The probability of each word's UPOS: the sum over all the tags that have it."""
        sums = []
        for block in answers.blocks:
            chances = _softmax(self._tag_scores(block.tag_view, block.hints) / temperature)
            agrees = self._upos_of_tags == self._upos_of_tags[block.tags, None]
            sums.append((chances * agrees).sum(1))
        return np.concatenate(sums)

    def parse_confidences(self, answers: Answers, temperature: float) -> Array:
        """The probability of each word's head, times that of its relation to that head."""
        of_heads, of_relations = [], []
        for block in answers.blocks:
            heads = iter(
                np.split(block.heads, np.cumsum([a[..., 0].size for a in block.arc_scores]))
            )
            for scores in block.arc_scores:
                by_word = scores.reshape(-1, scores.shape[-1])
                of_heads.append(_chance_of(next(heads), by_word / temperature))
            of_relations.append(
                _chance_of(block.relations - 1, block.relation_scores / temperature)
            )
        is_root = np.array(answers.heads) == 0  # which has its relation by being the root
        return np.concatenate(of_heads) * np.where(is_root, 1, np.concatenate(of_relations))

    def _possible_cuts(self, token: str) -> dict[int, list[str]]:
        """The words that each rule would give, of the rules that may cut the token."""
        splits = self.inventory.splits
        return {rule: splits[rule].apply(token) for rule in self.inventory.splits_for(token)}

    def _only_cut(self, token: str) -> list[str]:
        """The token's words, or none if there is a choice."""
        first, *others = self._possible_cuts(token).values()
        return [] if others else first

    def _vectors(self, keys: Sequence[Key]) -> Array:
        known = self._known_vectors
        if len(known) > _CACHED_WORDS:
            known.clear()
        if new := list(set(keys).difference(known)):
            vectors = self._network.vectors(list(map(self._rows_of, new)))
            known.update(zip(new, map(bytes, vectors), strict=True))
        return np.frombuffer(b"".join(map(known.__getitem__, keys)), np.uint8).reshape(
            len(keys), -1
        )

    def _blocks(
        self, forms: list[str], keys: list[Key], lengths: Array, endings: Array
    ) -> list[_Block]:
        distinct = numbered(dict.fromkeys(keys))
        alone = self._network.alone(self._vectors(list(distinct)))
        rows = np.fromiter(map(distinct.__getitem__, keys), np.int64, len(keys))
        hints = np.array([-1 if isinstance(k, str) else self._upos.get(k[1], -1) for k in distinct])
        starts = np.append(0, lengths.cumsum())

        def block(first: int, last: int) -> _Block:
            words = slice(starts[first], starts[last])
            sentences = lengths[first:last], endings[first:last]
            views = self._network.in_context(alone, rows[words], *sentences)
            return self._decide(views, forms[words], hints[rows[words]], lengths[first:last])

        firsts = sorted(set(starts.searchsorted(range(0, len(keys), _BLOCK_WORDS), "right") - 1))
        lasts = [*firsts[1:], len(lengths)]
        if self._threads == 1:
            return list(map(block, firsts, lasts))
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(block, firsts, lasts))

    def _decide(
        self, views: WordsInContext, forms: list[str], hints: Array, lengths: Array
    ) -> _Block:
        tags = self._tag_scores(views.tag, hints).argmax(1)
        lemmas = self._lemmas(views.tag, forms, tags)
        arcs = list(self._network.arcs(views, lengths))
        heads = best_heads(arcs, lengths)
        starts = (lengths.cumsum() - lengths).repeat(lengths)
        scores = self._network.relations(views, starts + heads)[:, 1:]
        return _Block(tags, lemmas, heads, scores.argmax(1) + 1, views.tag, hints, arcs, scores)

    def _tag_scores(self, tag_view: Array, hints: Array) -> Array:
        scores = self._network.tags(tag_view)
        hinted = np.flatnonzero(hints >= 0)
        fits = self._upos_of_tags == hints[hinted, None]
        scores[hinted] = np.where(fits, scores[hinted], _RULED_OUT)
        return scores

    def _lemmas(self, tag_view: Array, forms: list[str], tags: Array) -> list[str]:
        numbers = tags.tolist()
        lemmas = list(map(self._lemmatizer.known, forms, numbers))
        if doubts := _empty_places(lemmas):
            scores = self._network.lemmas(tag_view[doubts], tags[doubts])
            edits = np.argsort(-scores, 1)[:, :_EDITS_TRIED]
            their_scores = np.take_along_axis(scores, edits, 1)
            for at, *best in zip(doubts, edits.tolist(), their_scores.tolist(), strict=True):
                lemmas[at] = self._lemmatizer.guess(forms[at], numbers[at], *best)
        return lemmas


def _empty_places(items: Sequence[object]) -> list[int]:
    return list(compress(count(), map(not_, items)))


def _softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: Array = powers / powers.sum(1, keepdims=True)
    return chances


def _chance_of(chosen: Array, scores: Array) -> Array:
    return _softmax(scores)[np.arange(len(chosen)), chosen]
