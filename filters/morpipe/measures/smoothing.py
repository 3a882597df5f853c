"""From the samples of typical children to a mean and a spread at each age."""

from collections.abc import Iterable, Sequence
from math import exp, sqrt
from typing import NamedTuple

from morpipe.measures.norms import NormSpread

_NARROWEST = 6  # months, as the deviation of the kernel
_WIDTHS_IN_RANGE = 4


class Point(NamedTuple):
    months: float
    value: float
    weight: float  # a child's samples share a weight of 1


def spreads_by_age(points: Sequence[Point], ages: Iterable[float]) -> dict[float, NormSpread]:
    """At each age, a line through the children near it, and their distance from that line.

    A local line follows growth that slows, and unlike a local mean it is not pulled inwards at
    the youngest and oldest ages.
    """
    months, values = [point.months for point in points], [point.value for point in points]
    width = max(_NARROWEST, (max(months) - min(months)) / _WIDTHS_IN_RANGE)
    spreads = {age: _spread_at(age, points, width) for age in ages}
    # A line would pass 100% where most children are at that ceiling.
    return {
        age: NormSpread(min(max(mean, min(values)), max(values)), sd)
        for age, (mean, sd) in spreads.items()
    }


def _spread_at(age: float, points: Sequence[Point], width: float) -> NormSpread:
    rows = [(w * exp(-(((x - age) / width) ** 2) / 2), x - age, y) for x, y, w in points]
    total = sum(w for w, _, _ in rows)
    centre, level = sum(w * x for w, x, _ in rows) / total, sum(w * y for w, _, y in rows) / total
    # One month more of variance keeps the slope near 0 where all are of nearly one age.
    variance = total + sum(w * (x - centre) ** 2 for w, x, _ in rows)
    slope = sum(w * (x - centre) * (y - level) for w, x, y in rows) / variance
    misfit = sum(w * (y - level - slope * (x - centre)) ** 2 for w, x, y in rows)
    # The line took two degrees of freedom from the children who have weight here.
    children = total**2 / sum(
        w * w / point.weight for (w, _, _), point in zip(rows, points, strict=True)
    )
    return NormSpread(
        level - slope * centre, sqrt(misfit / total * children / max(children - 2, 1))
    )
