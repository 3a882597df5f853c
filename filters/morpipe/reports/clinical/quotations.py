"""An utterance as it was said, for readers who do not know CHAT."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from morpipe.measures.counting import is_unfinished
from morpipe.measures.scored_items import ItemEvidence
from morpipe.stream.records import Record
from morpipe.stream.speech import MAZE_KINDS
from morpipe.stream.terminators import plain_terminator
from morpipe.ud.word import is_punctuation

_BRIEF = 10  # words


class QuotedPiece(NamedTuple):
    """A word, a maze, or something in brackets that was not said."""

    text: str
    kind: Literal["word", "error", "maze", "note", "stop"] = "word"
    is_marked: bool = False


def clearest(uses: Iterable[ItemEvidence], count: int = 1) -> list[ItemEvidence]:
    """Those to show: the first that differ, and of those the whole, brief and uncoded ones."""
    different = {tuple(use.record["words"]): use for use in reversed(list(uses))}
    return sorted(different.values(), key=_obscurity)[:count]


def quoted(record: Record, marked: Collection[int] = (), mazes: bool = False) -> list[QuotedPiece]:
    """`he goed [went] [unclear].` for `he goed [: went] [*] xxx .`"""
    pieces = _joined(piece for piece in _pieces(record, marked) if mazes or piece.kind != "maze")
    if not pieces:
        return [QuotedPiece("no words", "note")]
    end = record.get("end", ".")
    stop = "…" if is_unfinished(record) else ":" if end == '+"/.' else plain_terminator(end)
    return [*pieces, QuotedPiece(stop, "stop")]


def plainly(record: Record) -> str:
    """As running text, with no stop and nothing that was not said."""
    said = (piece for piece in quoted(record)[:-1] if piece.kind != "note")
    return "".join(f"{' ' * (piece.kind != 'stop')}{piece.text}" for piece in said).strip()


def _obscurity(use: ItemEvidence) -> tuple[bool, bool, bool, int]:
    record = use.record
    is_partial = "unintelligible" in record or is_unfinished(record)
    return is_partial, len(record["words"]) > _BRIEF, "marks" in record, record.get("utt", 0)


def _pieces(record: Record, marked: Collection[int]) -> Iterator[QuotedPiece]:
    words, between = record.get("words", record.get("text", "").split()), _between_words(record)
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    at = 0
    while at < len(words):
        yield from between.get(at, ())
        mark, start = marks.get(at, {"word": at}), at
        at += 1
        while "said" in mark and at in marks and marks[at].get("said") == mark["said"]:
            if words[at] == words[start]:  # the same error twice
                break
            at += 1  # one word was replaced by several
        text, meant = mark.get("said", words[start]), " ".join(words[start:at])
        if is_punctuation(text):
            yield QuotedPiece(",", "stop")
            continue
        is_marked = any(index in marked for index in range(start, at))
        yield QuotedPiece(
            text.replace("_", " "), "error" if "errors" in mark else "word", is_marked
        )
        if "errors" in mark and meant != text:
            yield QuotedPiece(meant, "note")
    yield from between.get(at, ())


def _between_words(record: Record) -> dict[int, list[QuotedPiece]]:
    """What is no counted word, by the index of the word that follows it."""
    between: dict[int, list[QuotedPiece]] = {}
    for item in record.get("uncounted", ()):
        if item["kind"] == "unintelligible":
            note = "not transcribed" if item["text"] == "www" else "unclear"
            between.setdefault(item["before"], []).append(QuotedPiece(note, "note"))
        elif item["kind"] in MAZE_KINDS:
            text = item.get("said", item["text"]).replace("_", " ")
            between.setdefault(item["before"], []).append(QuotedPiece(text, "maze"))
    for omission in record.get("omitted", ()):
        between.setdefault(omission["before"], []).append(QuotedPiece(omission["form"], "note"))
    return between


def _joined(pieces: Iterable[QuotedPiece]) -> list[QuotedPiece]:
    """Neighbouring mazes are one, and no comma opens an utterance or follows another."""
    joined: list[QuotedPiece] = []
    for piece in pieces:
        last = joined[-1].kind if joined else "stop"
        if piece.kind == last == "maze":
            joined[-1] = QuotedPiece(f"{joined[-1].text} {piece.text}", "maze")
        elif not piece.kind == last == "stop":
            joined.append(piece)
    return joined
