"""Developmental Sentence Scoring. Its items are in a language's `dss.toml`."""

from morpipe.measures.length import postcodes_of
from morpipe.measures.scored_items import (
    ItemEvidence,
    ScoredItem,
    all_terms,
    evidence_of,
    find,
)
from morpipe.search.attributes import SearchedUtterance
from morpipe.stream.records import Record

DSS_SENTENCES = 50
SENTENCE_POINT = ScoredItem("sentence", "Sentence point", "the dog is barking")

_UNFINISHED = ("+...", "+..?", "+/.", "+/?", "+//.", "+//?")
_ERROR_POSTCODES = {"*", "gram", "jar", "es", "cir", "per"}


class Dss:
    """The score of the sentences that are added, up to 50 of them."""

    def __init__(self) -> None:
        self.sentences = 0
        self.points: list[ItemEvidence] = []  # with the attempt marks, which are worth none

    @property
    def is_full(self) -> bool:
        return self.sentences >= DSS_SENTENCES

    @property
    def score(self) -> float | None:
        return sum(point.points for point in self.points) / self.sentences if self.is_full else None

    def add(self, utterance: SearchedUtterance) -> None:
        self.sentences += 1
        scored: dict[tuple[str, int], ItemEvidence] = {}
        for item, at, _ in find("dss", utterance):
            category, _, points = item.id.rpartition("_")
            if (category, at) not in scored:
                scored[category, at] = evidence_of(item, utterance, [at], int(points))
        record = utterance.record
        is_correct = all(form.points for form in scored.values()) and not has_coded_error(record)
        self.points += [*scored.values(), ItemEvidence(SENTENCE_POINT, record, (), int(is_correct))]


def is_sentence(utterance: SearchedUtterance) -> bool:
    """Whether it is complete, and has a subject and a verb or is an imperative."""
    sentence = all_terms()["sentence"]
    return utterance.record.get("end") not in _UNFINISHED and any(
        sentence.holds(utterance, at) for at in range(len(utterance.words))
    )


def has_coded_error(record: Record) -> bool:
    """A `[*]` that is not for pronunciation, an omitted word, or a postcode such as `[+ gram]`."""
    codes = (code for mark in record.get("marks", ()) for code in mark.get("errors", ()))
    return (
        "omitted" in record
        or any(code.partition(":")[0] != "p" for code in codes)
        or ("postcodes" in record and not _ERROR_POSTCODES.isdisjoint(postcodes_of(record)))
    )
