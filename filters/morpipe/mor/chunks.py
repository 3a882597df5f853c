"""The finished analysis, word by word."""

from typing import NamedTuple

from morpipe.mor.analysis import analysis_of
from morpipe.stream.records import Record, UdWord


class Chunk(NamedTuple):
    text: str
    word: UdWord
    sources: list[int]


def chunks_of(record: Record) -> list[Chunk]:
    _, words, chunks = analysis_of(record)
    same = len(words) >= len(record.get("ud", ())) - 1 and len(words) <= len(record.get("ud", ()))
    return [Chunk(c, w, [w["id"]] if same else []) for c, w in zip(chunks, words, strict=True)]
