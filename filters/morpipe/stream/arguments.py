"""The arguments of public functions: one string or path will do wherever several will."""

from collections.abc import Iterable
from os import PathLike, fspath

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
