"""Where things stand in the report's charts, in percent, so that they fit any width."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import ceil, floor
from typing import NamedTuple

from morpipe.measures.length import UtteranceLength
from morpipe.measures.norms import NormSpread
from morpipe.reports.clinical.reported_sample import ReportedSample
from morpipe.stream.speakers import short_age

_LONGEST_BAR = 12
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120)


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

    def ticks(self, steps: Sequence[int] = (), most: int = 6) -> range:
        least = ceil((self.high - self.low) / most)
        step = next((step for step in steps if step >= least), least)
        return range(ceil(self.low / step) * step, self.high + 1, step)

    def _place(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)


GAUGE_SCALE = ChartScale(-4, 4)  # in standard deviations


class GrowthChart(NamedTuple):
    """MLU against age, or else against the date, or else against the samples' order."""

    unit: str
    across: str  # the title of the x axis
    x: ChartScale
    y: ChartScale
    labels: list[tuple[int, str]]
    points: list[tuple[float, float]]
    bands: list[tuple[int, int, NormSpread]]  # each from its first month to the next band's


class _TimeAxis(NamedTuple):
    title: str
    scale: ChartScale
    labels: list[tuple[int, str]]
    places: Sequence[float]


def length_bars(lengths: Sequence[UtteranceLength]) -> list[tuple[str, int]]:
    """How many utterances have each number of words."""
    counts = Counter(min(length.words, _LONGEST_BAR) for length in lengths if not length.left_out)
    sizes = range(1, max(counts, default=0) + 1)
    return [(f"{size}{'+' * (size == _LONGEST_BAR)}", counts[size]) for size in sizes]


def growth_of(samples: Sequence[ReportedSample]) -> GrowthChart | None:
    """Of those with the latest one's task: a story's sentences are longer at any age."""
    task = samples[-1].profile.task
    alike = [it for it in samples if not task or it.profile.task in (task, "", None)]
    alike = [sample for sample in alike if sample.profile.length.utterances]
    if len(alike) < 2:
        return None
    unit = "morphemes" if all(it.profile.length.mlu_morphemes for it in alike) else "words"
    values = [getattr(sample.profile.length, f"mlu_{unit}") for sample in alike]
    title, x, labels, places = _time_axis(alike)
    bands = _bands(alike, f"mlu_{unit}", x)
    top = max([*values, *(spread.high for *_, spread in bands)])
    y = ChartScale(1, max(2, ceil(top + 0.1)), 84, 5)
    return GrowthChart(unit, title, x, y, labels, list(zip(places, values, strict=True)), bands)


def _time_axis(samples: Sequence[ReportedSample]) -> _TimeAxis:
    ages = [sample.months for sample in samples if sample.months is not None]
    if len(ages) == len(samples):
        x = ChartScale(floor(min(ages)) - 1, ceil(max(ages)) + 1, 6, 97)
        labels = [(months, short_age(months)) for months in x.ticks(_MONTH_STEPS) if months >= 0]
        return _TimeAxis("Age, in years;months", x, labels, ages)
    days = [date.fromisoformat(it.opening["date"]) for it in samples if "date" in it.opening]
    if len(days) == len(samples):
        places = [12 * day.year + day.month - 1 + (day.day - 1) / 31 for day in days]
        x = ChartScale(floor(min(places)), floor(max(places)) + 1, 10, 90)
        ticks = x.ticks(_MONTH_STEPS, most=3)
        labels = [(at, f"{date(at // 12, at % 12 + 1, 1):%b %Y}") for at in ticks]
        return _TimeAxis("Date", x, labels, places)
    x = ChartScale(1, len(samples), 10, 93)
    return _TimeAxis("Sample", x, [(at, str(at)) for at in x.ticks()], range(1, len(samples) + 1))


def _bands(
    samples: Sequence[ReportedSample], measure: str, x: ChartScale
) -> list[tuple[int, int, NormSpread]]:
    """None unless the norms suit every sample, whether or not they reach its age."""
    if not all(it.comparison.standings or it.comparison.obstacle == "age" for it in samples):
        return []
    return [
        (band.first, band.last + 1, band.spreads[measure])
        for band in samples[-1].comparison.norms.bands
        if measure in band.spreads and band.first < x.high and band.last >= x.low
    ]
