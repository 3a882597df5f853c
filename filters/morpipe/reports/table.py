"""`ud2table`: a row for each UD word."""

from collections.abc import Iterator
from typing import NamedTuple

from morpipe.mor.chunks import Chunk
from morpipe.reports.utterance import TaggedUtterance, read_utterances, warn_of_untagged
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Mark, Record, Records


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


def ud2table(records: Records) -> Iterator[WordRow]:
    """A row for each UD word of the tagged records, the terminator included."""
    untagged = skipped = 0
    for utterance in read_utterances(records):
        untagged += utterance.lacks_tags
        skipped += "skip" in utterance.record
        if utterance.chunks:
            yield from _rows(utterance)
    warn_of_untagged(untagged)
    if skipped:
        warn(f"no rows for {counted(skipped, 'utterance')} that an earlier stage skipped")


def _rows(utterance: TaggedUtterance) -> Iterator[WordRow]:
    record, chunks, marks = utterance.record, utterance.chunks, utterance.marks
    if record["ud"][-1].get("end"):
        chunks = [*chunks, _terminator(record, chunks)]
    start, end = record.get("time") or (None, None)
    for chunk in chunks:
        word = chunk.word
        index = word.get("word")
        mark = marks.get(-1 if index is None else index) or Mark(word=0)
        yield WordRow(
            file=record.get("file"),
            line=record.get("line"),
            utt=record.get("utt"),
            corpus=record.get("corpus"),
            speaker=record.get("speaker"),
            role=record.get("role"),
            months=record.get("months"),
            child_months=record.get("child_months"),
            start_ms=start,
            end_ms=end,
            gem=record.get("gem"),
            postcodes="|".join(record.get("postcodes", ())),
            lang=word.get("lang") or "|".join(mark.get("langs", [record.get("lang", "")])),
            word_index=None if index is None else index + 1,
            word=chunk.text if index is None else record["words"][index],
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
            head_lemma=chunks[word["head"] - 1].word.get("lemma") if word["head"] else None,
            deprel=word["deprel"],
            mor=chunk.text,
            confidence=utterance.confidence(chunk),
        )


def _terminator(record: Record, chunks: list[Chunk]) -> Chunk:
    """As %gra has it: last, and hanging from the root."""
    root = next(chunk.word["id"] for chunk in chunks if not chunk.word["head"])
    word = record["ud"][-1] | {"id": len(chunks) + 1, "head": root, "deprel": "punct"}
    return Chunk(record.get("end", word["form"]), word, [])
