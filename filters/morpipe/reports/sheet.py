"""Rows as CSV or TSV that a spreadsheet shows and does not run."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from io import StringIO
from itertools import chain

DIALECTS = {"csv": csv.excel, "tsv": csv.excel_tab}

_BREAKS = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def sheet_lines(
    header: Sequence[str], rows: Iterable[Iterable[object]], *, form: str = "csv"
) -> Iterator[str]:
    """The header and the rows, each as one line without its end. `None` is an empty cell."""
    line = StringIO()
    writer = csv.writer(line, DIALECTS[form], lineterminator="")
    for row in chain([header], rows):
        writer.writerow(map(_cell, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


@lru_cache(maxsize=1024, typed=True)  # most cells repeat the row above
def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    if not isinstance(value, str):
        return value
    text = _BREAKS.sub(" ", value)
    return f"'{text}" if _FORMULA.match(text) else text
