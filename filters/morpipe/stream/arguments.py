"""The arguments of public functions: one string or path will do wherever several will."""

import inspect
from collections.abc import Callable, Iterable
from os import PathLike, fspath
from typing import get_args

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
Strings = str | Iterable[str]


def path_list(*given: Paths | None) -> list[str]:
    """`("a", [Path("b"), "c"], None)` gives `["a", "b", "c"]`."""
    groups = ([it] if isinstance(it, str | PathLike) else it or () for it in given)
    return [fspath(path) for group in groups for path in group]


def string_list(given: Strings | None) -> list[str]:
    """For strings that may hold commas, such as patterns."""
    return [given] if isinstance(given, str) else list(given or ())


def name_list(given: Strings | None) -> list[str]:
    """`"CHI, MOT"` and `["CHI", "MOT"]` are the same, as on the command line."""
    names = (name.strip() for text in string_list(given) for name in text.split(","))
    return [name for name in names if name]


def parameters_of(function: Callable[..., object]) -> dict[str, object]:
    """Each parameter's type, with the keys of an `Unpack` in the place of `**options`."""
    types: dict[str, object] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            types |= get_args(parameter.annotation)[0].__annotations__
        else:
            types[name] = parameter.annotation
    return types
