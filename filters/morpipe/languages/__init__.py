"""All that is known of a language, in one module or folder each, and how it is found.

A language names its ISO 639-3 codes in `CODES`, and has any of the parts whose types are in
`parts/`. The part `spoken` is the value `SPOKEN`, either in the language's own module or, if the
language is a folder, in `spoken.py` there. A part that is left out has its default.
"""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType
from typing import TypeVar

from morpipe.stream.languages import normal_language

T = TypeVar("T")


@lru_cache(maxsize=256)
def find_language(lang: str) -> ModuleType | None:
    """The module for `eng`, `en` or `English`, if there is one."""
    code = normal_language(lang)
    names = [module.name for module in iter_modules(__path__)] if code else []
    # Most modules start as their code does, so that a run seldom imports any but its own.
    for name in sorted(names, key=lambda name: name[:2] != code[:2]):
        module = import_module(f"{__name__}.{name}")
        if code in getattr(module, "CODES", ()):
            return module
    return None


def part(name: str, default: T) -> Callable[[str], T]:
    """The function that gives a language's part of this name, which it imports on first use."""

    @lru_cache(maxsize=256)
    def part_of(lang: str) -> T:
        module = find_language(lang)
        if module and hasattr(module, "__path__") and find_spec(f"{module.__name__}.{name}"):
            module = import_module(f"{module.__name__}.{name}")
        found = getattr(module, name.upper(), default)
        if not isinstance(found, type(default)):
            raise TypeError(f"{name.upper()} of {lang} must be a {type(default).__name__}")
        return found

    return part_of
