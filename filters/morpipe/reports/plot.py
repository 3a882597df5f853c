"""The growth curve: MLU against the child's age."""

import warnings
from collections import defaultdict
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from morpipe.reports.mlu import Measures
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# For each format, what takes the date out of the file, so that a rerun gives the same bytes.
FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}

_SETTINGS: dict[Any, object] = {
    "svg.hashsalt": "morpipe",
    "svg.fonttype": "none",
    "text.parse_math": False,
}
# Okabe and Ito's colours, which stay apart for colour-blind readers; the shapes are for print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_SHAPES = "os^Dv"
_MAX_LEGEND = 20

Curves = dict[str, list[tuple[float, float]]]


def draw_growth(rows: Iterable[Measures], form: str = "png") -> bytes:
    """A picture with a curve for each speaker of each folder, in one of `FORMATS`."""
    unit, curves = growth_curves(rows)
    import logging  # these two are slow to import

    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it talks of its cache
    import matplotlib

    picture = BytesIO()
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a folder's name in a script the font lacks
        _figure(unit, curves).savefig(picture, format=form, dpi=150, metadata=FORMATS[form])
    return picture.getvalue()


def growth_curves(rows: Iterable[Measures]) -> tuple[str, Curves]:
    """What is counted, `morphemes` or `words`, and each curve's points in order of age."""
    measured = [row for row in rows if row.utterances]
    dated = [(age, row) for row in measured if (age := _age(row)) is not None]
    if not dated:
        cause = "no speaker has an age" if measured else "no utterance was counted"
        remedy = "ages come from @ID lines, as in eng|farm|CHI|2;06.||||Target_Child|||"
        raise MorpipeError(f"nothing to plot: {cause}", remedy if measured else "")
    if len(dated) < len(measured):
        warn(f"the plot lacks {counted(len(measured) - len(dated), 'row')} without an age")
    in_morphemes = all(row.mlu_morphemes for _, row in dated)
    several_folders = len({_folder(row) for _, row in dated}) > 1
    curves: Curves = defaultdict(list)
    for age, row in sorted(dated, key=lambda pair: pair[0]):
        name = f"{_folder(row)} {row.speaker}" if several_folders else row.speaker
        length = row.mlu_morphemes if in_morphemes else row.mlu_words
        curves[name.strip()].append((age, length or 0))
    return "morphemes" if in_morphemes else "words", dict(sorted(curves.items()))


def _age(row: Measures) -> float | None:
    """A target child's own age; for those who talk to her, hers."""
    if row.months is not None and (row.role == "Target_Child" or row.child_months is None):
        return row.months
    return row.child_months


def _folder(row: Measures) -> str:
    folder = PurePosixPath(row.file).parent
    return str(folder) if folder.name else row.corpus


def _figure(unit: str, curves: Curves) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for index, (name, points) in enumerate(curves.items()):
        axes.plot(
            *zip(*points, strict=True),
            color=_COLOURS[index % len(_COLOURS)],
            marker=_SHAPES[index % len(_SHAPES)],
            markersize=5,
            label=f" {name}",  # a label that starts with _ would be hidden
        )
    axes.set(xlabel="Age of the child (months)", ylabel=f"MLU ({unit})")
    axes.set_ylim(0, 1.1 * max(length for points in curves.values() for _, length in points))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 3, 6, 10]))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e5e5e5")
    if len(curves) <= _MAX_LEGEND:
        figure.legend(loc="outside right upper", frameon=False, fontsize="small")
    else:
        warn(f"the plot has {len(curves):,} curves, too many for a legend; choose with --speaker")
    return figure
