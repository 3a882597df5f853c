"""The residual BiLSTM as it runs: on all first words at once, then on all second words..."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise, starmap

import numpy as np

from morpipe.taggers.fast.inventory import Shape
from morpipe.taggers.fast.model_format import Weights, lstm_tensor
from morpipe.taggers.fast.onnx_graphs import Array, Compiled, Symbol, compiled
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
        orders = (stops - lengths[sentences] + times, stops - 1 - times)  # in which words are read
        returns = [order.argsort() for order in orders]
        spans = list(starmap(slice, pairwise([0, *np.bincount(times).cumsum().tolist()])))
        total = np.zeros((len(words), 2 * self._width), np.int16)
        sources = gates
        for depth, step in enumerate(self._steps):
            ahead, behind = orders if depth else (words[order] for order in orders)
            inputs = (
                (sources[0].take(ahead[span], 0), sources[1].take(behind[span], 0))
                for span in spans
            )
            states = _read(step, inputs, self._cells[depth].take(endings, 1))
            both = np.hstack([one.take(back, 0) for one, back in zip(states, returns, strict=True)])
            total += both
            mean = np.rint(total * np.float32(1 / (depth + 1))).astype(np.uint8) if depth else both
            sources = [mean, mean]
        return mean

    def _step(self, depth: int, *given: Symbol) -> list[Symbol]:
        """From the inputs, state and cell of each direction to their next state and cell."""
        return [*self._advance(depth, False, *given[:3]), *self._advance(depth, True, *given[3:])]

    def _advance(
        self, depth: int, back: bool, inputs: Symbol, state: Symbol, cell: Symbol
    ) -> tuple[Symbol, Symbol]:
        weight, bias = (self._tensor(kind, depth, back) for kind in ("weight_hh", "bias_hh"))
        if depth:  # the layer was trained on the sum of those below, and is given their mean
            weight = np.hstack([depth * self._tensor("weight_ih", depth, back), weight])
            bias = bias + self._tensor("bias_ih", depth, back)
            gates = STATE.linear(Symbol("Concat", inputs, state, axis=1), weight, bias)
        else:
            gates = inputs + STATE.linear(state, weight, bias)
        let_in, keep, new, let_out = gates.columns([self._width] * 4)
        cell = Symbol("Sigmoid", keep) * cell + Symbol("Sigmoid", let_in) * Symbol("Tanh", new)
        return STATE.bytes_of(Symbol("Sigmoid", let_out) * Symbol("Tanh", cell)), cell

    def _tensor(self, kind: str, depth: int, back: bool) -> Array:
        return self._weights[lstm_tensor(kind, depth, back)].astype(np.float32)


def _read(step: Compiled, inputs: Iterable[tuple[Array, Array]], cells: Array) -> list[Array]:
    """The states of both directions, in the order of reading. Sentences drop out as they end."""
    cell, back_cell = cells
    state = back_state = np.full(cell.shape, STATE.zero, np.uint8)
    states, back_states = [], []
    for ahead, behind in inputs:
        n = len(ahead)
        state, cell, back_state, back_cell = step(
            ahead, state[:n], cell[:n], behind, back_state[:n], back_cell[:n]
        )
        states.append(state)
        back_states.append(back_state)
    return [np.concatenate(states), np.concatenate(back_states)]
