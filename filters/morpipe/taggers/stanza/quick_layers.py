"""Quicker forms of the layers that take most of Stanza's time on a CPU.

Each gives the numbers of the layer that it stands in for, rounding aside, from the same weights.
"""

from collections.abc import Callable
from typing import Any

import torch
from stanza.models.common.biaffine import BiaffineScorer, PairwiseBilinear
from stanza.models.common.packed_lstm import PackedLSTM
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import PackedSequence


def biaffine(self: Any, left: Tensor, right: Tensor) -> Tensor:
    """Two matrix products, where `torch.nn.Bilinear` makes two for every output."""
    left, right = pad(left, (0, 1), value=1.0), pad(right, (0, 1), value=1.0)
    weight = self.W_bilin.weight
    halfway = (right @ weight.flatten(0, 1).T).unflatten(-1, weight.shape[:2])
    scores: Tensor = (halfway * left.unsqueeze(-2)).sum(-1) + self.W_bilin.bias
    return scores


def pairwise_bilinear(self: Any, left: Tensor, right: Tensor) -> Tensor:
    """Stanza's two einsums copy their large intermediate; in this order it needs no copy."""
    sentences, length, _ = left.shape
    halfway = left @ self.weight.transpose(1, 2).flatten(1)
    scores = halfway.view(sentences, -1, right.shape[-1]) @ right.transpose(1, 2)
    biased: Tensor = (
        scores.view(sentences, length, self.output_size, -1).transpose(2, 3) + self.bias
    )
    return biased


packed_lstm = PackedLSTM.forward


def lstm(self: Any, steps: Any, lengths: Any, hx: Any = None) -> Any:
    """Sequences of one length need no packing, which lets torch use its fused kernel."""
    even = isinstance(steps, PackedSequence) and steps.batch_sizes[0] == steps.batch_sizes[-1]
    if not even or self.pad or not isinstance(self.lstm, torch.nn.LSTM):
        return packed_lstm(self, steps, lengths, hx)
    dense = steps.data.view(len(steps.batch_sizes), -1, steps.data.shape[-1])
    axes = (0, 1) if self.lstm.batch_first else (0, 0)
    output, state = self.lstm(dense.transpose(*axes), hx)
    return PackedSequence(output.transpose(*axes).flatten(0, 1), steps.batch_sizes), state


QUICKER: dict[Any, Callable[..., Any]] = {
    BiaffineScorer: biaffine,
    PairwiseBilinear: pairwise_bilinear,
    PackedLSTM: lstm,
}
