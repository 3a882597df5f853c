"""`ud2profile`: every measure of each speaker of each file, and the evidence for them."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, Unpack, overload

from more_itertools import consume

from morpipe.measures.counting import WINDOW
from morpipe.measures.norms import Norms
from morpipe.measures.norms_file import read_norms
from morpipe.measures.profile import ProfileOptions, SpeakerProfile, profile_columns, profiles
from morpipe.reports.plot import PLOT, MeasurePlot
from morpipe.reports.sheet import sheet_lines
from morpipe.stream.arguments import AnyPath, Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import FileKind, writes
from morpipe.stream.reading import BOM
from morpipe.stream.records import Records
from morpipe.stream.writing import drafting
from morpipe.ud.word import word_set

_EVIDENCE_COLUMNS = (
    *("file", "line", "speaker", "child_months"),
    *("measure", "item", "name", "points", "credited_from", "exemplar", "utterance"),
)
_EVIDENCE = FileKind(
    "a table of evidence",
    "[,\t]".join(_EVIDENCE_COLUMNS).encode() + rb"\n",
    (".csv", ".tsv", ".txt"),
)
_TEXT_COLUMNS = word_set("file speaker role corpus lang note sex group gem verdict")


class TableOptions(ProfileOptions, total=False):
    norms: AnyPath | None
    evidence: AnyPath | None
    plot: AnyPath | None
    column: Strings
    bom: bool
    title: str


@overload
def ud2profile(
    records: Records, *, to: None = None, **options: Unpack[TableOptions]
) -> Iterator[SpeakerProfile]: ...


@overload
def ud2profile(
    records: Records, *, to: Literal["html"], **options: Unpack[TableOptions]
) -> str: ...


@writes(evidence=_EVIDENCE, plot=PLOT)
def ud2profile(
    records: Records,
    *,
    to: Literal["html"] | None = None,
    norms: AnyPath | None = None,
    evidence: AnyPath | None = None,
    plot: AnyPath | None = None,
    column: Strings = (),
    bom: bool = False,
    title: str = "",
    speaker: Strings = (),
    gem: Strings = (),
    by_gem: bool = False,
    task: str | None = None,
    dialect: str | None = None,
    first: int | None = None,
    exclude: Strings = (),
    window: int = WINDOW,
    by_lang: bool = False,
) -> Iterator[SpeakerProfile] | str:
    """A profile for each speaker of each file, as soon as the file ends. `cells()` is its row.

    `norms` is `rice`, `enni` or a file to compare with. `evidence` is a table, with a byte-order
    mark if `bom`, and `plot` draws each `column` against age, or else MLU. Both are written after
    the last profile. With `to="html"` the result is the page of `chat_report`, under `title`.
    """
    if to not in (None, "html"):
        raise UsageError(f"to={to!r} is not known", 'use "html", or leave it out for the profiles')
    if title and not to:
        raise UsageError("--title is of the page", "add --to html")
    if to and (by_lang or by_gem):
        remedy = "leave out --by-lang and --by-gem"
        raise UsageError("the page has one profile for each speaker", remedy)
    table = read_norms(norms) if norms or to else None
    columns = _plotted_columns(column, plot, table)
    records = list(records) if to else records
    options = ProfileOptions(speaker=speaker, gem=gem, by_gem=by_gem, task=task, dialect=dialect)
    options |= ProfileOptions(first=first, exclude=exclude, window=window, by_lang=by_lang)
    found = profiles(records, norms=table, **options)
    if evidence:
        found = _with_evidence(found, evidence, bom)
    if plot:
        picture = MeasurePlot(plot, columns, by_lang=by_lang)
        found = picture.of(found, SpeakerProfile.cells)
    if not to:
        return found
    from morpipe.reports.clinical.page import report_page  # a table does without it

    if evidence or plot:
        consume(found)
    return report_page(records, norms=table, title=title, **options)


def _plotted_columns(column: Strings, plot: AnyPath | None, norms: Norms | None) -> list[str]:
    names = name_list(column)
    if names and not plot:
        raise UsageError("--column chooses what is drawn", "add --plot FILE")
    numbers = [name for name in profile_columns(norms) if name not in _TEXT_COLUMNS]
    for name in names:
        if name not in numbers:
            choices = get_close_matches(name.lower(), numbers, 1) or numbers
            raise UsageError(f"{name} is no column of numbers", f"use {', '.join(choices)}")
    return names


def _with_evidence(
    found: Iterable[SpeakerProfile], path: AnyPath, bom: bool
) -> Iterator[SpeakerProfile]:
    form = "tsv" if Path(path).suffix.lower() == ".tsv" else "csv"
    with drafting(path) as file:
        [header] = sheet_lines(_EVIDENCE_COLUMNS, (), form=form)
        file.write(f"{BOM * bom}{header}\n".encode())
        for profile in found:
            _, *lines = sheet_lines(_EVIDENCE_COLUMNS, _evidence_rows(profile), form=form)
            file.writelines(f"{line}\n".encode() for line in lines)
            yield profile


def _evidence_rows(profile: SpeakerProfile) -> Iterator[list[object]]:
    for measure, (item, record, indexes, points, via) in profile.evidence():
        said = {mark["word"]: mark["said"] for mark in record.get("marks", ()) if "said" in mark}
        exemplar = " ".join(said.get(at, record["words"][at]) for at in indexes)
        yield [
            *(record.get(key) for key in _EVIDENCE_COLUMNS[:4]),
            *(measure, item.id, item.name, points, via and via.id, exemplar),
            record.get("main") or " ".join(record["words"]),
        ]
