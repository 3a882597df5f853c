"""Clauses for each C-unit, and the share of C-units that are grammatical."""

from dataclasses import dataclass, field

from morpipe.measures.contexts import JudgedUtterance
from morpipe.measures.counting import ratio
from morpipe.measures.scored_items import ItemEvidence, evidence_of, find


@dataclass
class ClauseCounts:
    """Utterances with no verb and no subject, such as *the end*, are no units."""

    units: int = 0
    faulty_units: int = 0
    clauses: list[ItemEvidence] = field(default_factory=list)

    @property
    def subordination(self) -> float | None:
        finite = sum(clause.item.id == "finite_clause" for clause in self.clauses)
        return ratio(finite, self.units)

    @property
    def density(self) -> float | None:
        return ratio(len(self.clauses), self.units)

    @property
    def grammatical(self) -> float | None:
        return 100 * (1 - self.faulty_units / self.units) if self.units else None

    def add(self, utterance: JudgedUtterance) -> None:
        found = [evidence_of(item, utterance, [at]) for item, at, _ in find("clauses", utterance)]
        if units := sum(evidence.item.id == "c_unit" for evidence in found):
            self.units += units
            self.faulty_units += utterance.has_error
            self.clauses += [evidence for evidence in found if evidence.item.id != "c_unit"]
