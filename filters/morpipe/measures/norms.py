"""Measures by age in a reference group: a table that comes with morpipe, or a user's own."""

from typing import Literal, NamedTuple

from morpipe.measures.counting import Counting
from morpipe.stream.tasks import Task

# The columns of `ud2profile` that a table may have. Counts of single forms are left out, since
# they say more about the sample's size than about the speaker.
MEASURES = (
    *("mlu_words", "mlu_morphemes", "tense", "subordination", "clausal_density", "grammatical"),
    *("ipsyn", "ipsyn_c", "dss", "verbs_per_utterance", "idea_density"),
    *("noun_verb", "open_closed"),
    *("utterances", "tokens", "types", "ttr", "mattr", "ndw_100", "vocd"),
    *("intelligibility", "words_per_turn", "utterances_per_turn"),
)

Verdict = Literal["below", "within", "above", ""]


class NormSpread(NamedTuple):
    """The typical range is one standard deviation either side of the mean."""

    mean: float
    sd: float

    @property
    def low(self) -> float:
        return round(self.mean - self.sd, 2)

    @property
    def high(self) -> float:
        return round(self.mean + self.sd, 2)

    def distance(self, value: float) -> float:
        """In standard deviations."""
        return (value - self.mean) / self.sd

    def verdict(self, value: float) -> Verdict:
        """By the figures as they are printed, so that a reader finds the same."""
        shown = round(value, 2)
        return "below" if shown < self.low else "above" if shown > self.high else "within"


class AgeBand(NamedTuple):
    first: int  # in whole months, both within the band
    last: int
    spreads: dict[str, NormSpread]  # by measure


class Accuracy(NamedTuple):
    """How many children were `below`, each by norms that were made without her."""

    impaired: int
    impaired_below: int
    typical: int
    typical_below: int


class Norms(NamedTuple):
    bands: list[AgeBand]  # by age
    source: str
    sampled: str = ""
    language: str = ""  # if they hold for only one
    task: Task | Literal[""] = ""  # tables of version 1 do not say
    dialect: str = ""
    counting: Counting = Counting()
    correlation: float = 0  # of length with tense, among children of one age
    accuracy: Accuracy | None = None
    name: str = ""  # as the user gave it; empty for the default

    @property
    def measures(self) -> list[str]:
        return [name for name in MEASURES if any(name in band.spreads for band in self.bands)]

    def band_of(self, months: float) -> AgeBand | None:
        return next((band for band in self.bands if band.first <= int(months) <= band.last), None)
