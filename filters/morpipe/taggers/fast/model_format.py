"""A model's file: safetensors, with the inventory as JSON in its header. Nothing is unpickled."""

import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike, fspath
from typing import Any

import msgspec
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from morpipe.stream.errors import MorpipeError
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import ModelInventory

ModelWeights = Mapping[str, NDArray[Any]]  # by the names of the training network's tensors

# What the numbers in a file mean, to the network that learns them and to the one that runs.
VECTOR_UNIT = 32  # pretrained vectors are stored as bytes, with this for a standard deviation
CEILING = 4.0  # of a word's summed features, and of a classifier's hidden layer
REACH = 7  # distances beyond this are alike
ARC_SCALE = 0.25  # of the product of a dependent's query and a head's key

_FORMAT = "morpipe fast tagger, version "
_VERSION = "1"
_CHECKED = re.compile('{"crc32":"([^"]*)",')  # the first models have no checksum
_START_BYTES = 200  # which hold the start of the header, escaped as a string of JSON


def model_bytes(inventory: ModelInventory, weights: ModelWeights) -> bytes:
    """The file. Its header has one key, since safetensors writes several in no fixed order."""
    from safetensors.numpy import save

    members = msgspec.json.encode(inventory).decode().removeprefix("{")
    header = f'{{"crc32":"{_checksum(members, weights)}",{members}'
    return save(dict(weights), {_FORMAT + _VERSION: header})


def read_inventory(path: str | PathLike[str]) -> ModelInventory:
    with _opened(path) as file:
        return _inventory(file, fspath(path))


def fingerprint(path: str | PathLike[str]) -> str:
    """Eight hexadecimal digits that tell one model from another: its checksum, if it has one."""
    with open(path, "rb") as file:
        start = file.read(_START_BYTES).replace(b"\\", b"").decode("latin-1")
        if checked := _CHECKED.search(start):
            return checked[1]
        import hashlib  # slow to import

        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()[:8]


def read_model(path: str | PathLike[str]) -> tuple[ModelInventory, ModelWeights]:
    """A model that is as it was written, with tensors of the sizes that its inventory calls for."""
    with _opened(path) as file:
        inventory = _inventory(file, fspath(path))
        weights = {name: file.get_tensor(name) for name in list(file.keys())}
        _, vector_width = weights["vectors"].shape
        if {name: array.shape for name, array in weights.items()} != _sizes(
            inventory, vector_width
        ):
            raise ValueError("the tensors do not fit the inventory")
        checked = _CHECKED.match(header := file.metadata()[_FORMAT + _VERSION])
        if checked and checked[1] != _checksum(header[checked.end() :], weights):
            raise ValueError("the checksum is another's")
    return inventory, weights


@contextmanager
def _opened(path: str | PathLike[str]) -> Iterator[Any]:
    """The file, with one message for all the ways in which it can fail to be a model."""
    open(path, "rb").close()  # safetensors has no plain words for a missing file or a folder
    try:
        with safe_open(fspath(path), "numpy") as file:
            yield file
    except (SafetensorError, msgspec.DecodeError, LookupError, OSError, TypeError, ValueError):
        problem = "not a model for fast-tag, or a damaged one"
        raise MorpipeError(problem, "learn-tagger makes them", place=fspath(path)) from None


def _inventory(file: Any, place: str) -> ModelInventory:
    header = file.metadata() or {}
    [version] = [key.removeprefix(_FORMAT) for key in header if key.startswith(_FORMAT)]
    if version != _VERSION:
        problem = f"the model is in version {version[:20]} of the format, not {_VERSION}"
        raise MorpipeError(problem, "upgrade morpipe", place=place)
    return msgspec.json.decode(header[_FORMAT + _VERSION], type=ModelInventory)


def _checksum(members: str, weights: ModelWeights) -> str:
    """Of the rest of the header, and of the tensors in the order of their names."""
    crc = zlib.crc32(members.encode())
    for name in sorted(weights):
        crc = zlib.crc32(weights[name].ravel().data, crc)
    return f"{crc:08x}"


def _sizes(inventory: ModelInventory, vector_width: int) -> dict[str, tuple[int, ...]]:
    shape, distances = inventory.shape, 2 * REACH + 1
    views = 3 * shape.hidden + 2 * shape.arc
    sizes: dict[str, tuple[int, ...]] = {
        "vectors": (len(inventory.pieces), vector_width),
        "feature_table": (len(inventory.features), shape.feature),
        "tag_table": (len(inventory.tags), shape.hidden),
        "distance_table": (distances, shape.hidden),
        "encoder.cells": (shape.layers, 2, len(PLAIN_TERMINATORS), shape.state),
    }
    linear = {
        "word": (shape.word, shape.feature + vector_width),
        "from_word": (views, shape.word),
        "from_context": (views, 2 * shape.state),
        "tag": (len(inventory.tags), shape.hidden),
        "lemma": (len(inventory.edits), shape.hidden),
        "query": (shape.arc + distances, shape.arc),
        "relation": (len(inventory.relations), shape.hidden),
        "window": (shape.arc, 3 * shape.word),
        "split": (len(inventory.splits), shape.arc),
    }
    for name, size in linear.items():
        sizes |= {f"{name}.weight": size, f"{name}.bias": size[:1]}
    for depth in range(shape.layers):
        for back in (False, True):
            for source, width in (
                ("ih", 2 * shape.state if depth else shape.word),
                ("hh", shape.state),
            ):
                sizes[lstm_tensor(f"weight_{source}", depth, back)] = (4 * shape.state, width)
                sizes[lstm_tensor(f"bias_{source}", depth, back)] = (4 * shape.state,)
    return sizes


def lstm_tensor(kind: str, depth: int, back: bool) -> str:
    """The name that torch gives to `weight_ih`, or the like, of one direction of one layer."""
    return f"encoder.layers.{depth}.{kind}_l0{'_reverse' * back}"
