"""The network as it runs: with every product of matrices done in small integers.

That is twice as fast on x86. It also makes a sentence's result independent of its batch,
since the scales are fixed and sums of integers are the same in any order. Sums of floats
are not, and libraries choose their order by the shape of the batch.
"""

import warnings
from collections.abc import Callable
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn

from morpipe.taggers.fast.network import Batch, Encoder, Linear, Network

_INPUT_STEPS = 127
_WEIGHT_STEPS = 63  # with more, pairs of products would overflow AVX2's 16-bit sums


def in_integers(network: Network) -> Network:
    """A copy of the network that can only tag."""
    shared = (network.vectors, *network.parameters())
    copy = deepcopy(network, {id(tensor): tensor for tensor in shared}).eval()
    for name, layer in network.named_children():
        if isinstance(layer, Linear):
            setattr(copy, name, IntegerLinear(layer.weight, layer.bias, layer.bound))
        elif isinstance(layer, Encoder):
            setattr(copy, name, IntegerEncoder(layer))
    return copy


def has_kernels(device: torch.device) -> bool:
    return device.type == "cpu" and torch.backends.quantized.engine in ("x86", "fbgemm")


class IntegerLinear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, bound: float) -> None:
        super().__init__()
        weight, bias = weight.detach(), bias.detach().clone()
        scales = weight.abs().amax(1).clamp(min=1e-8) / _WEIGHT_STEPS
        steps = (weight / scales[:, None]).round_()
        make = _with_kernel if has_kernels(weight.device) else _with_floats
        self._product = make(steps, scales, bias, bound / _INPUT_STEPS)

    def forward(self, values: Tensor) -> Tensor:
        return self._product(values)


def _with_kernel(
    steps: Tensor, scales: Tensor, bias: Tensor, unit: float
) -> Callable[[Tensor], Tensor]:
    with warnings.catch_warnings(action="ignore"):  # torch means to move quantized tensors
        zeros = torch.zeros(len(scales), dtype=torch.long)
        weight = torch._make_per_channel_quantized_tensor(steps.char(), scales.double(), zeros, 0)
    packed = torch.ops.quantized.linear_prepack(weight, bias)
    product = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default
    return lambda values: product(values, unit, _INPUT_STEPS + 1, packed)


def _with_floats(
    steps: Tensor, scales: Tensor, bias: Tensor, unit: float
) -> Callable[[Tensor], Tensor]:
    """Floats hold whole numbers exactly up to 2**24, which these sums stay under."""
    scales = scales * unit
    return lambda values: ((values * (1 / unit)).round_() @ steps.T).mul_(scales).add_(bias)


class IntegerEncoder(nn.Module):
    """The encoder, run on all sentences at once: their first words, then their second..."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._layers = [
            [_Direction(layer, suffix, encoder.cells[n][side], n) for side, suffix in _SIDES]
            for n, layer in enumerate(encoder.layers)
        ]

    def forward(self, vectors: Tensor, batch: Batch) -> Tensor:
        lengths = np.array(batch.lengths)
        ends = lengths.cumsum()
        times, sentences = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        sizes = np.bincount(times).tolist()
        orders = [
            torch.from_numpy(places).to(vectors.device)
            for places in ((ends - lengths)[sentences] + times, ends[sentences] - 1 - times)
        ]
        width = self._layers[0][0].width
        total = vectors.new_zeros(len(batch.words), 2 * width)
        for n, layer in enumerate(self._layers):
            inputs = total.clone() if n else vectors
            for direction, order, half in zip(layer, orders, total.split(width, 1), strict=True):
                rows = (order if n else batch.words[order]).split(sizes)
                direction.run(inputs, rows, batch.endings, half, order.split(sizes))
        return total


_SIDES = ((0, ""), (1, "_reverse"))


class _Direction:
    """One direction of one LSTM layer. It finds tanh(x) as 2 sigmoid(2x) - 1, which is faster."""

    def __init__(self, layer: nn.Module, suffix: str, cells: Tensor, depth: int) -> None:
        weights = {name: values.detach() for name, values in layer.named_parameters()}
        self.width = cells.shape[1]
        gain = cells.new_tensor([1, 1, 2, 1]).repeat_interleave(self.width)
        bias = (weights[f"bias_ih_l0{suffix}"] + weights[f"bias_hh_l0{suffix}"]) * gain
        self._from_input, self._from_state = (
            IntegerLinear(
                weights[f"weight_{kind}_l0{suffix}"] * gain[:, None], shift, bound
            ).forward
            for kind, shift, bound in (("ih", bias, max(depth, 1)), ("hh", bias * 0, 1))
        )
        self._cells = cells.detach()
        self._is_first = depth == 0

    def run(
        self,
        inputs: Tensor,
        rows: tuple[Tensor, ...],
        endings: Tensor,
        total: Tensor,
        places: tuple[Tensor, ...],
    ) -> None:
        """At each step, read some `rows` of the inputs and add states to `places` of the total."""
        if self._is_first:  # its inputs are distinct words, far fewer than the rows
            inputs = self._from_input(inputs)
        cell, state = self._cells[endings], None
        for row, place in zip(rows, places, strict=True):
            gates = inputs.index_select(0, row)
            if not self._is_first:
                gates = self._from_input(gates)
            if state is not None:
                gates += self._from_state(state[: len(row)])
            let_in, keep, new, let_out = gates.sigmoid_().chunk(4, 1)
            cell = cell[: len(row)].mul_(keep).addcmul_(let_in, new, value=2).sub_(let_in)
            state = (cell * 2).sigmoid_().mul_(2).sub_(1).mul_(let_out)
            total.index_add_(0, place, state)
