"""The normalizing stage: one spelling for what has several, and placeholders for what must stay."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any, TypedDict, Unpack

from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import fail
from morpipe.stream.records import Record, Records, RecordStream, drop_stale, is_settled, place_of
from morpipe.text.normalizing.dates import ORDERS, unify_dates
from morpipe.text.normalizing.indic_spellings import unify_indic
from morpipe.text.normalizing.protecting import KeyedPatterns, SpanProtector, keyed
from morpipe.text.tokenizing.normal_forms import in_form
from morpipe.text.tokenizing.placeholders import PROTECTED_SEQUENCE, placeholder, values_in
from morpipe.text.tokenizing.token_settings import check_choice

FORMS = ("NFC", "NFD", "NFKC", "NFKD", "none")

# ZWJ and ZWNJ are not among the controls: they are part of Indic and Persian spelling.
_CONTROLS = re.compile(
    r"\x1b\[[0-9;]*m|"  # a terminal's colour code goes whole
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f"
    "\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_UNIFIED = {
    "quotes": [(re.compile("[‘’‚‛‹›＇]"), "'"), (re.compile("[“”„‟«»＂]"), '"')],
    "dashes": [(re.compile("[\u2010-\u2015\u2212\ufe58\ufe63\uff0d]"), "-")],
    "spaces": [(re.compile(r"\s\s+|[^\S ]"), " ")],
}
KEEPABLE = (*_UNIFIED, "controls")


class NormalizeOptions(TypedDict, total=False):
    form: str
    keep: Strings
    indic: bool
    dates: bool
    date_order: str | None
    protect: Strings
    protect_pattern: KeyedPatterns


class Normalizer:
    def __init__(
        self,
        *,
        form: str = "NFC",
        keep: Strings = (),
        indic: bool = False,
        dates: bool = False,
        date_order: str | None = None,
        protect: Strings = (),
        protect_pattern: KeyedPatterns = (),
    ) -> None:
        form = "none" if form.lower() == "none" else form.upper()
        check_choice("Unicode form", form, FORMS)
        self._form: Any = None if form == "none" else form
        self._keep = name_list(keep)
        for kept in self._keep:
            check_choice("thing to keep", kept, KEEPABLE)
        self._rules = [rule for it in _UNIFIED if it not in self._keep for rule in _UNIFIED[it]]
        self._indic = indic
        self._dates, self._date_order = dates or bool(date_order), date_order and date_order.lower()
        if self._date_order:
            check_choice("date order", self._date_order, ORDERS)
        self._protector = SpanProtector(name_list(protect), keyed(protect_pattern))

    def line(self, text: str, ambiguous: list[str]) -> str:
        """Dates that read two ways are left as they are, and added to `ambiguous`."""
        numbers = _FreeNumbers(text)
        parts = PROTECTED_SEQUENCE.split(text)  # those at odd places are protected already
        parts[::2] = ["".join(self._stretch(part, numbers, ambiguous)) for part in parts[::2]]
        if "spaces" not in self._keep:
            parts[0] = parts[0].lstrip()
            parts[-1] = parts[-1].rstrip()
        return "".join(parts)

    def word(self, word: str, ambiguous: list[str]) -> str:
        """A word that would vanish or fall in two stays as it is."""
        normal = self.line(word, ambiguous)
        return normal if normal and len(normal.split()) <= len(word.split()) else word

    def _stretch(self, text: str, numbers: "_FreeNumbers", ambiguous: list[str]) -> Iterator[str]:
        if "controls" not in self._keep:
            text = _CONTROLS.sub("", text)
        if self._form:
            text = in_form(self._form, text)
        done = 0
        for start, end, name in self._protector.spans(text):
            yield self._unify(text[done:start], ambiguous)
            yield placeholder(name, numbers.take(name), text[start:end])
            done = end
        yield self._unify(text[done:], ambiguous)

    def _unify(self, text: str, ambiguous: list[str]) -> str:
        if self._indic and (unified := unify_indic(text)) != text:
            text = in_form(self._form, unified) if self._form else unified
        for pattern, replacement in self._rules:
            text = pattern.sub(replacement, text)
        return unify_dates(text, self._date_order, ambiguous) if self._dates else text


class _FreeNumbers:
    """Numbers for a line's new placeholders, from 1 for each name, that it does not use yet."""

    def __init__(self, text: str) -> None:
        self._taken = values_in(text)
        self._counters: dict[str, Iterator[int]] = {}

    def take(self, name: str) -> int:
        numbers = self._counters.setdefault(name, count(1))
        return next(number for number in numbers if f"｟{name}＃{number}｠" not in self._taken)


def normalize(records: Records, **options: Unpack[NormalizeOptions]) -> RecordStream:
    """Normalize `text`, and `words` one by one."""
    return map(partial(_normalize, Normalizer(**options)), records)


def _normalize(normalizer: Normalizer, record: Record) -> Record:
    if is_settled(record):
        return record
    text, words = record.get("text"), record.get("words")
    ambiguous: list[str] = []
    try:
        if words is not None:
            record["words"] = [normalizer.word(word, ambiguous) for word in words]
        if words is not None and text == " ".join(words):
            record["text"] = " ".join(record["words"])
        elif text is not None:
            record["text"] = normalizer.line(text, ambiguous)
    except MorpipeError as error:
        raise MorpipeError(error.reason, place=place_of(record)) from None
    if (text, words) != (record.get("text"), record.get("words")):
        drop_stale(record)
    if ambiguous:
        fail(record, f"the date {ambiguous[0]} reads two ways; give --date-order dmy or mdy")
    return record
