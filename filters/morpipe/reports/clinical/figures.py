"""The measures of a sample as a parent reads them. Their words are in `measures.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from morpipe.measures.comparison import Standing
from morpipe.reports.clinical.charts import GAUGE_SCALE
from morpipe.reports.clinical.reported_sample import ReportedSample
from morpipe.reports.clinical.wording import span_of
from morpipe.stream.messages import counted

_MOST_DECIMALS = 4


class _Measure(NamedTuple):
    column: str
    heading: str
    name: str
    meaning: str
    form: str = ".0f"
    percent: bool = False
    only: str = ""
    lacking: str = ""

    def shown(self, value: float, decimals: int = 0) -> str:
        """With so many more decimals than usual."""
        form = f",.{int(self.form[1]) + decimals}{self.form[2]}"
        most = 100 if self.percent else 1 if self.form.endswith("%") else value
        return format(max(0, min(value, most)), form) + "%" * self.percent


class Figure(NamedTuple):
    column: str
    heading: str
    name: str
    meaning: str
    value: str  # empty if the sample does not give it
    lacking: str  # why it does not
    standing: Standing | None = None
    typical: str = ""  # the range
    distance: str = ""  # from the mean


def shown(value: float | None, form: str = ".2f") -> str:
    return "" if value is None else format(value, form)


def figures_of(sample: ReportedSample) -> list[Figure]:
    """Those that suit the speaker and the task."""
    standings = sample.standings
    suited = {"", "children" if sample.is_child else "adults", "dialogue" * sample.is_dialogue}
    return [
        _figure(sample, measure, standings.get(measure.column))
        for measure in _measures()
        if measure.only in suited
        if measure.lacking or measure.column in sample.values
    ]


@cache
def _measures() -> list[_Measure]:
    table = tomllib.loads((files(__package__) / "measures.toml").read_text("utf-8"))
    return [
        _Measure(column, heading, **about)
        for heading, measures in table.items()
        for column, about in measures.items()
    ]


def _figure(sample: ReportedSample, measure: _Measure, standing: Standing | None) -> Figure:
    value = sample.values.get(measure.column)
    meaning = measure.meaning + ("" if value is None else _extent(sample, measure.column))
    about = measure.column, measure.heading, measure.name, meaning
    if not standing:
        return Figure(*about, "" if value is None else measure.shown(value), measure.lacking)
    spread, decimals = standing.spread, _decimals(measure, standing)
    mean, low, high = (measure.shown(it, decimals) for it in (spread.mean, spread.low, spread.high))
    value_shown = measure.shown(standing.value, decimals)
    distance = f"This is {_from_mean(standing.z * (value_shown != mean))} the mean of {mean}."
    return Figure(*about, value_shown, "", standing, f"{low} to {high}", distance)


def _from_mean(z: float) -> str:
    """Beyond the gauge's ends the norms have no children, so a figure would be false precision."""
    size = f"{abs(z):.1f}" if abs(z) <= GAUGE_SCALE.high else f"more than {GAUGE_SCALE.high}"
    return f"{size} SD {'below' if z < 0 else 'above'}" if round(z, 1) else "close to"


def _decimals(measure: _Measure, standing: Standing) -> int:
    """Enough more that a value outside the range does not print as the range's end."""
    ends = {"below": standing.spread.low, "above": standing.spread.high}
    if (end := ends.get(standing.verdict)) is None:
        return 0
    differs = (
        more
        for more in range(_MOST_DECIMALS)
        if measure.shown(standing.value, more) != measure.shown(end, more)
    )
    return next(differs, 0)


def _extent(sample: ReportedSample, column: str) -> str:
    """What a score read, where that is not the whole sample."""
    if column not in ("ipsyn", "ipsyn_c", "dss"):
        return ""
    records = getattr(sample.profile, column).records
    read = counted(len(records), "sentence" if column == "dss" else "utterance")
    return f" It read {', '.join(filter(None, (read, span_of(sample, records))))}."
