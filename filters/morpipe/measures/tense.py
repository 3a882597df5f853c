"""Tense marking: how often the forms that carry tense were said where they were needed."""

from dataclasses import dataclass, field

from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.counting import ratio
from morpipe.measures.scored_items import ItemEvidence, word_is


@dataclass
class TenseMarking:
    """The `item` of each piece of evidence is the morpheme that was needed."""

    supplied: list[ItemEvidence] = field(default_factory=list)
    omitted: list[ItemEvidence] = field(default_factory=list)
    wrong: list[ItemEvidence] = field(default_factory=list)

    @property
    def contexts(self) -> int:
        return len(self.supplied) + len(self.omitted) + len(self.wrong)

    @property
    def percent(self) -> float | None:
        return ratio(100 * len(self.supplied), self.contexts)

    def add(self, utterance: JudgedUtterance) -> None:
        for evidence, outcome, at in utterance.contexts:
            if outcome in evidence.item.tense and word_is("needs_tense", utterance, at):
                getattr(self, outcome).append(evidence)
