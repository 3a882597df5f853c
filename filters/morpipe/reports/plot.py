"""Growth curves: MLU, or any other measure, against the child's age."""

import logging
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import FileKind
from morpipe.stream.messages import counted, warn
from morpipe.stream.process import running_command
from morpipe.stream.writing import replace_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# For each format, what takes the date out of the file, so that a rerun gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
PLOT = FileKind(
    "a plot",
    rb"(\x89PNG|<\?xml|%PDF).*?Matplotlib",
    tuple(f".{form}" for form in FORMATS),
)

_SETTINGS: dict[Any, object] = {
    "svg.hashsalt": "morpipe",
    "svg.fonttype": "none",
    "text.parse_math": False,
}
# Okabe and Ito's colours, which stay apart for colour-blind readers; the shapes are for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_SHAPES = "os^Dv"
_MAX_LEGEND = 20
_LABELS = {
    "mlu_morphemes": "MLU (morphemes)",
    "mlu_words": "MLU (words)",
    "ipsyn": "IPSyn",
    "dss": "DSS",
    "ndw_100": "NDW in 100 words",
    "vocd": "vocd-D",
    "ipsyn_c": "IPSyn-C",
    "tense": "Tense marked (%)",
}

T = TypeVar("T")
NamedCells = Mapping[str, Any]  # a row of `ud2mlu` or `ud2profile`
DatedRows = list[tuple[float, NamedCells]]


class PlotPoints(NamedTuple):
    points: list[tuple[float, float]]
    joined: bool  # by a line, which would be false between different people


PlotCurves = dict[str, PlotPoints]


class MeasurePlot:
    """A picture file, with a panel for each column and a series for each speaker of each folder."""

    def __init__(
        self, path: AnyPath, columns: Sequence[str] = (), *, by_lang: bool = False
    ) -> None:
        self._path = path
        self._form = Path(path).suffix[1:].lower()
        if self._form not in FORMATS:
            raise UsageError(f"{str(path)!r} does not end in .{' or .'.join(FORMATS)}")
        self._columns = columns
        self._by_lang = by_lang

    def of(self, rows: Iterable[T], cells_of: Callable[[T], NamedCells]) -> Iterator[T]:
        """Pass the rows on, and draw them after the last."""
        plotted = []
        for row in rows:
            plotted.append(cells_of(row))
            yield row
        panels = growth_curves(plotted, self._columns, by_lang=self._by_lang)
        replace_file(self._path, _drawn(panels, self._form))


def growth_curves(
    rows: Iterable[NamedCells], columns: Sequence[str] = (), *, by_lang: bool = False
) -> dict[str, PlotCurves]:
    """For each column, each curve's points in order of age.

    The default is MLU: in morphemes, or in words unless every row has morphemes.
    """
    dated = _dated(rows)
    columns = columns or [
        "mlu_morphemes" if all(row["mlu_morphemes"] for _, row in dated) else "mlu_words"
    ]
    series = _series(dated, by_lang)
    panels: dict[str, PlotCurves] = {}
    for column in columns:
        curves = {
            name: PlotPoints(points, joined=joined)
            for name, (own, joined) in sorted(series.items())
            if (points := [(age, row[column]) for age, row in own if row[column] is not None])
        }
        if not curves:
            raise MorpipeError(
                f"nothing to plot: {column} is empty in every row", "see their notes"
            )
        panels[column] = curves
    return panels


def _series(dated: DatedRows, by_lang: bool) -> dict[str, tuple[DatedRows, bool]]:
    """The rows of each speaker in each group, or else folder, and whether they are one person's."""
    by_group = len({row["group"] for _, row in dated} - {""}) > 1
    several_folders = len({_folder(row) for _, row in dated}) > 1
    series: dict[str, DatedRows] = defaultdict(list)
    for age, row in dated:
        where = row["group"] if by_group else _folder(row) * several_folders
        parts = (where, row["speaker"], row["lang"] * by_lang, row["gem"])
        series[" ".join(filter(None, parts))].append((age, row))
    return {name: (rows, not by_group and _may_be_one(rows)) for name, rows in series.items()}


def _may_be_one(rows: DatedRows) -> bool:
    """One child is sometimes recorded twice at an age, but seldom more often."""
    sexes = {row["sex"] for _, row in rows} - {""}
    return len(sexes) < 2 and max(Counter(age for age, _ in rows).values()) <= 2


def _dated(rows: Iterable[NamedCells]) -> DatedRows:
    measured = [row for row in rows if row["utterances"]]
    dated = [(age, row) for row in measured if (age := _age(row)) is not None]
    if not dated:
        cause = "no speaker has an age" if measured else "no utterance was counted"
        remedy = "ages come from @ID lines, as in eng|farm|CHI|2;06.||||Target_Child|||"
        raise MorpipeError(f"nothing to plot: {cause}", remedy if measured else "")
    if len(dated) < len(measured):
        warn(f"the plot lacks {counted(len(measured) - len(dated), 'row')} without an age")
    return sorted(dated, key=lambda pair: pair[0])


def _age(row: NamedCells) -> float | None:
    """A target child's own age; for those who talk to her, hers."""
    own: float | None = row["months"]
    childs: float | None = row["child_months"]
    return own if own is not None and (row["role"] == "Target_Child" or childs is None) else childs


def _folder(row: NamedCells) -> str:
    folder = PurePosixPath(row["file"]).parent
    return str(folder if folder.name else row["corpus"])


def _drawn(panels: dict[str, PlotCurves], form: str) -> bytes:
    if running_command():
        logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # talk of its cache
    import matplotlib  # slow to import

    picture = BytesIO()
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a folder's name in a script the font lacks
        _figure(panels).savefig(picture, format=form, dpi=150, metadata=FORMATS[form])
    return picture.getvalue()


def _figure(panels: dict[str, PlotCurves]) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(7, 1.5 + 2.5 * len(panels)), layout="constrained")
    stack = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    names = sorted({name for curves in panels.values() for name in curves})
    styles = {
        name: {"color": _COLOURS[at % len(_COLOURS)], "marker": _SHAPES[at % len(_SHAPES)]}
        for at, name in enumerate(names)
    }
    lines = {}
    for axes, (column, curves) in zip(stack, panels.items(), strict=True):
        for name, (points, joined) in curves.items():
            style = styles[name] | {"linestyle": "-" if joined else "none"}
            [lines[name]] = axes.plot(
                *zip(*points, strict=True), markersize=5, clip_on=False, **style
            )
        highest = max(value for curve in curves.values() for _, value in curve.points)
        axes.set(ylabel=_LABELS.get(column, column), ylim=(0, 1.1 * highest or 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 3, 6, 10]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e5e5e5")
    stack[-1].set_xlabel("Age of the child (months)")
    if len(names) <= _MAX_LEGEND:
        handles, labels = [lines[name] for name in names], list(map(_label, names))
        figure.legend(handles, labels, loc="outside right upper", frameon=False, fontsize="small")
    else:
        warn(f"the plot has {len(names):,} curves, too many for a legend; choose with --speaker")
    return figure


def _label(name: str) -> str:
    """XML cannot hold a control character, and a label that starts with _ would be hidden."""
    return " " + "".join(letter if letter.isprintable() else " " for letter in name)
