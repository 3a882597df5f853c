"""Placeholders: `｟url＃1：https://example.org｠` has the key `｟url＃1｠` and a value."""

import re

from morpipe.text.tokenizing.reserved import escape, unescape

# A protected sequence runs to the first closing bracket, or else to the end of the line.
PROTECTED_PATTERN = "｟[^｠]*+｠?"
PROTECTED_SEQUENCE = re.compile(f"({PROTECTED_PATTERN})")
_PLACEHOLDER = re.compile("｟([^：｟｠]*+)：([^｟｠]*+)｠")
_UNSAFE_IN_VALUE = re.compile("[｠％]")


def placeholder(name: str, number: int, value: str) -> str:
    return f"｟{name}＃{number}：{_UNSAFE_IN_VALUE.sub(lambda found: escape(found[0]), value)}｠"


def key_of(token: str) -> str:
    """The token as a vocabulary lists it: without its value, with its joiners."""
    return _PLACEHOLDER.sub(r"｟\1｠", token)


def value_of(sequence: str) -> str:
    """What a protected sequence stands for, which without a value is itself."""
    match = _PLACEHOLDER.fullmatch(sequence)
    return unescape(match[2] if match else sequence)


def values_in(text: str) -> dict[str, str]:
    """The value of each key in a text."""
    return {key_of(match[0]): value_of(match[0]) for match in _PLACEHOLDER.finditer(text)}
