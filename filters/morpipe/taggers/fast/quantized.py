"""Products of matrices in 8-bit integers, with fixed scales.

Sums of integers are the same in any order, so a row's result does not depend on the rows
beside it. Sums of floats would, and so would scales that follow the data.
"""

from typing import NamedTuple

import numpy as np

from morpipe.taggers.fast.onnx_graphs import CONTRIBUTED, AnyArray, GraphNode

_WEIGHT_STEPS = 63  # with more, pairs of products would overflow AVX2's 16-bit sums


class ByteScale(NamedTuple):
    """How bytes stand for numbers: `zero` for 0, and one more for each `unit`."""

    unit: float
    zero: int

    def bytes_of(self, values: GraphNode) -> GraphNode:
        """The nearest bytes. What is out of range becomes the least or the greatest."""
        return GraphNode("QuantizeLinear", values, self.unit, np.uint8(self.zero))

    def linear(self, inputs: GraphNode, weight: AnyArray, bias: AnyArray) -> GraphNode:
        """`inputs @ weight.T + bias` in floats, where `inputs` are bytes on this scale."""
        return self.product(inputs, *in_steps(weight), bias)

    def product(
        self, inputs: GraphNode, steps: AnyArray, units: AnyArray, bias: AnyArray
    ) -> GraphNode:
        operands = (inputs, steps.T, self.unit, units, np.uint8(self.zero), None, bias.astype("f4"))
        return GraphNode("MatMulIntegerToFloat", *operands, domain=CONTRIBUTED)


def in_steps(weight: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Small whole numbers, and what one of them is worth in each row."""
    weight = np.asarray(weight, np.float32)
    units = np.abs(weight).max(1).clip(min=1e-8) / np.float32(_WEIGHT_STEPS)
    return np.rint(weight / units[:, None]).astype(np.int8), units


def signed(bound: float) -> ByteScale:
    return ByteScale(bound / 127, 128)


def unsigned(bound: float) -> ByteScale:
    return ByteScale(bound / 255, 0)
