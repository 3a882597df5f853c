"""Functions of arrays, compiled for ONNX Runtime.

A function is called once on symbols, and the operations that it applies to them are written
out as an ONNX model. The `onnx` package could write that too, but takes longer to import than
a transcript takes to tag. The field numbers below are those of its `onnx.proto`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, Union

import numpy as np
from numpy.typing import DTypeLike, NDArray

from morpipe.taggers.fast.onnx_runtime import open_session

AnyArray = NDArray[Any]
CompiledGraph = Callable[..., list[AnyArray]]
GraphOperand = Union["GraphNode", AnyArray, np.generic, float, None]

CONTRIBUTED = "com.microsoft"  # the domain of the runtime's own operators

_IR_VERSION, _OPSET = 8, 17
_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}
_INTEGER_ATTRIBUTE = 2
_RESULT = "one of several results"


class GraphNode:
    """An array that is yet to be computed, by an ONNX operator from its operands."""

    _numbers = count()

    def __init__(self, operator: str, *operands: GraphOperand, domain: str = "", **attributes: int):
        self.name = f"v{next(self._numbers)}"
        self.operator, self.domain = operator, domain
        self.operands, self.attributes = operands, attributes
        self.results = [self]

    def __add__(self, other: GraphOperand) -> "GraphNode":
        return GraphNode("Add", self, other)

    def __mul__(self, other: GraphOperand) -> "GraphNode":
        return GraphNode("Mul", self, other)

    def rows(self, indexes: "GraphNode") -> "GraphNode":
        return GraphNode("Gather", self, indexes)

    def columns(self, widths: Sequence[int]) -> list["GraphNode"]:
        """The matrix, cut into blocks that lie side by side."""
        split = GraphNode("Split", self, np.array(widths, np.int64), axis=1)
        split.results = [GraphNode(_RESULT, split) for _ in widths]
        return split.results


def compiled(
    function: Callable[..., Sequence[GraphNode]], types: Sequence[DTypeLike]
) -> CompiledGraph:
    """The function, for arrays of these types. It runs in the thread that calls it."""
    inputs = {GraphNode("input"): np.dtype(dtype) for dtype in types}
    outputs = function(*inputs)
    session = open_session(_model(inputs, outputs))
    given, wanted = [symbol.name for symbol in inputs], [symbol.name for symbol in outputs]
    return lambda *arrays: session.run(wanted, dict(zip(given, arrays, strict=True)))


def _model(inputs: dict[GraphNode, np.dtype[Any]], outputs: Sequence[GraphNode]) -> bytes:
    done = set(inputs)
    graph = [
        *(part for output in outputs for part in _nodes(output, done)),
        _field(2, "morpipe"),
        *(
            _field(11, _field(1, symbol.name), _field(2, _field(1, _field(1, _TYPES[dtype.name]))))
            for symbol, dtype in inputs.items()
        ),
        *(_field(12, _field(1, symbol.name)) for symbol in outputs),
    ]
    opsets = _field(8, _field(2, _OPSET)) + _field(8, _field(1, CONTRIBUTED), _field(2, 1))
    return _field(1, _IR_VERSION) + _field(7, *graph) + opsets


def _nodes(symbol: GraphNode, done: set[GraphNode]) -> Iterator[bytes]:
    """The fields of a graph that compute a symbol: its operands first, then its own node."""
    if symbol in done:
        return
    done.add(symbol)
    node = [_field(2, result.name) for result in symbol.results]
    node += [_field(4, symbol.operator), _field(7, symbol.domain)]
    for place, operand in enumerate(symbol.operands):
        name = ""
        if isinstance(operand, GraphNode):
            name = operand.name
            yield from _nodes(operand, done)
        elif operand is not None:
            name = f"{symbol.name}.{place}"
            yield _constant(name, np.asarray(operand, getattr(operand, "dtype", np.float32)))
        node.append(_field(1, name))
    for name, value in symbol.attributes.items():
        node.append(_field(5, _field(1, name), _field(3, value), _field(20, _INTEGER_ATTRIBUTE)))
    if symbol.operator != _RESULT:
        yield _field(1, *node)


def _constant(name: str, array: AnyArray) -> bytes:
    sizes = (_field(1, size) for size in array.shape)
    kind = _field(2, _TYPES[array.dtype.name])
    return _field(5, *sizes, kind, _field(8, name), _field(9, array.tobytes()))


def _field(number: int, *parts: int | str | bytes) -> bytes:
    """A field of a protocol buffer: one number, or a text, or a message of these fields."""
    match parts:
        case [int(value)]:
            return _varint(number << 3) + _varint(value)
        case [str(text)]:
            content = text.encode()
        case _:
            content = b"".join(parts)  # type: ignore[arg-type]
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    """Seven bits a byte, lowest first; the eighth says that more follow."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
