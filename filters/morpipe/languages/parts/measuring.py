"""How a language's samples are measured, beyond the counts of words that suit any language."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from morpipe.languages import part
from morpipe.stream.languages import record_language
from morpipe.stream.records import Mark, Record, UdWord

ASSUMED_LANGUAGE = "eng"  # of plain text, which names none

# The morphemes of a word of the transcript, from the UD words that a tagger read it as.
MorphemeCounter = Callable[[str, Sequence[UdWord], Mark | None], int]


class Measuring(NamedTuple):
    count_morphemes: MorphemeCounter | None = None
    # The folder of TOML files that define its morphemes, IPSyn and DSS as queries.
    definitions: Path | None = None
    # The words that `{name}` stands for in those queries.
    word_lists: Callable[[], Mapping[str, Iterable[str]]] = dict
    count_as_salt: MorphemeCounter | None = None  # if SALT's rules differ


measuring_of = part("measuring", Measuring())


def measured_language(record: Record) -> str:
    return record_language(record) or ASSUMED_LANGUAGE
