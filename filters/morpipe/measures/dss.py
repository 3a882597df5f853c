"""Developmental Sentence Scoring. Its items are in a language's `dss.toml`."""

from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.counting import is_unfinished
from morpipe.measures.scored_items import ItemEvidence, ScoredItem, evidence_of, find, has_word
from morpipe.stream.records import Record

DSS_SENTENCES = 50
SENTENCE_POINT = ScoredItem("sentence", "Sentence point", "the dog is barking")


class Dss:
    """The score of the sentences that are added, up to 50 of them."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self.points: list[ItemEvidence] = []  # with the attempt marks, which are worth none

    @property
    def sentences(self) -> int:
        return len(self.records)

    @property
    def is_full(self) -> bool:
        return self.sentences >= DSS_SENTENCES

    @property
    def score(self) -> float | None:
        return sum(point.points for point in self.points) / self.sentences if self.is_full else None

    def add(self, utterance: JudgedUtterance) -> None:
        self.records.append(utterance.record)
        scored: dict[tuple[str, int], ItemEvidence] = {}
        for item, at, _ in find("dss", utterance):
            category, _, points = item.id.rpartition("_")
            if (category, at) not in scored and (int(points) or not utterance.is_allowed(at)):
                scored[category, at] = evidence_of(item, utterance, [at], int(points))
        is_correct = all(form.points for form in scored.values()) and not utterance.has_error
        point = ItemEvidence(SENTENCE_POINT, utterance.record, (), int(is_correct))
        self.points += [*scored.values(), point]


def is_sentence(utterance: JudgedUtterance) -> bool:
    """Whether it is complete, and has a subject and a verb or is an imperative."""
    return not is_unfinished(utterance.record) and has_word("sentence", utterance)
