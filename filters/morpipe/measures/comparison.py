"""A sample beside the norms for the child's age, or the reason why it cannot stand there."""

from collections.abc import Mapping
from math import ceil, sqrt
from typing import Literal, NamedTuple

from morpipe.measures.norms import AgeBand, Norms, NormSpread, Verdict
from morpipe.stream.messages import counted
from morpipe.stream.speakers import short_age

CUT_OFF = 1.0  # in standard deviations, for the overall finding as for each measure
FEWEST_UTTERANCES = 20
FEWEST_CONTEXTS = 5

_LENGTHS = ("mlu_morphemes", "mlu_words")
# What a dialect's own forms would lower.
_OF_ONE_DIALECT = ("tense", "grammatical", "dss", "subordination", "clausal_density")
_TASK_NAMES = {"conversation": "conversation", "narrative": "a story", "other": "another task"}

Obstacle = Literal[
    "",
    "task_unknown",
    "task_differs",
    "language",
    "no_age",
    "age",
    "measures",
    "too_short",
    "length_only",
    "dialect",
]


class SampleFacts(NamedTuple):
    """What settles whether a table suits a sample, and the sample's figures by column."""

    task: str
    languages: frozenset[str]
    months: float | None
    dialect: str
    values: Mapping[str, float]


class Standing(NamedTuple):
    """One measure against its band."""

    measure: str
    value: float
    spread: NormSpread

    @property
    def z(self) -> float:
        return self.spread.distance(self.value)

    @property
    def verdict(self) -> Verdict:
        return self.spread.verdict(self.value)


class Comparison(NamedTuple):
    norms: Norms
    band: AgeBand | None = None
    standings: Mapping[str, Standing] = {}
    overall_z: float | None = None
    verdict: Verdict = ""
    obstacle: Obstacle = ""  # why there is no verdict, or why it rests on length alone
    reason: str = ""  # the same in words
    remedy: str = ""

    @property
    def length(self) -> Standing | None:
        return next((self.standings[name] for name in _LENGTHS if name in self.standings), None)

    @property
    def tense(self) -> Standing | None:
        return self.standings.get("tense")

    def cells(self) -> dict[str, float | str | None]:
        scores = {f"{name}_z": standing.z for name, standing in self.standings.items()}
        return {**scores, "overall_z": self.overall_z, "verdict": self.verdict}


def comparison_columns(norms: Norms) -> list[str]:
    return [*(f"{name}_z" for name in norms.measures), "overall_z", "verdict"]


def suits_task(norms: Norms, task: str) -> bool:
    """Naming a table says that the sample suits it, unless both state tasks and these differ."""
    return task == norms.task or bool(norms.name and not (task and norms.task))


def is_comparable(name: str, sample: SampleFacts, norms: Norms) -> bool:
    """Whether the sample has this measure, in a way that the norms' children had it."""
    if name == "tense" and sample.values.get("tense_contexts", 0) < FEWEST_CONTEXTS:
        return False
    return name in sample.values and (name not in _OF_ONE_DIALECT or _shares_dialect(sample, norms))


def compare(sample: SampleFacts, norms: Norms) -> Comparison:
    """The verdict weighs length and tense alike. Length alone can only give `below`."""
    if unsuited := _unsuited(sample, norms):
        return unsuited
    band = norms.band_of(sample.months or 0)
    spreads = band.spreads if band else {}
    standings = {
        name: Standing(name, sample.values[name], spread)
        for name, spread in spreads.items()
        if is_comparable(name, sample, norms)
    }
    found = Comparison(norms, band, standings)
    if not (length := found.length):
        return _blocked(Comparison(norms), "measures", "the norms do not count length in this way")
    if tense := found.tense:
        overall = round((length.z + tense.z) / sqrt(2 + 2 * norms.correlation), 2)
        verdict: Verdict = "below" if overall < -CUT_OFF else "within"
        found = found._replace(overall_z=overall, verdict="above" if overall > CUT_OFF else verdict)
    else:
        verdict = "below" if length.verdict == "below" else ""
        found = _on_length_alone(found._replace(overall_z=length.z, verdict=verdict), sample)
    return _if_long_enough(found, int(sample.values["utterances"]), spreads)


def _unsuited(sample: SampleFacts, norms: Norms) -> Comparison | None:
    none = Comparison(norms)
    if norms.language and sample.languages != {norms.language}:
        reason = "the norms are of another language, or the sample has more than one"
        return _blocked(none, "language", reason, "name a table for this language with --norms")
    if not suits_task(norms, sample.task):
        return _of_another_task(sample.task, norms)
    if sample.months is None:
        remedy = "give the age in the file, or with chat-report's --age"
        return _blocked(none, "no_age", "the speaker's age is not known", remedy)
    if not norms.band_of(sample.months):
        ages = f"{short_age(norms.bands[0].first)} to {short_age(norms.bands[-1].last)}"
        return _blocked(none, "age", f"the norms have no group of this age (they run from {ages})")
    return None


def _of_another_task(task: str, norms: Norms) -> Comparison:
    theirs = f"the norms are of {_TASK_NAMES[norms.task]}"
    if not task:
        reason = f"{theirs}, and the sample does not say what its task was"
        remedy = f"if it was {_TASK_NAMES[norms.task]}, give --task {norms.task}"
        return _blocked(Comparison(norms), "task_unknown", reason, remedy)
    remedy = "make a table for this task with learn-norms, and name it with --norms"
    if task == "narrative":
        remedy = f"if these are the ENNI's picture stories, give --norms enni; otherwise {remedy}"
    reason = f"{theirs}, and this sample is of {_TASK_NAMES[task]}"
    return _blocked(Comparison(norms), "task_differs", reason, remedy)


def _shares_dialect(sample: SampleFacts, norms: Norms) -> bool:
    return sample.dialect.casefold() == norms.dialect.casefold()


def _on_length_alone(found: Comparison, sample: SampleFacts) -> Comparison:
    if not _shares_dialect(sample, found.norms):
        reason = "the norms are of another dialect, so tense is not compared"
        return _blocked(found, "dialect", reason, "learn-norms makes a table for any dialect")
    if found.band and "tense" in found.band.spreads:
        reason = f"the sample has fewer than {FEWEST_CONTEXTS} places that need a tense"
        return _blocked(found, "length_only", reason, "take a longer sample")
    reason = "these norms have no figures for tense, and length alone cannot rule a disorder out"
    remedy = "use the ENNI's stories with --norms enni, or make a table with learn-norms"
    return _blocked(found, "length_only", reason, f"for a finding from tense too, {remedy}")


def _if_long_enough(found: Comparison, size: int, spreads: Mapping[str, NormSpread]) -> Comparison:
    """Some tasks draw few utterances from any child, and a third of the usual number will do."""
    usual = spreads["utterances"].mean if "utterances" in spreads else 3 * FEWEST_UTTERANCES
    if size >= (fewest := ceil(min(FEWEST_UTTERANCES, usual / 3))):
        return found
    reason = f"the sample has only {counted(size, 'utterance')}, and at least {fewest} are needed"
    return _blocked(found._replace(verdict=""), "too_short", reason, "take a longer sample")


def _blocked(found: Comparison, obstacle: Obstacle, reason: str, remedy: str = "") -> Comparison:
    return found._replace(obstacle=obstacle, reason=reason, remedy=remedy)
