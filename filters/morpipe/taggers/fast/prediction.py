"""A trained model put to use: tokens are cut into words, and words are analysed.

Sentences lie end to end in one list, with their lengths beside it, so that few steps are taken
in Python for each.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, count, pairwise
from operator import not_
from typing import NamedTuple

import numpy as np

from morpipe.taggers.fast.best_trees import best_heads, best_relations
from morpipe.taggers.fast.integer_network import IntegerNetwork, WordsAlone, WordsInContext
from morpipe.taggers.fast.inventory import ModelInventory, numbered
from morpipe.taggers.fast.lemmatizer import Lemmatizer
from morpipe.taggers.fast.model_format import ModelWeights
from morpipe.taggers.fast.onnx_graphs import AnyArray
from morpipe.taggers.fast.word_rows import RowFinder, WordKey

_CACHED_WORDS = 12_000
_BLOCK_WORDS = 2000  # so many go through the network at once: more would outgrow the CPU's cache
_DISTINCT_WORDS = 1500  # for about so many, all that depends on the word alone is held at once
_NEW_WORDS = 500  # so many get their vectors at once
_RULED_OUT = -1e4


class SentenceToTag(NamedTuple):
    """A sentence of at least one word, without its terminator."""

    forms: Sequence[str]
    keys: Sequence[WordKey]  # what the network is shown of each form
    ending: int


class _ScoredBlock(NamedTuple):
    """What was found for some sentences of like length, and the scores that it rests on."""

    places: AnyArray  # of its words among all
    tags: AnyArray
    heads: AnyArray  # counted from 0 in each sentence, where the root is its own head
    relations: AnyArray  # counted from the first that is not `root`
    tag_view: AnyArray
    hints: AnyArray
    arc_scores: list[AnyArray]
    relation_scores: AnyArray


class WordPredictions(NamedTuple):
    """Of the words of all the sentences, end to end. A sentence's heads count from 1."""

    starts: list[int]  # where each sentence's words are
    ids: list[int]
    forms: list[str]
    tags: list[int]
    lemmas: list[str]
    heads: list[int]
    relations: list[int]
    blocks: list[_ScoredBlock]  # only for confidences


class TagPredictor:
    def __init__(
        self,
        inventory: ModelInventory,
        weights: ModelWeights,
        threads: int = 1,
        recut: Callable[[str, list[str]], list[str]] | None = None,
    ) -> None:
        self.inventory, self.corrected = inventory, frozenset(inventory.corrected)
        self._network = IntegerNetwork(inventory.shape, weights)
        self._threads, self._recut = threads, recut
        self._rows_of = RowFinder(inventory)
        self._known_vectors: dict[WordKey, bytes] = {}
        self._upos = numbered(dict.fromkeys(upos for upos, _, _ in inventory.tags))
        self._upos_of_tags = np.array([self._upos[upos] for upos, _, _ in inventory.tags])
        self._choices = lru_cache(_CACHED_WORDS)(self._possible_cuts)
        self._sure_cut = lru_cache(_CACHED_WORDS)(self._only_cut)
        self._lemmatizer = Lemmatizer(inventory)

    def split(self, sentences: Sequence[Sequence[str]]) -> list[list[list[str]]]:
        """The words of each token of each sentence."""
        lengths = lengths_of(sentences)
        cuts = self.cut(list(chain.from_iterable(sentences)), lengths)
        return [cuts[start:stop] for start, stop in pairwise([0, *lengths.cumsum()])]

    def analyse(self, questions: Sequence[SentenceToTag]) -> WordPredictions:
        said, shown, endings = zip(*questions, strict=True)
        forms, keys = list(chain.from_iterable(said)), list(chain.from_iterable(shown))
        return self.answer(forms, keys, lengths_of(said), np.array(endings), keeps_scores=True)

    def cut(self, tokens: list[str], lengths: AnyArray) -> list[list[str]]:
        """The words of each token. These lists are kept for next time, and must not be changed."""
        cuts = list(map(self._sure_cut, tokens))
        if doubts := _empty_places(cuts):
            edges = {0, *lengths.cumsum().tolist()}
            windows: list[WordKey] = []
            for at in doubts:  # each with its neighbours in its own sentence
                before = "" if at in edges else tokens[at - 1]
                windows += before, tokens[at], "" if at + 1 in edges else tokens[at + 1]
            scores = self._network.splits(self._vectors(windows))
            for at, row in zip(doubts, scores, strict=True):
                choices = self._choices(tokens[at])
                cuts[at] = choices[max(choices, key=row.item)]
        return cuts

    def answer(
        self,
        forms: list[str],
        keys: list[WordKey],
        lengths: AnyArray,
        endings: AnyArray,
        *,
        keeps_scores: bool,
    ) -> WordPredictions:
        tags, heads, relations = np.empty((3, len(forms)), np.int64)
        spellings, lemmas, kept = np.fromiter(forms, object), np.empty(len(forms), object), []
        for block in self._blocks(keys, lengths, endings):
            own = block.places
            tags[own], heads[own], relations[own] = block.tags, block.heads, block.relations
            lemmas[own] = self._lemmas(block, spellings[own].tolist())
            if keeps_scores:
                kept.append(block)
        places = places_within(lengths)
        is_dependent = heads != places  # relation 0 is `root`, for the root and no other word
        return WordPredictions(
            (lengths.cumsum() - lengths).tolist(),
            (places + 1).tolist(),
            forms,
            tags.tolist(),
            lemmas.tolist(),
            ((heads + 1) * is_dependent).tolist(),
            ((relations + 1) * is_dependent).tolist(),
            kept,
        )

    def confidences(self, answers: WordPredictions, temperature: float) -> AnyArray:
        """The probability of each word's UPOS: the sum over all the tags that have it."""

        def chances(block: _ScoredBlock) -> AnyArray:
            of_tags = _softmax(self._tag_scores(block.tag_view, block.hints) / temperature)
            sums: AnyArray = (
                of_tags * (self._upos_of_tags == self._upos_of_tags[block.tags, None])
            ).sum(1)
            return sums

        return _in_order(answers.blocks, map(chances, answers.blocks))

    def parse_confidences(self, answers: WordPredictions, temperature: float) -> AnyArray:
        """The probability of each word's head, times that of its relation to that head."""

        def chances(block: _ScoredBlock) -> AnyArray:
            runs = [scores.reshape(-1, scores.shape[-1]) for scores in block.arc_scores]
            heads = np.split(block.heads, lengths_of(runs).cumsum()[:-1])
            of_heads = [_chance_of(*run, temperature) for run in zip(heads, runs, strict=True)]
            of_relations = _chance_of(block.relations, block.relation_scores, temperature)
            both: AnyArray = np.concatenate(of_heads) * np.where(
                is_root[block.places], 1, of_relations
            )
            return both

        is_root = np.array(answers.heads) == 0  # which has its relation by being the root
        return _in_order(answers.blocks, map(chances, answers.blocks))

    def _possible_cuts(self, token: str) -> dict[int, list[str]]:
        """The words that each rule would give, of the rules that may cut the token."""
        splits = self.inventory.splits
        cuts = {rule: splits[rule].apply(token) for rule in self.inventory.splits_for(token)}
        if not self._recut or token in self.corrected:
            return cuts
        return {rule: self._recut(token, cut) for rule, cut in cuts.items()}

    def _only_cut(self, token: str) -> list[str]:
        """The token's words, or none if there is a choice."""
        first, *others = self._possible_cuts(token).values()
        return first if all(cut == first for cut in others) else []

    def _vectors(self, keys: Sequence[WordKey]) -> AnyArray:
        known = self._known_vectors
        if len(known) > _CACHED_WORDS:
            known.clear()
        new = list(set(keys).difference(known))
        for start in range(0, len(new), _NEW_WORDS):
            some = new[start : start + _NEW_WORDS]
            vectors = self._network.vectors(list(map(self._rows_of, some)))
            known.update(zip(some, map(bytes, vectors), strict=True))
        joined = b"".join(map(known.__getitem__, keys))
        return np.frombuffer(joined, np.uint8).reshape(len(keys), -1)

    def _blocks(
        self, keys: list[WordKey], lengths: AnyArray, endings: AnyArray
    ) -> Iterator[_ScoredBlock]:
        distinct = numbered(dict.fromkeys(keys))
        vectors = self._vectors(list(distinct))
        rows = np.fromiter(map(distinct.__getitem__, keys), np.int64, len(keys))
        hints = np.array([-1 if isinstance(k, str) else self._upos.get(k[1], -1) for k in distinct])
        starts = lengths.cumsum() - lengths

        def block(alone: WordsAlone, row_in_alone: AnyArray, sentences: AnyArray) -> _ScoredBlock:
            own = lengths[sentences]
            places = _places_of(starts[sentences], own)
            words = rows[places]
            views = self._network.in_context(alone, row_in_alone[words], own, endings[sentences])
            return self._block(places, views, hints[words], own)

        def blocks(part: AnyArray) -> Iterator[_ScoredBlock]:
            is_used = np.zeros(len(distinct), bool)
            is_used[rows[_places_of(starts[part], lengths[part])]] = True
            work = partial(block, self._network.alone(vectors[is_used]), is_used.cumsum() - 1)
            return self._map(work, _cut_up(part, lengths, lengths[part].sum() // _BLOCK_WORDS))

        longest_first = np.argsort(-lengths, kind="stable")
        for part in _cut_up(longest_first, lengths, len(distinct) // _DISTINCT_WORDS):
            yield from blocks(part)

    def _map(
        self, work: Callable[[AnyArray], _ScoredBlock], groups: list[AnyArray]
    ) -> Iterator[_ScoredBlock]:
        if self._threads == 1:
            yield from map(work, groups)
            return
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        with ThreadPoolExecutor(self._threads) as pool:
            yield from pool.map(work, groups)

    def _block(
        self, places: AnyArray, views: WordsInContext, hints: AnyArray, lengths: AnyArray
    ) -> _ScoredBlock:
        tags = self._tag_scores(views.tag, hints).argmax(1)
        arcs = list(self._network.arcs(views, lengths))
        heads = best_heads(arcs, lengths)
        starts = (lengths.cumsum() - lengths).repeat(lengths)
        scores = self._network.relations(views, starts + heads)[:, 1:]
        relations = best_relations(scores, starts + heads, self.inventory.relations[1:])
        return _ScoredBlock(places, tags, heads, relations, views.tag, hints, arcs, scores)

    def _tag_scores(self, tag_view: AnyArray, hints: AnyArray) -> AnyArray:
        scores = self._network.tags(tag_view)
        hinted = np.flatnonzero(hints >= 0)
        fits = self._upos_of_tags == hints[hinted, None]
        scores[hinted] = np.where(fits, scores[hinted], _RULED_OUT)
        return scores

    def _lemmas(self, block: _ScoredBlock, forms: list[str]) -> AnyArray:
        lemmas = list(map(self._lemmatizer.known, forms, tags := block.tags.tolist()))
        if doubts := _empty_places(lemmas):
            scores = self._network.lemmas(block.tag_view[doubts], block.tags[doubts])
            for at, row in zip(doubts, scores, strict=True):
                lemmas[at] = self._lemmatizer.guess(forms[at], tags[at], row)
        return np.fromiter(lemmas, object, len(lemmas))


def lengths_of(sequences: Sequence[Sequence[object] | AnyArray]) -> AnyArray:
    return np.fromiter(map(len, sequences), np.int64, len(sequences))


def places_within(lengths: AnyArray) -> AnyArray:
    """`[0, 1, 2, 0, 1]` for the lengths 3 and 2."""
    places: AnyArray = np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)
    return places


def _places_of(starts: AnyArray, lengths: AnyArray) -> AnyArray:
    """Of the words of these sentences, among all."""
    places: AnyArray = starts.repeat(lengths) + places_within(lengths)
    return places


def _cut_up(sentences: AnyArray, lengths: AnyArray, cuts: int) -> list[AnyArray]:
    """Runs of the sentences, with about as many words in each."""
    stops = lengths[sentences].cumsum()
    return np.split(sentences, np.flatnonzero(np.diff((stops - 1) * (cuts + 1) // stops[-1])) + 1)


def _in_order(blocks: list[_ScoredBlock], values: Iterable[AnyArray]) -> AnyArray:
    """A value for each word of each block, in the order in which the words were given."""
    joined = np.concatenate(list(values))
    ordered = np.empty_like(joined)
    ordered[np.concatenate([block.places for block in blocks])] = joined
    return ordered


def _empty_places(items: Sequence[object]) -> list[int]:
    return list(compress(count(), map(not_, items)))


def _softmax(scores: AnyArray) -> AnyArray:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: AnyArray = powers / powers.sum(1, keepdims=True)
    return chances


def _chance_of(chosen: AnyArray, scores: AnyArray, temperature: float) -> AnyArray:
    return _softmax(scores / temperature)[np.arange(len(chosen)), chosen]
