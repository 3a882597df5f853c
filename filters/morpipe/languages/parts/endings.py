"""What was said of a word, and the ending that it had: the attributes `spoken` and `ending`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from morpipe.languages import part
from morpipe.stream.records import Mark, UdWord


def _as_replaced(pieces: Sequence[UdWord], mark: Mark | None) -> list[str]:
    if mark and len(pieces) == 1 and "said" in mark:
        return [mark["said"]]
    return [piece["form"] for piece in pieces]


class Endings(NamedTuple):
    # What was said of each UD word in one word of the transcript.
    spoken_forms: Callable[[Sequence[UdWord], Mark | None], list[str]] = _as_replaced
    # From a form, its lemma and its UPOS.
    ending_of: Callable[[str, str, str], str] = lambda form, lemma, upos: ""


endings_of = part("endings", Endings())
