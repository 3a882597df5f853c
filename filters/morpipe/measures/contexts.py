"""What was said, what was needed, and whether the two agree.

Every count, share and score that tells a right form from a wrong one reads it from here. The
rules are in a language's `contexts.toml` and `morphemes.toml`.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from more_itertools import ilen

from morpipe.measures.counting import postcodes_of
from morpipe.measures.scored_items import (
    ItemEvidence,
    SampledUtterance,
    evidence_of,
    find,
    phrase_of,
    word_is,
    words_that_are,
)
from morpipe.mor.analysis import FinishedAnalysis
from morpipe.stream.records import Mark, Record

Outcome = Literal["supplied", "omitted", "wrong"]

_ERROR_POSTCODES = {"*", "gram", "jar", "es", "cir", "per"}
_NEARBY_UTTERANCES = 8  # on each side, which show whether an utterance is told in the past


class Context(NamedTuple):
    """A place that needs a morpheme."""

    evidence: ItemEvidence  # its `item` is the morpheme
    outcome: Outcome
    at: int  # among the utterance's UD words


class JudgedUtterance(SampledUtterance):
    """An utterance, with its obligatory contexts and its errors."""

    def __init__(self, analysis: FinishedAnalysis, *, dialect: bool = False) -> None:
        super().__init__(analysis)
        self._dialect = dialect

    @cached_property
    def contexts(self) -> list[Context]:
        """In a dialect, a form of its own such as *they was* is supplied. A zero form is not."""
        found = [
            Context(evidence_of(item, self, phrase_of(item, self, at)), "supplied", at)
            for item, at, _ in find("morphemes", self)
        ]
        for item, at, _ in find("morphemes", self, key="omission"):
            found.append(Context(evidence_of(item, self, [at], 0), "omitted", at))
        for item, at, _ in find("morphemes", self, key="wrong"):
            allowed = self.is_allowed(at)
            evidence = evidence_of(item, self, [at], int(allowed))
            found.append(Context(evidence, "supplied" if allowed else "wrong", at))
        return found

    @cached_property
    def has_error(self) -> bool:
        """Whether one is coded or found, other than the forms of the speaker's dialect."""
        if _has_error_postcode(self.record):
            return True
        faulty = {context.at for context in self.contexts if context.outcome != "supplied"}
        faulty.update(words_that_are("mistaken", self))
        if has_coded_error(self.record):
            places = range(len(self.words))
            faulty.update(at for at in places if self.omitted(at) or _is_coded(self.mark(at)))
        return not all(map(self.is_allowed, faulty))

    def is_allowed(self, at: int) -> bool:
        """Whether a form that mainstream speech lacks is the dialect's own."""
        return self._dialect and word_is("dialect_form", self, at)


def judged(
    analyses: Iterable[FinishedAnalysis], *, narrative: bool, dialect: bool
) -> list[JudgedUtterance]:
    """One speaker's utterances, each read in the light of those around it."""
    utterances = [JudgedUtterance(analysis, dialect=dialect) for analysis in analyses]
    for _, run in groupby(utterances, lambda utterance: utterance.record.get("gem")):
        told = [utterance for utterance in run if not _is_quotation(utterance.record)]
        times = list(map(_verb_times, told))
        for at, utterance in enumerate(told):
            nearby = times[max(at - _NEARBY_UTTERANCES, 0) : at + _NEARBY_UTTERANCES + 1]
            if _is_past(*map(sum, zip(*nearby, strict=True)), narrative=narrative):
                utterance.settle("told_in_past")
            if narrative:
                utterance.settle("in_narrative")
    return utterances


def has_coded_error(record: Record) -> bool:
    """A `[*]` that is not for pronunciation, an omitted word, or a postcode such as `[+ gram]`."""
    marks = record.get("marks", ())
    return "omitted" in record or any(map(_is_coded, marks)) or _has_error_postcode(record)


def _is_coded(mark: Mark) -> bool:
    return any(code.partition(":")[0] != "p" for code in mark.get("errors", ()))


def _has_error_postcode(record: Record) -> bool:
    return "postcodes" in record and not _ERROR_POSTCODES.isdisjoint(postcodes_of(record))


def _verb_times(utterance: SampledUtterance) -> list[int]:
    """How many verbs tell a story in the past, how many in the present, and all of them."""
    terms = ("story_past", "story_present", "any_verb")
    return [ilen(words_that_are(term, utterance)) for term in terms]


def _is_past(past: int, present: int, verbs: int, *, narrative: bool) -> bool:
    """Talk that is not known to be a story is of the present, unless most of its verbs are past."""
    is_story = narrative or (past > 2 and 2 * past >= verbs)
    return is_story and past >= max(2, 3 * present)


def _is_quotation(record: Record) -> bool:
    return record.get("main", "").startswith(('+"', "“"))
