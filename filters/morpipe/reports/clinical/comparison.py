"""A sample's MLU beside the norms for the child's age, or the reason why it cannot stand there."""

from typing import NamedTuple

from morpipe.measures.length import LengthMeasures
from morpipe.measures.norms import UNITS, AgeBand, Norms, NormSpread
from morpipe.stream.languages import normal_language


class MluStanding(NamedTuple):
    """MLU in one unit."""

    unit: str
    value: float
    spread: NormSpread | None

    @property
    def distance(self) -> float:
        """In standard deviations, as it is shown, so that the verdict agrees with the figure."""
        return round(self.spread.distance(self.value), 1) if self.spread else 0

    @property
    def verdict(self) -> str:
        return "below" if self.distance < -1 else "above" if self.distance > 1 else "within"


class NormComparison(NamedTuple):
    standings: list[MluStanding]  # those that have norms first
    band: AgeBand | None
    obstacle: str  # why there is no band


def compare(length: LengthMeasures, norms: Norms) -> NormComparison:
    obstacle = _obstacle(length, norms)
    band = None if obstacle or length.months is None else norms.band_of(length.months)
    standings = [
        MluStanding(unit, value, band.spreads.get(unit) if band else None)
        for unit in UNITS
        if (value := getattr(length, f"mlu_{unit}")) is not None
    ]
    standings.sort(key=lambda standing: not standing.spread)
    if band and not any(standing.spread for standing in standings):
        return NormComparison(standings, None, "the norms do not count length as this sample does")
    return NormComparison(standings, band, obstacle)


def fits_language(length: LengthMeasures, norms: Norms) -> bool:
    languages = set(map(normal_language, length.lang.split())) or {"eng"}
    return not norms.language or languages == {norms.language}


def short_age(months: float) -> str:
    """As clinicians write it: `4;2`."""
    return "{};{}".format(*divmod(int(months), 12))


def _obstacle(length: LengthMeasures, norms: Norms) -> str:
    if not fits_language(length, norms):
        language = "English" if norms.language == "eng" else f"one language ({norms.language})"
        return f"the norms are for samples wholly in {language}"
    if length.months is None:
        return "the sample does not give the speaker's age"
    if not norms.band_of(length.months):
        ages = f"{short_age(norms.bands[0].first)} to {short_age(norms.bands[-1].last)}"
        return f"the norms have no group of this age (they run from {ages})"
    return ""
