"""Brown's 14 grammatical morphemes: their uses, and the omissions that are coded."""

from dataclasses import dataclass, field

from morpipe.measures.scored_items import (
    ItemEvidence,
    ScoredItem,
    evidence_of,
    find,
    items_of,
    phrase_of,
)
from morpipe.search.attributes import SearchedUtterance

_OVERREGULARIZED = "overregularized"  # defined with the 14, but none of them


@dataclass
class MorphemeUse:
    item: ScoredItem
    uses: list[ItemEvidence] = field(default_factory=list)
    omissions: list[ItemEvidence] = field(default_factory=list)
    host_lemmas: set[str] = field(default_factory=set)

    @property
    def hosts(self) -> int:
        """With how many different words it was used."""
        return len(self.host_lemmas)

    @property
    def supplied(self) -> float | None:
        """Its share of the known contexts. With no coded omission, nobody may have looked."""
        return len(self.uses) / (len(self.uses) + len(self.omissions)) if self.omissions else None


def brown_items() -> list[ScoredItem]:
    return [item for item in items_of("morphemes") if item.id != _OVERREGULARIZED]


class MorphemeSample:
    def __init__(self) -> None:
        self._all = {item.id: MorphemeUse(item) for item in items_of("morphemes")}
        self.morphemes = [self._all[item.id] for item in brown_items()]
        self.overregularized = self._all[_OVERREGULARIZED].uses

    def add(self, utterance: SearchedUtterance) -> None:
        for item, at, _ in find("morphemes", utterance):
            phrase = phrase_of(item, utterance, at)
            host = utterance.words[next((other for other in phrase if other != at), at)]
            self._all[item.id].uses.append(evidence_of(item, utterance, phrase))
            self._all[item.id].host_lemmas.add(host.get("lemma", host["form"]).casefold())
        if utterance.marks or "omitted" in utterance.record:
            self._add_omissions(SearchedUtterance(utterance.analysis, terminator=True))

    def _add_omissions(self, utterance: SearchedUtterance) -> None:
        for at in range(len(utterance.words)):
            if utterance.mark(at).keys() & {"said", "errors"} or utterance.omitted(at):
                for use in self.morphemes:
                    if use.item.omission and use.item.omission.holds(utterance, at):
                        use.omissions.append(evidence_of(use.item, utterance, [at], 0))
