"""Under a title of its own, the page has no name that the headers give."""

import re
from collections.abc import Iterable

from morpipe.stream.records import Record

_STAND_IN = "[name]"
_NAME_PART = re.compile(r"[^\W\d_]{2,}")


class NameMask:
    """Of the speakers of these records. With none, it hides nothing."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        names = {record.get("name", "") for record in records}
        self._parts = {part.casefold() for name in names for part in _NAME_PART.findall(name)}

    def speech(self, text: str) -> str:
        """`Will's` is `[name]'s`, and `will` stays."""
        return _NAME_PART.sub(lambda word: self._masked(word[0]), text) if self._parts else text

    def _masked(self, word: str) -> str:
        return _STAND_IN if not word.islower() and word.casefold() in self._parts else word
