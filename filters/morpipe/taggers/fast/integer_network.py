"""The network as it runs. It computes what `training/network.py` does, in small integers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from morpipe.taggers.fast.integer_encoder import STATE, IntegerEncoder
from morpipe.taggers.fast.inventory import NetworkShape
from morpipe.taggers.fast.model_format import ARC_SCALE, CEILING, REACH, VECTOR_UNIT, ModelWeights
from morpipe.taggers.fast.onnx_graphs import AnyArray, CompiledGraph, GraphNode, compiled
from morpipe.taggers.fast.quantized import ByteScale, signed, unsigned
from morpipe.taggers.fast.word_rows import WordRows

_SPELLING = signed(CEILING)
_HIDDEN = unsigned(CEILING)  # going to bytes also cuts off at 0 and the ceiling, as training does
_VIEWS = 5  # of a word: for its tag, and as dependent and as head, of an arc and of a relation
_GRID = 256  # sums of whole numbers are exact, so queries are rounded to multiples of 1 / _GRID


class WordsAlone(NamedTuple):
    """All that depends on one word alone, in a row for each distinct word."""

    gates: list[AnyArray]
    views: list[AnyArray]


class WordsInContext(NamedTuple):
    """What each classifier needs of each word of some sentences, which lie end to end."""

    tag: AnyArray
    queries: AnyArray
    by_distance: AnyArray
    keys: AnyArray
    relation_dependent: AnyArray
    relation_head: AnyArray


class IntegerNetwork:
    def __init__(self, shape: NetworkShape, weights: ModelWeights) -> None:
        self._shape, self._encoder = shape, IntegerEncoder(shape, weights)
        self._weights = {name: it for name, it in weights.items() if not name.startswith("encoder")}
        self._vectors = compiled(self._vector_graph, ["f4"])
        self._alone = compiled(self._alone_graph, ["u1"])
        self._views = compiled(self._view_graph, ["u1", "i8", *["f4"] * _VIEWS])
        self._tags = self._classifier("tag")
        self._relations = self._classifier("relation")
        self._distance_table = weights["distance_table"].astype(np.float32)

    def vectors(self, words: Sequence[WordRows]) -> AnyArray:
        """A vector of bytes for each word."""
        features, pieces = zip(*words, strict=True)
        summed = self._weights["feature_table"][np.array(features)].astype(np.float32).sum(1)
        counts = np.array(list(map(len, pieces)))
        rows = self._weights["vectors"][list(chain.from_iterable(pieces))]
        means = np.zeros((len(words), rows.shape[1]), np.float32)
        for place in range(counts.max()):
            longer = np.flatnonzero(counts > place)
            means[longer] += rows[(counts.cumsum() - counts)[longer] + place]
        means /= (VECTOR_UNIT * counts.clip(min=1)).astype(np.float32)[:, None]
        return self._vectors(np.hstack([summed, means]))[0]

    def alone(self, vectors: AnyArray) -> WordsAlone:
        tables = self._alone(vectors)
        return WordsAlone(tables[_VIEWS:], tables[:_VIEWS])

    def in_context(
        self, alone: WordsAlone, words: AnyArray, lengths: AnyArray, endings: AnyArray
    ) -> WordsInContext:
        """`words` are rows of `alone`, and the sentences come longest first."""
        states = self._encoder(alone.gates, words, lengths, endings)
        return WordsInContext(*self._views(states, words, *alone.views))

    def tags(self, tag_view: AnyArray) -> AnyArray:
        return self._tags(tag_view)[0]

    def lemmas(self, tag_view: AnyArray, tags: AnyArray) -> AnyArray:
        return self._lemmas(tag_view + self._weights["tag_table"][tags].astype(np.float32))[0]

    def arcs(self, views: WordsInContext, lengths: AnyArray) -> Iterator[AnyArray]:
        """For each run of sentences of one length, scores by sentence, dependent and head.

        The root is its own head.
        """
        queries, keys = np.rint(views.queries * _GRID).astype(float), views.keys.astype(float)
        start = 0
        for length, count in Counter(lengths.tolist()).items():
            run, places = slice(start, start := start + length * count), np.arange(length)
            query, key, bias = (
                part[run].reshape(count, length, -1) for part in (queries, keys, views.by_distance)
            )
            products = query @ key.swapaxes(1, 2) * (ARC_SCALE * _HIDDEN.unit / _GRID)
            products += bias[:, places[:, None], _distance(places - places[:, None])]
            yield products.astype(np.float32)

    def relations(self, views: WordsInContext, heads: AnyArray) -> AnyArray:
        """Scores of relations, given the place of each word's head among all the words."""
        hidden = views.relation_head.take(heads, 0)
        hidden += views.relation_dependent
        hidden += self._distance_table.take(_distance(heads - np.arange(len(heads))), 0)
        return self._relations(hidden)[0]

    def splits(self, vectors: AnyArray) -> AnyArray:
        """Scores of the ways to cut the middle one of every three tokens."""
        return self._splits(vectors.reshape(-1, 3 * self._shape.word))[0]

    @cached_property
    def _lemmas(self) -> CompiledGraph:
        return self._classifier("lemma")

    @cached_property
    def _splits(self) -> CompiledGraph:
        def graph(window: GraphNode) -> list[GraphNode]:
            return [self._scores("split", self._linear("window", STATE, window))]

        return compiled(graph, ["u1"])

    def _vector_graph(self, spellings: GraphNode) -> list[GraphNode]:
        vectors = self._linear("word", _SPELLING, _SPELLING.bytes_of(spellings))
        return [STATE.bytes_of(GraphNode("Tanh", vectors))]

    def _alone_graph(self, vectors: GraphNode) -> list[GraphNode]:
        return self._by_view("from_word", STATE, vectors) + self._encoder.first_gates(vectors)

    def _view_graph(
        self, states: GraphNode, words: GraphNode, *alone: GraphNode
    ) -> list[GraphNode]:
        in_context = self._by_view("from_context", signed(self._shape.layers), states)
        tag, dependent, head, *for_relation = (
            view + table.rows(words) for view, table in zip(in_context, alone, strict=True)
        )
        queries = self._scores("query", dependent).columns([self._shape.arc, 2 * REACH + 1])
        return [tag, *queries, _HIDDEN.bytes_of(head), *for_relation]

    def _by_view(self, name: str, scale: ByteScale, inputs: GraphNode) -> list[GraphNode]:
        """A product for each view, since to cut one wide product would copy it."""
        hidden, arc = self._shape.hidden, self._shape.arc
        cuts = list(accumulate([hidden, arc, arc, hidden]))
        parts = (np.split(self._weights[f"{name}.{kind}"], cuts) for kind in ("weight", "bias"))
        return [scale.linear(inputs, *view) for view in zip(*parts, strict=True)]

    def _classifier(self, name: str) -> CompiledGraph:
        return compiled(lambda hidden: [self._scores(name, hidden)], ["f4"])

    def _scores(self, name: str, hidden: GraphNode) -> GraphNode:
        return self._linear(name, _HIDDEN, _HIDDEN.bytes_of(hidden))

    def _linear(self, name: str, scale: ByteScale, inputs: GraphNode) -> GraphNode:
        return scale.linear(inputs, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])


def _distance(offsets: AnyArray) -> AnyArray:
    return np.minimum(np.maximum(offsets, -REACH), REACH) + REACH
