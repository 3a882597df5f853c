"""`ud2table`: a row for each UD word."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from morpipe.mor.analysis import FinishedAnalysis, analyses_of, warn_of_untagged
from morpipe.search.attributes import RECORD_KEYS
from morpipe.search.choice import Choice
from morpipe.stream.arguments import Strings
from morpipe.stream.messages import counted, warn
from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import Mark, Records


class WordRow(NamedTuple):
    """The fields are the columns of `ud2table`."""

    file: str | None
    line: int | None
    utt: int | None
    corpus: str | None
    speaker: str | None
    role: str | None
    months: float | None
    child_months: float | None
    start_ms: int | None
    end_ms: int | None
    gem: str | None
    postcodes: str
    lang: str | None
    word_index: int | None
    word: str
    said: str | None
    errors: str
    special_form: str | None
    gra_index: int
    form: str
    lemma: str | None
    upos: str | None
    xpos: str | None
    feats: str | None
    head: int
    head_lemma: str | None
    deprel: str
    mor: str
    confidence: float | None
    parse_confidence: float | None
    sex: str | None
    group: str | None
    date: str | None
    task: str | None


def ud2table(records: Records, *, speaker: Strings = (), gem: Strings = ()) -> Iterator[WordRow]:
    """A row for each UD word of the tagged records, the terminator included.

    `speaker` chooses by code or role, as `"CHI"` or `["Mother", "Father"]`.
    """
    untagged = skipped = 0
    for analysis in analyses_of(Choice(speaker, gem).among(records)):
        untagged += analysis.lacks_tags
        skipped += "skip" in analysis.record
        yield from _rows(analysis)
    warn_of_untagged(untagged)
    if skipped:
        warn(f"no rows for {counted(skipped, 'utterance')} that an earlier stage skipped")


def _rows(analysis: FinishedAnalysis) -> Iterator[WordRow]:
    record, words, marks = analysis.record, analysis.with_terminator(), analysis.marks
    shared: dict[str, Any] = {key: record.get(key) for key in RECORD_KEYS & {*WordRow._fields}}
    shared["start_ms"], shared["end_ms"] = record.get("time") or (None, None)
    shared["postcodes"] = "|".join(record.get("postcodes", ()))
    for word, chunk in zip_longest(words, analysis.chunks):
        chunk = chunk or record.get("end", word["form"])
        index = word.get("word")
        mark = marks.get(-1 if index is None else index) or Mark(word=0)
        yield WordRow(
            **shared,
            lang=word.get("lang") or "|".join(mark.get("langs", [record.get("lang", "")])),
            word_index=None if index is None else index + 1,
            word=chunk if index is None else record["words"][index],
            said=mark.get("said"),
            errors="|".join(mark.get("errors", ())),
            special_form=mark.get("form"),
            gra_index=word["id"],
            form=word["form"],
            lemma=word.get("lemma"),
            upos=word.get("upos"),
            xpos=word.get("xpos"),
            feats=word.get("feats"),
            head=word["head"],
            head_lemma=words[word["head"] - 1].get("lemma") if word["head"] else None,
            deprel=word["deprel"],
            mor=chunk,
            confidence=CONFIDENCE.of(word),
            parse_confidence=PARSE_CONFIDENCE.of(word),
        )
