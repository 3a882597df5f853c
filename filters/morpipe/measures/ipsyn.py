"""The Index of Productive Syntax. Its items are in a language's `ipsyn.toml`."""

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass, field

from morpipe.measures.scored_items import (
    ItemEvidence,
    SampledUtterance,
    ScoredItem,
    evidence_of,
    find,
    items_of,
    phrase_of,
)
from morpipe.stream.records import Record

IPSYN_UTTERANCES = 100
SHORT_UTTERANCES = 50
SUBSCALES = "NVQS"
_MOST_POINTS = 2


@dataclass
class ItemScore:
    """An item, and up to two different exemplars of it."""

    item: ScoredItem
    _free: dict[Hashable, ItemEvidence] = field(default_factory=dict, repr=False)
    _rote: dict[Hashable, ItemEvidence] = field(default_factory=dict, repr=False)

    @property
    def exemplars(self) -> list[ItemEvidence]:
        """Each earns a point. One that may be rote counts only beside one that is not."""
        rote = [evidence for key, evidence in self._rote.items() if key not in self._free]
        return [*self._free.values(), *rote][:_MOST_POINTS] if self._free else []

    @property
    def is_full(self) -> bool:
        return len(self._free) == _MOST_POINTS

    def frozen(self) -> "ItemScore":
        return ItemScore(self.item, dict(self._free), dict(self._rote))

    def offer(self, key: Hashable, evidence: ItemEvidence, rote: bool) -> None:
        """Exemplars with the same key do not differ."""
        (self._rote if rote else self._free).setdefault(key, evidence)


class Ipsyn:
    """The score of the utterances that are added, up to 100 of them."""

    def __init__(self, lang: str) -> None:
        self.needs = IPSYN_UTTERANCES
        self.records: list[Record] = []
        self.items = [ItemScore(item) for item in items_of("ipsyn", lang)]
        self._scores = {score.item.id: score for score in self.items}
        self._full: set[ScoredItem] = set()

    @property
    def utterances(self) -> int:
        return len(self.records)

    @property
    def is_full(self) -> bool:
        return self.utterances >= self.needs

    @property
    def most(self) -> int:
        return _MOST_POINTS * len(self.items)

    @property
    def subscales(self) -> dict[str, int]:
        """The points so far for nouns, verbs, questions and negations, and sentences."""
        points = dict.fromkeys(SUBSCALES, 0)
        for score in self.items:
            points[score.item.id[0]] += len(score.exemplars)
        return points

    @property
    def total(self) -> int | None:
        return sum(self.subscales.values()) if self.is_full else None

    def shortened(self) -> "Ipsyn":
        """IPSyn-C as it stands now. It has the same rules, but fewer items and utterances."""
        short = copy(self)
        short.needs, short.records = SHORT_UTTERANCES, list(self.records)
        short.items = [score.frozen() for score in self.items if score.item.short_scale]
        return short

    def add(self, utterance: SampledUtterance) -> None:
        self.records.append(utterance.record)
        found = list(find("ipsyn", utterance, self._full))
        met = {item.id for item, _, _ in found}
        for item, at, number in found:
            phrase = phrase_of(item, utterance, at)
            key = number if item.queries[1:] else _key(item, utterance, at, phrase)
            rote = bool(item.second and item.second.holds(utterance, at))
            self._offer(key, evidence_of(item, utterance, phrase), rote)
            for simpler in self._credited(item, utterance, at, met):
                self._offer(key, evidence_of(simpler, utterance, phrase)._replace(via=item), rote)

    def _offer(self, key: Hashable, evidence: ItemEvidence, rote: bool) -> None:
        if evidence.item not in self._full:
            score = self._scores[evidence.item.id]
            score.offer(key, evidence, rote)
            if score.is_full:
                self._full.add(evidence.item)

    def _credited(
        self, item: ScoredItem, utterance: SampledUtterance, at: int, met: set[str]
    ) -> list[ScoredItem]:
        """The simpler items down the chain of credits, but for those that the utterance has met."""
        chain = [item]
        for link in chain:
            chain += [
                self._scores[id].item
                for id, condition in link.credits.items()
                if id not in met and (not condition or condition.holds(utterance, at))
            ]
        return chain[1:]


def _key(item: ScoredItem, utterance: SampledUtterance, at: int, phrase: list[int]) -> Hashable:
    if item.phrase:
        return tuple(utterance.words[other]["form"].casefold() for other in phrase)
    word = utterance.words[at]
    return word.get("lemma", word["form"]).casefold()
