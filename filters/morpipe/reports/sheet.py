"""Rows as CSV or TSV that a spreadsheet shows and does not run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat

from morpipe.search.attributes import cell_text

DIALECTS = {"csv": ",", "tsv": "\t"}

_BREAKS = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# A spreadsheet may split at another separator than ours, which the csv module cannot quote for.
_INNER_FORMULA = re.compile(f"[;,]{_FORMULA.pattern}")


def sheet_lines(
    header: Sequence[str], rows: Iterable[Iterable[object]], *, form: str = "csv"
) -> Iterator[str]:
    """The header and the rows, each as one line without its end. `None` is an empty cell."""
    separator = DIALECTS[form]
    for row in chain([header], rows):
        yield separator.join(map(_cell, row, repeat(separator))) or '""'


@lru_cache(maxsize=1024, typed=True)  # most cells repeat the row above
def _cell(value: object, separator: str) -> str:
    if not isinstance(value, str):
        return cell_text(value)
    text = _BREAKS.sub(" ", value)
    if _FORMULA.match(text):
        text = f"'{text}"
    if separator in text or '"' in text or _INNER_FORMULA.search(text):
        return '"{}"'.format(text.replace('"', '""'))
    return text
