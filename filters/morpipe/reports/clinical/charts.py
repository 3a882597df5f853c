"""Where things stand in the report's charts, in percent, so that they fit any width."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from morpipe.measures.length import LengthMeasures, UtteranceLength
from morpipe.measures.norms import Norms, NormSpread
from morpipe.reports.clinical.comparison import MluStanding, fits_language, short_age

_MOST_TICKS = 8
_LONGEST_BAR = 12
_AGE_STEPS = (1, 2, 3, 6, 12, 24, 60, 120)  # in months


class ChartScale(NamedTuple):
    """Values from `low` to `high`, laid from `start` to `end` percent of a chart."""

    low: int
    high: int
    start: float = 3
    end: float = 97

    def __call__(self, value: float) -> str:
        return f"{self._place(value):.2f}%"

    def between(self, one: float, other: float) -> str:
        return f"{abs(self._place(other) - self._place(one)):.2f}%"

    def ticks(self, steps: Sequence[int] = ()) -> range:
        least = ceil((self.high - self.low) / _MOST_TICKS)
        step = next((step for step in steps if step >= least), least)
        return range(ceil(self.low / step) * step, self.high + 1, step)

    def _place(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)


class GrowthChart(NamedTuple):
    """MLU against age; or against the samples' order, if some has no age."""

    unit: str
    x: ChartScale
    y: ChartScale
    labels: list[tuple[int, str]]
    points: list[tuple[float, float]]
    bands: list[tuple[int, int, NormSpread]]  # each from its first month to the next band's
    has_ages: bool


def gauge_scale(standings: Sequence[MluStanding]) -> ChartScale:
    """One for both units, from the shortest MLU there can be."""
    reaches = (
        max(it.value, it.spread.mean + 2 * it.spread.sd if it.spread else 0) for it in standings
    )
    return ChartScale(1, max(2, ceil(max(reaches) + 0.2)))


def length_bars(lengths: Sequence[UtteranceLength]) -> list[tuple[str, int]]:
    """How many utterances have each number of words."""
    counts = Counter(min(length.words, _LONGEST_BAR) for length in lengths if not length.left_out)
    sizes = range(1, max(counts, default=0) + 1)
    return [(f"{size}{'+' * (size == _LONGEST_BAR)}", counts[size]) for size in sizes]


def growth_of(samples: Sequence[LengthMeasures], norms: Norms) -> GrowthChart | None:
    samples = [sample for sample in samples if sample.utterances]
    if len(samples) < 2:
        return None
    unit = "morphemes" if all(sample.mlu_morphemes for sample in samples) else "words"
    values = [getattr(sample, f"mlu_{unit}") for sample in samples]
    ages = [sample.months for sample in samples if sample.months is not None]
    bands = []
    if has_ages := len(ages) == len(samples):
        x = ChartScale(floor(min(ages)) - 1, ceil(max(ages)) + 1, 6, 97)
        labels = [(months, short_age(months)) for months in x.ticks(_AGE_STEPS) if months >= 0]
        bands = [
            (band.first, band.last + 1, band.spreads[unit])
            for band in norms.bands
            if unit in band.spreads and band.first < x.high and band.last >= x.low
            if all(fits_language(sample, norms) for sample in samples)
        ]
    else:
        ages = list(range(1, len(samples) + 1))
        x = ChartScale(1, len(samples), 10, 93)
        labels = [(number, f"#{number}") for number in x.ticks()]
    top = max([*values, *(spread.mean + spread.sd for *_, spread in bands)])
    y = ChartScale(1, max(2, ceil(top + 0.1)), 86, 5)
    return GrowthChart(unit, x, y, labels, list(zip(ages, values, strict=True)), bands, has_ages)
