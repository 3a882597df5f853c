"""An utterance as it was spoken: the counted words, and all that stood among them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from morpipe.stream.records import Record, RetraceKind, UncountedKind

UNINTELLIGIBLE = frozenset({"xxx", "yyy", "www", "xx"})
SIGNED: dict[str, UncountedKind] = {"-": "filler", "+": "fragment", "~": "nonword"}  # as in &-um
RETRACED: frozenset[str] = frozenset(get_args(RetraceKind))
# A maze is an unbroken run of these.
MAZE_KINDS = RETRACED | {"filler", "fragment"}


class SpokenItem(NamedTuple):
    kind: Literal["word", UncountedKind]
    text: str
    word: int | None = None  # an index into `words`, if it is counted
    uncounted: int | None = None  # or else into `uncounted`


def as_spoken(record: Record) -> Iterator[SpokenItem]:
    """`the [/] &-um the xxx` is a repetition, a filler, a word and something unintelligible."""
    words, done = record.get("words", []), 0
    for index, item in enumerate(record.get("uncounted", ())):
        for at in range(done, min(item["before"], len(words))):
            yield SpokenItem("word", words[at], at)
            done = at + 1
        yield SpokenItem(item["kind"], item["text"], uncounted=index)
    yield from (SpokenItem("word", words[at], at) for at in range(done, len(words)))
