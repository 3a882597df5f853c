"""The value of a condition: a regular expression for a whole field.

RE2 runs it, and never backtracks, so that not even `(a*)*b` can take long.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from morpipe.ud.word import spelling

ValueAcceptor = Callable[[str], bool]

_LITERAL = re.compile(r"(?:[^\\.^$*+?{}\[\]()|]|\\\W)*")
_ESCAPE = re.compile(r"\\(.)")
_CLASS_OR_ESCAPE = re.compile(r"\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+\]|\\.")
_LETTERS = r"\pL\pM\pN_"  # RE2's own \w is ASCII


def literals(pattern: str) -> list[str]:
    """`["a", "an"]` for `a|an`; empty if the pattern is more than a list."""
    choices = pattern.split("|")
    if all(map(_LITERAL.fullmatch, choices)):
        return [_ESCAPE.sub(r"\1", choice) for choice in choices]
    return []


@lru_cache(maxsize=1024)
def acceptor(pattern: str, ignore_case: bool) -> ValueAcceptor:
    """A test of a field's text. Raises `ValueError` with the reason if the pattern is bad."""
    pattern = spelling(pattern)
    if choices := literals(pattern):
        fold = str.casefold if ignore_case else str
        wanted = frozenset(map(fold, choices))
        return lru_cache(1024)(lambda text: fold(spelling(text)) in wanted)
    import re2  # most queries do without it

    options = re2.Options()
    options.case_sensitive = not ignore_case
    options.log_errors = False
    options.never_capture = True
    try:
        matches = re2.compile(_CLASS_OR_ESCAPE.sub(_for_any_script, pattern), options).fullmatch
    except re2.error as error:
        raise ValueError(error.args[0].decode(errors="replace")) from None
    return lru_cache(1024)(lambda text: matches(spelling(text)) is not None)


def _for_any_script(found: re.Match[str]) -> str:
    if found[0].startswith("["):
        return _ESCAPE.sub(lambda escape: _LETTERS if escape[1] == "w" else escape[0], found[0])
    return {r"\w": f"[{_LETTERS}]", r"\W": f"[^{_LETTERS}]"}.get(found[0], found[0])
