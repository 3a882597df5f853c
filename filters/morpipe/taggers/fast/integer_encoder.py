"""The residual BiLSTM as it runs: on all first words at once, then on all second words..."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from operator import add

import numpy as np

from morpipe.taggers.fast.inventory import NetworkShape
from morpipe.taggers.fast.model_format import ModelWeights, lstm_tensor
from morpipe.taggers.fast.onnx_graphs import CONTRIBUTED, AnyArray, GraphNode, compiled
from morpipe.taggers.fast.quantized import in_steps, signed

STATE = signed(1)  # the scale of an LSTM's state, and of a word's vector
_GATES = 4


class IntegerEncoder:
    def __init__(self, shape: NetworkShape, weights: ModelWeights) -> None:
        self._layers = [_LstmLayer(weights, depth) for depth in range(shape.layers)]
        self._mean = compiled(_mean_graph, ["u1", "f4"] * 2)

    def first_gates(self, vectors: GraphNode) -> list[GraphNode]:
        """What a word gives the first layer's gates in each direction, wherever it stands."""
        return [gate for one in self._layers[0].directions for gate in one.from_word(vectors)]

    def __call__(
        self, gates: list[AnyArray], words: AnyArray, lengths: AnyArray, endings: AnyArray
    ) -> AnyArray:
        """The mean of the layers' states at each word, for sentences that come longest first.

        `words` are rows of `gates`, which are the `first_gates` of the distinct words.
        """
        times, sentences = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        stops = lengths.cumsum()[sentences]
        ahead, behind = stops - lengths[sentences] + times, stops - 1 - times  # as they are read
        spans = list(starmap(slice, pairwise([0, *np.bincount(times).cumsum().tolist()])))
        homes = np.empty((len(words), 2), np.int64)  # of a word's two states, in what a layer gives
        homes[ahead, 0], homes[behind, 1] = np.arange(2 * len(words)).reshape(2, -1)

        def states_of(layer: _LstmLayer, tables: list[AnyArray], *rows: AnyArray) -> AnyArray:
            steps = ([row[span] for row in rows] for span in spans)
            return layer.read(tables, steps, endings).take(homes, 0).reshape(len(words), -1)

        mean = states_of(self._layers[0], gates, words[ahead], words[behind])
        for depth, layer in enumerate(self._layers[1:], 1):
            states = states_of(layer, [mean], ahead, behind)
            [mean] = self._mean(mean, np.array(depth, "f4"), states, np.array(depth + 1, "f4"))
        return mean


class _LstmLayer:
    """Both directions step together. A quarter of all steps are first ones, which have no state."""

    def __init__(self, weights: ModelWeights, depth: int) -> None:
        self.directions = [_LstmDirection(weights, depth, back) for back in (False, True)]
        self._cells = weights["encoder.cells"][depth].astype(np.float32)
        tables = ["u1"] if depth else ["f4"] * 2 * _GATES
        self._tables = len(tables)
        self._start = compiled(self._graph, inputs := [*tables, "i8", "i8", "f4", "f4"])
        self._step = compiled(self._graph, [*inputs, "u1", "u1"])

    def _graph(self, *inputs: GraphNode) -> list[GraphNode]:
        tables, pairs = inputs[: self._tables], inputs[self._tables :]
        ahead, behind = self.directions
        forth = ahead.step(tables[:_GATES], *pairs[::2])
        return forth + behind.step(tables[-_GATES:], *pairs[1::2])

    def read(
        self, tables: list[AnyArray], steps: Iterator[list[AnyArray]], endings: AnyArray
    ) -> AnyArray:
        """All forward states, then all backward ones. Sentences drop out as they end.

        A step has the rows of `tables` that each direction reads.
        """
        cell, state, back_cell, back_state = self._start(
            *tables, *next(steps), *self._cells.take(endings, 1)
        )
        states, back_states = [state], [back_state]
        for ahead, behind in steps:
            n = len(ahead)
            cell, state, back_cell, back_state = self._step(
                *tables, ahead, behind, cell[:n], back_cell[:n], state[:n], back_state[:n]
            )
            states.append(state)
            back_states.append(back_state)
        return np.concatenate(states + back_states)


class _LstmDirection:
    def __init__(self, weights: ModelWeights, depth: int, back: bool) -> None:
        from_input, from_state, *biases = (
            weights[lstm_tensor(kind, depth, back)].astype(np.float32)
            for kind in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        self._depth, self._bias = depth, np.add(*biases)
        self._inputs = from_input.shape[1]
        if depth:  # the layer was trained on the sum of those below, and is given their mean
            self._steps, self._units = in_steps(np.hstack([depth * from_input, from_state]))
        else:
            self._steps, self._units = in_steps(from_state)
            self._from_word = in_steps(from_input)

    def from_word(self, vectors: GraphNode) -> list[GraphNode]:
        return _by_gate(vectors, *self._from_word, self._bias)

    def step(
        self,
        tables: Sequence[GraphNode],
        rows: GraphNode,
        cell: GraphNode,
        state: GraphNode | None = None,
    ) -> list[GraphNode]:
        """The next cell and state."""
        let_in, keep, new, let_out = self._gates([table.rows(rows) for table in tables], state)
        cell = GraphNode("Sigmoid", keep) * cell + GraphNode("Sigmoid", let_in) * GraphNode(
            "Tanh", new
        )
        return [cell, STATE.bytes_of(GraphNode("Sigmoid", let_out) * GraphNode("Tanh", cell))]

    def _gates(self, inputs: list[GraphNode], state: GraphNode | None) -> list[GraphNode]:
        if self._depth:
            steps = self._steps if state else self._steps[:, : self._inputs]
            both = GraphNode("Concat", *inputs, state, axis=1) if state else inputs[0]
            return _by_gate(both, steps, self._units, self._bias)
        if not state:
            return inputs  # which are gates already
        return list(map(add, inputs, _by_gate(state, self._steps, self._units, 0 * self._bias)))


def _by_gate(inputs: GraphNode, *factors: AnyArray) -> list[GraphNode]:
    """A product for each gate, since to cut one wide product in four would copy it."""
    parts = (np.split(array, _GATES) for array in factors)
    return [STATE.product(inputs, *gate) for gate in zip(*parts, strict=True)]


def _mean_graph(
    mean: GraphNode, so_far: GraphNode, states: GraphNode, in_all: GraphNode
) -> list[GraphNode]:
    """`(mean * so_far + states) / in_all`, in bytes."""
    zero = np.uint8(STATE.zero)
    operands = (mean, so_far, zero, states, 1.0, zero, in_all, zero)
    return [GraphNode("QLinearAdd", *operands, domain=CONTRIBUTED)]
