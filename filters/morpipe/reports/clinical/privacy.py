"""Under a title of its own, the page has no name that the headers give."""

import re
from collections.abc import Iterable

from morpipe.languages.lexicon import lexicon_of
from morpipe.stream.records import Record

_STAND_IN = "[name]"
_NAME_PART = re.compile(r"[^\W\d_]{2,}")


class NameMask:
    """Of the speakers of these records. With none, it hides nothing."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        named = {(record.get("name", ""), record.get("lang", "")) for record in records}
        parts = {(it.casefold(), lang) for name, lang in named for it in _NAME_PART.findall(name)}
        self._parts = {part for part, _ in parts}
        self._words = {part for part, lang in parts if _is_common_word(part, lang)}

    def speech(self, text: str) -> str:
        """`Will's` is `[name]'s` and `maya` is `[name]`, but `will` stays."""
        return _NAME_PART.sub(lambda word: self._masked(word[0]), text) if self._parts else text

    def _masked(self, word: str) -> str:
        return _STAND_IN if word.casefold() in self._parts and word not in self._words else word


def _is_common_word(word: str, lang: str) -> bool:
    lexicon = lexicon_of(lang)
    return bool(lexicon and any(reading.upos != "PROPN" for reading in lexicon.readings(word)))
