"""MLU by age in a reference group: the table that comes with morpipe, or a user's own."""

import csv
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import normal_language
from morpipe.stream.reading import read_lines

UNITS = ("morphemes", "words")
VERSION = 1

_BUNDLED = Path(__file__).with_name("definitions") / "norms.csv"
_VERSION_LINE = re.compile(r"\W*morpipe norms (\d{1,9})\b", re.IGNORECASE)
_ABOUT = re.compile(
    r"\W*(source|sampled|language)\s*[:,;\t][\s,;\"]*(.*?)[\s,;\".]*", re.IGNORECASE
)
_AGE = re.compile(r"(?:(\d{1,2})[;:] ?(?=0?\d$|1[01]$))?(\d{1,3})")
_NUMBER = re.compile(r"\d{1,3}(?:[.,]\d+)?")
_COLUMNS = "from, to, and words with words_sd or morphemes with morphemes_sd"
_LONGEST_LINE = 2000


class NormSpread(NamedTuple):
    mean: float
    sd: float

    def distance(self, value: float) -> float:
        """In standard deviations."""
        return (value - self.mean) / self.sd


class AgeBand(NamedTuple):
    first: int  # in whole months, both within the band
    last: int
    spreads: dict[str, NormSpread]  # by unit


class Norms(NamedTuple):
    bands: list[AgeBand]  # by age
    source: str
    sampled: str = ""
    language: str = ""  # if they hold for only one

    def band_of(self, months: float) -> AgeBand | None:
        return next((band for band in self.bands if band.first <= int(months) <= band.last), None)


def read_norms(path: AnyPath | None = None) -> Norms:
    """Without a path, those of Rice and others (2010)."""
    about, bands = {"source": Path(path or _BUNDLED).name}, []
    columns: list[str] = []
    separator = ""
    for place, line in _lines(path or _BUNDLED):
        if fact := _ABOUT.fullmatch(line):
            about[fact[1].lower()] = fact[2]
        elif not columns:
            separator, columns = _header(line)
        elif not line.startswith("#") and any(cells := _cells(line, separator)):
            if any(cells[len(columns) :]):
                remedy = f"put quotes around a cell that holds {separator!r}"
                raise MorpipeError("the row has more cells than the header", remedy, place=place)
            bands.append((_band(dict(zip(columns, cells, strict=False)), place), place))
    if not bands:
        raise MorpipeError("no norms found", f"the columns are {_COLUMNS}", place=str(path))
    bands.sort(key=lambda pair: pair[0].first)
    for (earlier, _), (later, place) in pairwise(bands):
        if later.first <= earlier.last:
            raise MorpipeError("these ages overlap with another row's", place=place)
    about["language"] = normal_language(about.get("language", ""))
    return Norms([band for band, _ in bands], **about)


def _lines(path: AnyPath) -> Iterator[tuple[str, str]]:
    for place, line in read_lines(path):
        if (version := _VERSION_LINE.match(line)) and int(version[1]) > VERSION:
            problem = f"these are norms of version {version[1]}, and we read version {VERSION}"
            raise MorpipeError(problem, "upgrade morpipe", place=place)
        for part in line.split("\r"):
            if len(part) > _LONGEST_LINE:
                raise MorpipeError(
                    f"the line is over {_LONGEST_LINE:,} characters long", place=place
                )
            yield place, part


def _cells(line: str, separator: str) -> list[str]:
    [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def _header(line: str) -> tuple[str, list[str]]:
    """No columns if the line is a title. `MLU words (mean)` is `words`."""
    for separator in "\t,;":
        titles = (cell.lower() for cell in _cells(line, separator))
        columns = [re.sub(r"[\W_]|mlu|mean|age|months", "", title) for title in titles]
        if {"from", "to"} <= {*columns}:
            return separator, columns
    return "", []


def _band(row: dict[str, str], place: str) -> AgeBand:
    first, last = (_months(row.get(column, ""), place) for column in ("from", "to"))
    spreads = {
        unit: NormSpread(_number(row[unit], place), _number(row.get(f"{unit}sd", ""), place))
        for unit in UNITS
        if row.get(unit)
    }
    if not spreads:
        raise MorpipeError("the row has no mean", f"the columns are {_COLUMNS}", place=place)
    if last < first:
        raise MorpipeError("the row's ages run backwards", place=place)
    return AgeBand(first, last, spreads)


def _months(age: str, place: str) -> int:
    if not (match := _AGE.fullmatch(age)):
        raise MorpipeError(
            f"{age!r} is not an age", "write it as 2;06, or as 30 months: 30", place=place
        )
    return 12 * int(match[1] or 0) + int(match[2])


def _number(text: str, place: str) -> float:
    if not _NUMBER.fullmatch(text) or not (number := float(text.replace(",", "."))):
        problem = f"{text!r} is not a number above 0"
        raise MorpipeError(problem, "each mean needs its standard deviation", place=place)
    return number
