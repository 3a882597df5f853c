"""The keys of a record for what its words leave out: omissions, mazes, pauses and stutters."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from morpipe.chat.chat_word import ChatWord
from morpipe.chat.scanner import START, MainTier, scan
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Omission, Record, Stutter, Uncounted

_SIGN_OF_MORE = re.compile(r"&[^=*{}]|\[/|\([.\d]|[#↫≠^]|\w:")


def with_beside_words(record: Record) -> Record:
    """A record that an earlier release stored lacks these keys, but has the main tier for them."""
    if (
        "uncounted" in record
        or "stutters" in record
        or not _SIGN_OF_MORE.search(record.get("main", ""))
    ):
        return record
    for ca in (False, True):
        with suppress(MorpipeError):
            if (main := scan(record["main"], ca=ca)).words == record.get("words"):
                add_beside_words(record, main)
                break
    return record


def add_beside_words(record: Record, main: MainTier) -> None:
    if main.omitted:
        record["omitted"] = [_omission(it, main) for it in main.omitted]
    if main.uncounted:
        lang = record.get("lang", "")
        items = [_uncounted(it, main, lang) for it in main.uncounted]
        record["uncounted"] = items
    if main.retracings:
        record["retracings"] = [
            {"kind": kind, "first": first, "last": last} for kind, first, last in main.retracings
        ]
    if main.has_stutters and (
        stutters := [*_stutters(main.written, "word"), *_stutters(main.uncounted, "uncounted")]
    ):
        record["stutters"] = stutters


def _omission(word: ChatWord, main: MainTier) -> Omission:
    before = bisect(main.written, word.start, key=START)
    omission: Omission = {"before": before, "form": word.omitted}
    if word.errors:
        omission["errors"] = [*word.errors]
    return omission


def _uncounted(word: ChatWord, main: MainTier, lang: str) -> Uncounted:
    assert word.kind
    before = bisect(main.written, word.start, key=START)
    item: Uncounted = {"before": before, "kind": word.kind, "text": word.text}
    if word.is_unsigned and _is_filler(word.text, lang):
        item["kind"] = "filler"
    if word.said:
        item["said"] = word.said
    if word.errors:
        item["errors"] = [*word.errors]
    return item


def _is_filler(word: str, lang: str) -> bool:
    from morpipe.languages.parts.spoken import spoken_of  # only old transcripts need it

    return spoken_of(lang).is_filler(word)


def _stutters(words: Sequence[ChatWord], key: Literal["word", "uncounted"]) -> Iterator[Stutter]:
    for index, word in enumerate(words):
        for kind, units in word.stutters:
            stutter: Stutter = {"kind": kind}
            stutter[key] = index
            if units:
                stutter["units"] = units
            yield stutter
