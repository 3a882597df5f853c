"""`ud2profile`: every measure of each speaker of each file, and the evidence for them."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, TypedDict, Unpack, overload

from morpipe.measures.length import WINDOW
from morpipe.measures.profile import SpeakerProfile, profile_columns, profiles
from morpipe.reports.plot import MeasurePlot, output_path
from morpipe.reports.sheet import sheet_lines
from morpipe.stream.arguments import AnyPath, Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Records

_EVIDENCE_COLUMNS = (
    *("file", "line", "speaker", "child_months"),
    *("measure", "item", "name", "points", "credited_from", "exemplar", "utterance"),
)
_TEXT_COLUMNS = ("file", "speaker", "role", "corpus", "lang", "note", "sex", "group", "gem")


class ProfileOptions(TypedDict, total=False):
    speaker: Strings
    first: int | None
    exclude: Strings
    window: int
    by_lang: bool
    gem: Strings
    by_gem: bool
    evidence: AnyPath | None
    plot: AnyPath | None
    column: Strings
    bom: bool
    norms: AnyPath | None
    title: str


@overload
def ud2profile(
    records: Records, *, to: None = None, **options: Unpack[ProfileOptions]
) -> Iterator[SpeakerProfile]: ...


@overload
def ud2profile(
    records: Records, *, to: Literal["html"], **options: Unpack[ProfileOptions]
) -> str: ...


def ud2profile(
    records: Records,
    *,
    to: Literal["html"] | None = None,
    speaker: Strings = (),
    first: int | None = None,
    exclude: Strings = (),
    window: int = WINDOW,
    by_lang: bool = False,
    gem: Strings = (),
    by_gem: bool = False,
    evidence: AnyPath | None = None,
    plot: AnyPath | None = None,
    column: Strings = (),
    bom: bool = False,
    norms: AnyPath | None = None,
    title: str = "",
) -> Iterator[SpeakerProfile] | str:
    """A profile for each speaker of each file, as soon as the file ends. `cells()` is its row.

    `evidence` is a table that grows with the profiles, with a byte-order mark if `bom`. `plot`
    is written after the last, and draws each `column` against age, or else MLU. With
    `to="html"` the result is the page of `chat_report`, which takes `norms` and `title`.
    """
    if to not in (None, "html"):
        raise UsageError(f"to={to!r} is not known", 'use "html", or leave it out for the profiles')
    if not to and (norms or title):
        raise UsageError("--norms and --title are of the page", "add --to html")
    if to and by_lang:
        raise UsageError("the page has one profile for each speaker", "leave out --by-lang")
    columns = _plotted_columns(column, plot)
    found = profiles(
        records,
        speaker=speaker,
        first=first,
        exclude=exclude,
        window=window,
        by_lang=by_lang,
        gem=gem,
        by_gem=by_gem,
    )
    if evidence:
        found = _with_evidence(found, output_path(evidence), bom)
    if plot:
        found = MeasurePlot(plot, columns, by_lang=by_lang).of(found, SpeakerProfile.cells)
    if not to:
        return found
    from morpipe.reports.clinical.profile_page import profile_page  # a table does without it

    return profile_page(found, norms=norms, title=title)


def _plotted_columns(column: Strings, plot: AnyPath | None) -> list[str]:
    names = name_list(column)
    if names and not plot:
        raise UsageError("--column chooses what is drawn", "add --plot FILE")
    numbers = [name for name in profile_columns() if name not in _TEXT_COLUMNS]
    for name in names:
        if name not in numbers:
            choices = get_close_matches(name.lower(), numbers, 1) or numbers
            raise UsageError(f"{name} is no column of numbers", f"use {', '.join(choices)}")
    return names


def _with_evidence(
    found: Iterable[SpeakerProfile], path: Path, bom: bool
) -> Iterator[SpeakerProfile]:
    form = "tsv" if path.suffix.lower() == ".tsv" else "csv"
    with path.open("w", encoding="utf-8-sig" if bom else "utf-8", newline="") as file:
        print(*sheet_lines(_EVIDENCE_COLUMNS, (), form=form), file=file)
        for profile in found:
            _, *lines = sheet_lines(_EVIDENCE_COLUMNS, _evidence_rows(profile), form=form)
            file.writelines(f"{line}\n" for line in lines)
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
