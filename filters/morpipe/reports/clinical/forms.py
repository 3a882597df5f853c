"""Tense form by form, and the forms that a child most often lacks."""

from typing import NamedTuple

from morpipe.measures.brown_morphemes import MorphemeUse
from morpipe.measures.scored_items import ItemEvidence, ScoredItem
from morpipe.measures.tense import TenseMarking
from morpipe.reports.clinical.reported_sample import ReportedSample

_MOST_LISTED = 4


class TenseForm(NamedTuple):
    item: ScoredItem
    supplied: list[ItemEvidence]
    omitted: list[ItemEvidence]
    wrong: list[ItemEvidence]

    @property
    def contexts(self) -> int:
        return len(self.supplied) + len(self.omitted) + len(self.wrong)


def tense_forms(marking: TenseMarking) -> list[TenseForm]:
    """The commonest first."""
    outcomes = (marking.supplied, marking.omitted, marking.wrong)
    items = dict.fromkeys(clause.item for clauses in outcomes for clause in clauses)
    forms = [
        TenseForm(item, *([it for it in clauses if it.item is item] for clauses in outcomes))
        for item in items
    ]
    return sorted(forms, key=lambda form: -form.contexts)


def most_lacking(sample: ReportedSample) -> list[MorphemeUse]:
    """None under a dialect, whose own forms are nothing to treat, and none for an adult."""
    if sample.profile.dialect or not sample.is_child:
        return []
    return sample.profile.lacking[:_MOST_LISTED]
