"""The residual BiLSTM as it runs: on all first words at once, then on all second words..."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise, starmap

import numpy as np

from morpipe.taggers.fast.inventory import Shape
from morpipe.taggers.fast.model_format import Weights, lstm_tensor
from morpipe.taggers.fast.onnx_graphs import CONTRIBUTED, Array, Symbol, compiled
from morpipe.taggers.fast.onnx_runtime import Provider
from morpipe.taggers.fast.quantized import signed

STATE = signed(1)  # the scale of an LSTM's state, and of a word's vector
_DIRECTIONS = (False, True)  # whether it reads backwards


class IntegerEncoder:
    def __init__(self, shape: Shape, weights: Weights, provider: Provider) -> None:
        self._weights, self._width = weights, shape.state
        self._cells = weights["encoder.cells"].astype(np.float32)
        self._steps = [
            compiled(
                partial(self._step, depth), ["u1" if depth else "f4", "u1", "f4"] * 2, provider
            )
            for depth in range(shape.layers)
        ]
        self._mean = compiled(_mean_graph, ["u1", "f4"] * 2, provider)

    def first_gates(self, vectors: Symbol) -> list[Symbol]:
        """What a word gives the first layer's gates in each direction, wherever it stands."""
        return [
            STATE.linear(
                vectors, self._tensor("weight_ih", 0, back), self._tensor("bias_ih", 0, back)
            )
            for back in _DIRECTIONS
        ]

    def __call__(self, gates: list[Array], words: Array, lengths: Array, endings: Array) -> Array:
        """The mean of the layers' states at each word, for sentences that come longest first.

        `words` are rows of `gates`, which are the `first_gates` of the distinct words.
        """
        times, sentences = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        stops = lengths.cumsum()[sentences]
        ahead, behind = stops - lengths[sentences] + times, stops - 1 - times  # as they are read
        # The forward state of each word, then its backward one, among those that `_read` gives.
        homes = np.empty((len(words), 2), np.int64)
        homes[ahead, 0], homes[behind, 1] = np.arange(2 * len(words)).reshape(2, -1)
        spans = list(starmap(slice, pairwise([0, *np.bincount(times).cumsum().tolist()])))

        def layer(depth: int, sources: Sequence[Array], rows: Sequence[Array]) -> Array:
            inputs = ([sources[n].take(rows[n][span], 0) for n in (0, 1)] for span in spans)
            return self._read(depth, inputs, endings).take(homes, 0).reshape(len(words), -1)

        mean = layer(0, gates, (words[ahead], words[behind]))
        for depth in range(1, len(self._steps)):
            states = layer(depth, (mean, mean), (ahead, behind))
            [mean] = self._mean(mean, np.array(depth, "f4"), states, np.array(depth + 1, "f4"))
        return mean

    def _read(self, depth: int, inputs: Iterable[list[Array]], endings: Array) -> Array:
        """All forward states, then all backward ones. Sentences drop out as they end."""
        cell, back_cell = self._cells[depth].take(endings, 1)
        # The first layer adds the product of its states, so one row of zeros does for all.
        state = back_state = np.full((len(cell) if depth else 1, self._width), STATE.zero, np.uint8)
        states, back_states = [], []
        for ahead, behind in inputs:
            n = len(ahead)
            state, cell, back_state, back_cell = self._steps[depth](
                ahead, state[:n], cell[:n], behind, back_state[:n], back_cell[:n]
            )
            states.append(state)
            back_states.append(back_state)
        return np.concatenate(states + back_states)

    def _step(self, depth: int, *given: Symbol) -> list[Symbol]:
        """From the inputs, state and cell of each direction to their next state and cell."""
        return [*self._advance(depth, False, *given[:3]), *self._advance(depth, True, *given[3:])]

    def _advance(
        self, depth: int, back: bool, inputs: Symbol, state: Symbol, cell: Symbol
    ) -> tuple[Symbol, Symbol]:
        weight, bias = (self._tensor(kind, depth, back) for kind in ("weight_hh", "bias_hh"))
        if depth:  # the layer was trained on the sum of those below, and is given their mean
            weight = np.hstack([depth * self._tensor("weight_ih", depth, back), weight])
            bias += self._tensor("bias_ih", depth, back)
            both = Symbol("Concat", inputs, state, axis=1)
            gates = list(map(partial(STATE.linear, both), np.split(weight, 4), np.split(bias, 4)))
        else:
            gates = (inputs + STATE.linear(state, weight, bias)).columns([self._width] * 4)
        let_in, keep, new, let_out = gates
        cell = Symbol("Sigmoid", keep) * cell + Symbol("Sigmoid", let_in) * Symbol("Tanh", new)
        return STATE.bytes_of(Symbol("Sigmoid", let_out) * Symbol("Tanh", cell)), cell

    def _tensor(self, kind: str, depth: int, back: bool) -> Array:
        return self._weights[lstm_tensor(kind, depth, back)].astype(np.float32)


def _mean_graph(mean: Symbol, so_far: Symbol, states: Symbol, in_all: Symbol) -> list[Symbol]:
    """`(mean * so_far + states) / in_all`, in bytes."""
    zero = np.uint8(STATE.zero)
    operands = (mean, so_far, zero, states, 1.0, zero, in_all, zero)
    return [Symbol("QLinearAdd", *operands, domain=CONTRIBUTED)]
