"""The network as it runs: with every product of matrices done in small integers.

That is twice as fast on x86. It also makes a sentence's result independent of its batch,
since the scales are fixed and sums of integers are the same in any order. Sums of floats
are not, and libraries choose their order by the shape of the batch.
"""

import warnings
from collections.abc import Callable
from copy import deepcopy
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from morpipe.taggers.fast.training.network import Batch, Encoder, Linear, Network
from morpipe.taggers.fast.trees import Integers

Product = Callable[[Tensor], Tensor]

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
    """torch has deprecated them. Without them the same sums are done in floats."""
    is_x86 = device.type == "cpu" and torch.backends.quantized.engine in ("x86", "fbgemm")
    return is_x86 and hasattr(torch.ops.quantized, "linear_with_input_q_dq_qweight_dq_output_fp32")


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


def _with_kernel(steps: Tensor, scales: Tensor, bias: Tensor, unit: float) -> Product:
    with warnings.catch_warnings(action="ignore"):  # torch means to move quantized tensors
        zeros = torch.zeros(len(scales), dtype=torch.long)
        weight = torch._make_per_channel_quantized_tensor(steps.char(), scales.double(), zeros, 0)
    packed = torch.ops.quantized.linear_prepack(weight, bias)
    product = torch.ops.quantized.linear_with_input_q_dq_qweight_dq_output_fp32.default
    return lambda values: product(values, unit, _INPUT_STEPS + 1, packed)


def _with_floats(steps: Tensor, scales: Tensor, bias: Tensor, unit: float) -> Product:
    """Floats hold whole numbers exactly up to 2**24, which these sums stay under."""
    scales = scales * unit
    return lambda values: ((values * (1 / unit)).round_() @ steps.T).mul_(scales).add_(bias)


class IntegerEncoder(nn.Module):
    """The encoder, run on all sentences at once: on their first words, then their second..."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._width = encoder.cells.shape[-1]
        self._layers = [
            [_Direction(layer, encoder.cells[depth], depth, back) for back in (False, True)]
            for depth, layer in enumerate(encoder.layers)
        ]

    def forward(self, vectors: Tensor, batch: Batch) -> Tensor:
        places, sizes = _by_time(np.array(batch.lengths))
        order = torch.from_numpy(places).to(vectors.device)
        total = vectors.new_zeros(len(order), 2 * self._width)
        for depth, layer in enumerate(self._layers):
            inputs = (total.clone() if depth else batch.words[order]).split_with_sizes(sizes)
            for direction, half in zip(layer, total.chunk(2, 1), strict=True):
                gates_of: Product = direction.from_input
                if not depth:  # these gates depend on the word alone, and can be looked up
                    gates_of = partial(gates_of(vectors).index_select, 0)
                steps = list(zip(inputs, half.split_with_sizes(sizes), strict=True))
                direction.run(gates_of, steps, batch.endings)
        return total.index_select(0, order.argsort())


def _by_time(lengths: Integers) -> tuple[Integers, list[int]]:
    """The places of all first words, all second words and so on, and how many of each."""
    times, sentences = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    return (lengths.cumsum() - lengths)[sentences] + times, np.bincount(times).tolist()


class _Direction:
    """One direction of one LSTM layer. It finds tanh(x) as 2 sigmoid(2x) - 1, which is faster."""

    def __init__(self, layer: nn.Module, cells: Tensor, depth: int, back: bool) -> None:
        def doubled(name: str) -> Tensor:
            weights = layer.get_parameter(f"{name}_l0{'_reverse' * back}").detach().clone()
            weights.chunk(4)[2].mul_(2)
            return weights

        bias = doubled("bias_ih") + doubled("bias_hh")
        self.from_input = IntegerLinear(doubled("weight_ih"), bias, max(depth, 1)).forward
        self._from_state = IntegerLinear(doubled("weight_hh"), bias * 0, 1).forward
        self._cells = cells[int(back)].detach()
        self._back = back

    def run(self, gates_of: Product, steps: list[tuple[Tensor, Tensor]], endings: Tensor) -> None:
        """Read each step's inputs, and add the states to its outputs."""
        cells = self._cells.index_select(0, endings)
        state = cells[:0]
        for inputs, outputs in reversed(steps) if self._back else steps:
            gates = gates_of(inputs)
            if under_way := min(len(state), len(gates)):  # the others start here, from zeros
                gates[:under_way].add_(self._from_state(state[:under_way]))
            let_in, keep, new, let_out = gates.sigmoid_().chunk(4, 1)
            cell = cells[: len(gates)].mul_(keep).addcmul_(let_in, new, value=2).sub_(let_in)
            state = let_out.neg().addcmul_(let_out, (cell + cell).sigmoid_(), value=2)
            outputs.add_(state)
