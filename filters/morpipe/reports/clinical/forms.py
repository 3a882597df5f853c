"""Tense form by form, and the forms that a child most often lacks."""

from morpipe.measures.brown_morphemes import MorphemeUse
from morpipe.measures.scored_items import ScoredItem
from morpipe.measures.tense import TenseMarking
from morpipe.reports.clinical.reported_sample import ReportedSample

_MOST_LISTED = 4


def tense_forms(marking: TenseMarking) -> list[tuple[ScoredItem, TenseMarking]]:
    """The commonest first."""
    outcomes = (marking.supplied, marking.omitted, marking.wrong)
    items = dict.fromkeys(clause.item for clauses in outcomes for clause in clauses)
    forms = [
        (item, TenseMarking(*([it for it in clauses if it.item is item] for clauses in outcomes)))
        for item in items
    ]
    return sorted(forms, key=lambda form: -form[1].contexts)


def most_lacking(sample: ReportedSample) -> list[MorphemeUse]:
    """None under a dialect, whose own forms are nothing to treat, and none for an adult."""
    if sample.profile.dialect or not sample.is_child:
        return []
    return sample.profile.lacking[:_MOST_LISTED]


def how_lacking(use: MorphemeUse) -> str:
    """*Drived* is a different form, and no missing one."""
    ways = {"missing": use.omissions, "different": use.wrong}
    return " or ".join(way for way, evidence in ways.items() if evidence)
