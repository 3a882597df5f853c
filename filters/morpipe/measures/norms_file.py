"""A table of norms as a file: lines that say what it is of, and then a row for each age."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from os import fspath
from pathlib import Path
from typing import Literal

from morpipe.measures.counting import RULES, Counting
from morpipe.measures.norms import MEASURES, Accuracy, AgeBand, Norms, NormSpread
from morpipe.stream.arguments import AnyPath, name_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.gate import FileKind
from morpipe.stream.languages import normal_language
from morpipe.stream.speakers import dialect_of, short_age
from morpipe.stream.tables import SavedTable, read_table
from morpipe.stream.tasks import TASKS, Task, task_of

VERSION = 2
BUNDLED = ("rice", "enni")  # the first is the default
# A table that was typed or edited has no such line, and so is never replaced.
NORMS_FILE = FileKind(
    "a table of learn-norms", rb"# morpipe norms \d+\n# Made by: learn-norms", (".csv",)
)

_VERSION_LINE = re.compile(r"\W*morpipe norms (\d{1,9})\b", re.IGNORECASE)
_ABOUT = re.compile(
    r"\W*(source|sampled|language|task|dialect|counted|first|excluded|gems|correlation"
    r"|typical below|impaired below)\s*[:,;\t][\s,;\"]*(.*?)[\s,;\".]*",
    re.IGNORECASE,
)
_OF_VERSION_1 = ("source", "sampled", "language")  # its other lines are remarks
_AGE = re.compile(r"(?:(\d{1,2})[;:] ?(?=0?\d$|1[01]$))?(\d{1,3})")
_NUMBER = re.compile(r"\d{1,6}(?:[.,]\d+)?(?:[eE][-+]?0?\d)?")
_SHARE = re.compile(r"(\d{1,9}) of (\d{1,9})")
_COLUMNS = "from, to, and a measure with its deviation, such as mlu_words with mlu_words_sd"

_Facts = Mapping[str, tuple[str, str]]  # each with its place


def read_norms(name: AnyPath | None = None) -> Norms:
    """A bundled table by its name, or a file. The default is used only where its task is stated."""
    given = fspath(name or BUNDLED[0])
    is_bundled = isinstance(name, str | None) and given.lower() in BUNDLED
    path = Path(__file__).with_name("definitions") / f"{given.lower()}.csv" if is_bundled else given
    if given.isalpha() and not is_bundled and not Path(given).exists():
        raise MorpipeError(f"there are no norms {given!r}", f"name a file, {' or '.join(BUNDLED)}")
    table = read_table(path, lambda cells: {"from", "to"} <= set(map(_column, cells)))
    facts = dict(_facts(table))
    text = {key: value for key, (value, _) in facts.items()}
    return Norms(
        bands=_bands(table),
        source=text.get("source", Path(path).name),
        sampled=text.get("sampled", ""),
        language=normal_language(text.get("language", "")),
        task=_task(facts),
        dialect=dialect_of(text.get("dialect", "")),
        counting=_counting(facts),
        correlation=_correlation(facts),
        accuracy=_accuracy(facts),
        name=given if name else "",
    )


def norms_text(norms: Norms) -> str:
    counting, accuracy = norms.counting, norms.accuracy
    about = {
        "Made by": "learn-norms",
        "Source": norms.source,
        "Sampled": norms.sampled,
        "Language": norms.language,
        "Task": norms.task,
        "Dialect": norms.dialect,
        "Counted": counting.rules,
        "First": counting.first,
        "Excluded": ", ".join(sorted(counting.excluded)),
        "Gems": ", ".join(counting.gems),
        "Correlation": f"{norms.correlation:.2f}",
    }
    if accuracy:
        about["Typical below"] = f"{accuracy.typical_below} of {accuracy.typical}"
    if accuracy and accuracy.impaired:
        about["Impaired below"] = f"{accuracy.impaired_below} of {accuracy.impaired}"
    lines = [f"# morpipe norms {VERSION}"]
    lines += [f"# {key}: {_inert(value)}" for key, value in about.items() if value]
    lines.append(",".join(["from", "to", *(f"{name},{name}_sd" for name in norms.measures)]))
    for first, last, spreads in norms.bands:
        pairs = (spreads.get(name) for name in norms.measures)
        cells = (f"{pair.mean:g},{pair.sd:g}" if pair else "," for pair in pairs)
        lines.append(",".join([short_age(first), short_age(last), *cells]))
    return "\n".join(lines) + "\n"


def _inert(value: object) -> str:
    """On one line, and with no part that a spreadsheet would run as a formula."""
    return re.sub(r"([,;] ?)(?=[-=+@])", r"\1'", " ".join(str(value).split()))


def _column(title: str) -> str:
    """`MLU words (mean)`, `mlu_words` and `words` are one column."""
    return re.sub(r"[\W_]|mlu|mean|age|months", "", title.lower())


def _facts(table: SavedTable) -> Iterator[tuple[str, tuple[str, str]]]:
    version = VERSION
    for row in (*table.above, *table.rows):
        if (stated := _VERSION_LINE.match(row.text)) and (version := int(stated[1])) > VERSION:
            problem = f"these are norms of version {version}, and we read version {VERSION}"
            raise MorpipeError(problem, "upgrade morpipe", place=table.place(row))
        fact = _ABOUT.fullmatch(row.text)
        if fact and fact[2] and (version > 1 or fact[1].lower() in _OF_VERSION_1):
            yield fact[1].lower(), (fact[2], table.place(row))


def _task(facts: _Facts) -> Task | Literal[""]:
    text, place = facts.get("task", ("", ""))
    if text and not task_of(text):
        raise MorpipeError(f"{text!r} is not a task", f"write {', '.join(TASKS)}", place=place)
    return task_of(text) or ""


def _counting(facts: _Facts) -> Counting:
    counted, place = facts.get("counted", (RULES[0], ""))
    if not (rules := [name for name in RULES if name == counted.lower()]):
        problem = f"{counted!r} is no way of counting"
        raise MorpipeError(problem, f"write {' or '.join(RULES)}", place=place)
    first = int(_number(*facts["first"])) if "first" in facts else None
    excluded, gems = (name_list(facts.get(key, ("", ""))[0]) for key in ("excluded", "gems"))
    return Counting.of(first or None, excluded)._replace(rules=rules[0], gems=tuple(gems))


def _correlation(facts: _Facts) -> float:
    text, place = facts.get("correlation", ("0", ""))
    if (size := _number(text.removeprefix("-"), place)) >= 1:
        raise MorpipeError(f"{text!r} is not between -1 and 1", place=place)
    return -size if text.startswith("-") else size


def _accuracy(facts: _Facts) -> Accuracy | None:
    counts = []
    for key in ("impaired below", "typical below"):
        text, place = facts.get(key, ("0 of 0", ""))
        if not (share := _SHARE.fullmatch(text)) or int(share[1]) > int(share[2]):
            raise MorpipeError(f"{text!r} is no share", "write it as 21 of 25", place=place)
        counts += [int(share[2]), int(share[1])]
    return Accuracy(*counts) if counts[2] else None


def _bands(table: SavedTable) -> list[AgeBand]:
    columns = list(map(_column, table.header.cells)) if table.header else []
    bands = []
    for row in table.rows if columns else ():
        if row.cells[0].startswith("#") or _ABOUT.fullmatch(row.text):
            continue
        place = table.place(row)
        if any(row.cells[len(columns) :]):
            remedy = f"put quotes around a cell that holds {table.separator!r}"
            raise MorpipeError("the row has more cells than the header", remedy, place=place)
        bands.append((_band(dict(zip(columns, row.cells, strict=False)), place), place))
    if not bands:
        raise MorpipeError("no norms found", f"the columns are {_COLUMNS}", place=table.name)
    bands.sort(key=lambda pair: pair[0].first)
    for (earlier, _), (later, place) in pairwise(bands):
        if later.first <= earlier.last:
            raise MorpipeError("these ages overlap with another row's", place=place)
    return [band for band, _ in bands]


def _band(row: dict[str, str], place: str) -> AgeBand:
    first, last = (_months(row.get(column, ""), place) for column in ("from", "to"))
    spreads = {
        name: _spread(mean, row.get(f"{_column(name)}sd", ""), place)
        for name in MEASURES
        if (mean := row.get(_column(name)))
        # A column of `utterances` alone is only a remark.
        and (name.startswith(("mlu", "tense")) or f"{_column(name)}sd" in row)
    }
    if not spreads:
        raise MorpipeError("the row has no mean", f"the columns are {_COLUMNS}", place=place)
    if last < first:
        raise MorpipeError("the row's ages run backwards", place=place)
    return AgeBand(first, last, spreads)


def _spread(mean: str, sd: str, place: str) -> NormSpread:
    if not (_NUMBER.fullmatch(sd) and _number(sd, place)):
        problem = f"{sd!r} is not a number above 0"
        raise MorpipeError(problem, "each mean needs its standard deviation", place=place)
    return NormSpread(_number(mean, place), _number(sd, place))


def _months(age: str, place: str) -> int:
    if not (match := _AGE.fullmatch(age)):
        raise MorpipeError(
            f"{age!r} is not an age", "write it as 2;06, or as 30 months: 30", place=place
        )
    return 12 * int(match[1] or 0) + int(match[2])


def _number(text: str, place: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise MorpipeError(f"{text!r} is not a number", place=place)
    return float(text.replace(",", "."))
