"""The header of a model's file, which can be read without torch."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath

import msgspec
from safetensors import SafetensorError, safe_open

from morpipe.stream.errors import MorpipeError
from morpipe.taggers.fast.inventory import Inventory

_FORMAT = "morpipe fast tagger, version "
_VERSION = "1"


def header_of(inventory: Inventory) -> dict[str, str]:
    """One key, since safetensors writes several in no fixed order."""
    return {_FORMAT + _VERSION: msgspec.json.encode(inventory).decode()}


def read_inventory(path: str | PathLike[str]) -> Inventory:
    open(path, "rb").close()  # safetensors has no plain words for a missing file or a folder
    with reading_model(path), safe_open(fspath(path), "numpy") as file:
        header = file.metadata() or {}
        [version] = [key.removeprefix(_FORMAT) for key in header if key.startswith(_FORMAT)]
        if version != _VERSION:
            problem = f"the model is in version {version[:20]} of the format, not {_VERSION}"
            raise MorpipeError(problem, "upgrade morpipe", place=fspath(path))
        return msgspec.json.decode(header[_FORMAT + _VERSION], type=Inventory)


@contextmanager
def reading_model(path: str | PathLike[str]) -> Iterator[None]:
    """One message for all the ways in which a file can fail to be a model."""
    try:
        yield
    except (SafetensorError, msgspec.DecodeError, LookupError, OSError, RuntimeError, ValueError):
        problem = "not a model for fast-tag, or a damaged one"
        raise MorpipeError(problem, "learn-tagger makes them", place=fspath(path)) from None
