"""An utterance as the child said it, for readers who do not know CHAT."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from morpipe.measures.scored_items import ItemEvidence
from morpipe.reports.web_page import without_times
from morpipe.stream.records import Record
from morpipe.stream.terminators import plain_terminator
from morpipe.ud.word import is_punctuation


class QuotedWord(NamedTuple):
    text: str
    is_marked: bool = False
    meant: str = ""  # for a word that is coded as an error
    is_error: bool = False
    is_omitted: bool = False


def main_tier(record: Record) -> str:
    """As it was transcribed, without its times."""
    return without_times(record.get("main", "")) or record.get("text", "")


def clearest(uses: Iterable[ItemEvidence]) -> ItemEvidence:
    """The one to show: the first that is all intelligible and has no codes, if there is one."""
    return min(uses, key=lambda use: ("unintelligible" in use.record, "marks" in use.record))


def quoted(record: Record, marked: Collection[int] = ()) -> list[QuotedWord]:
    """`he goed home` for `he goed [: went] [*] home`. Retraced words are left out."""
    end = record.get("end", ".")
    words = list(_words(record, marked))
    return [*words, QuotedWord("…" if end.startswith(("+..", "+/")) else plain_terminator(end))]


def _words(record: Record, marked: Collection[int]) -> Iterator[QuotedWord]:
    words = record.get("words", [])
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    omitted: dict[int, list[QuotedWord]] = {}
    for omission in record.get("omitted", ()):
        omitted.setdefault(omission["before"], []).append(
            QuotedWord(omission["form"], is_omitted=True)
        )
    at = 0
    while at < len(words):
        yield from omitted.get(at, ())
        mark, start = marks.get(at, {"word": at}), at
        at += 1
        while "said" in mark and at in marks and marks[at].get("said") == mark["said"]:
            if words[at] == words[start]:  # the same error twice
                break
            at += 1  # one word was replaced by several
        text, meant = mark.get("said", words[start]), " ".join(words[start:at])
        yield QuotedWord(
            "," if is_punctuation(text) else text.replace("_", " "),
            is_marked=any(index in marked for index in range(start, at)),
            meant=meant if "errors" in mark and meant != text else "",
            is_error="errors" in mark,
        )
    yield from omitted.get(at, ())
