"""The parts that a `tokenizer.json` is made of, and patterns for its engine, Oniguruma."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import regex

Component = dict[str, Any]

NOTHING = r"\x00"  # no token holds it, and Oniguruma would not repeat `(?!)`


def replace(pattern: str, content: str) -> Component:
    return {"type": "Replace", "pattern": _pattern(pattern), "content": content}


def substitute(text: str, content: str) -> Component:
    return {"type": "Replace", "pattern": {"String": text}, "content": content}


def split(pattern: str, behavior: str, *, invert: bool = False) -> Component:
    return {"type": "Split", "pattern": _pattern(pattern), "behavior": behavior, "invert": invert}


def prefix(character: str, scheme: str = "always") -> Component:
    """Put a character before each part, or the `first`. It takes the offset of what follows it."""
    return {
        "type": "Metaspace",
        "replacement": character,
        "prepend_scheme": scheme,
        "split": False,
    }


def any_of(texts: Iterable[str]) -> str:
    """Longest first, and grouped by their first character, which spares the engine most tries."""
    rests: dict[str, list[str]] = {}
    for text in sorted(texts, key=lambda text: (-len(text), text)):
        rests.setdefault(_literal(text[0]), []).append(_literal(text[1:]))
    groups = [f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items()]
    return f"(?:{'|'.join(groups) or NOTHING})"


def members(classes: str) -> str:
    """Every character of these classes."""
    return "".join(regex.findall(f"[{classes}]", _all_characters()))


def _pattern(pattern: str) -> dict[str, str]:
    """Unicode's classes are spelled out, since Oniguruma may know another version of them."""
    return {"Regex": regex.sub(r"\\p[LMNZ]", lambda found: _ranges(found[0]), pattern)}


def _literal(text: str) -> str:
    return "".join(it if it.isalnum() else f"\\x{{{ord(it):x}}}" for it in text)


@cache
def _ranges(classes: str) -> str:
    runs = regex.findall(f"{classes}+", _all_characters())
    return f"[{''.join(f'{_literal(run[0])}-{_literal(run[-1])}' for run in runs)}]"


@cache
def _all_characters() -> str:
    return "".join(map(chr, range(0x110000)))
