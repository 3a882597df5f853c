"""`chat-report`: from samples in any format to the page about the speaker."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from morpipe.chains.sample_files import (
    FileOptions,
    SampleFile,
    analyse,
    read_sample_file,
    unread_file,
)
from morpipe.chat.corpus import TranscriptSource, find_sources
from morpipe.measures.norms_file import read_norms
from morpipe.reports.clinical.page import report_page
from morpipe.stream.arguments import AnyPath, Paths, Strings, path_list, string_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.gate import FileKind, writes
from morpipe.stream.messages import counted, warn
from morpipe.stream.writing import replace_file

PAGE = FileKind(
    "a page of chat-report",
    rb'<!doctype html>.*?content="morpipe".*?--child:',  # a colour that the page of trees lacks
    (".html", ".htm"),
    advice="write report.html, open it in a browser, press Print and choose Save as PDF",
)


class SampleReport(NamedTuple):
    html: str
    failed: int  # the files and the speaker's utterances that could not be read


@writes(output=PAGE)
def chat_report(
    *paths: Paths,
    output: AnyPath | None = None,
    form: str | None = None,
    child: str | None = None,
    age: Strings | None = None,
    lang: str | None = None,
    task: str | None = None,
    dialect: str | None = None,
    cut: bool = True,
    norms: AnyPath | None = None,
    title: str = "",
    first: int | None = None,
    exclude: Strings = (),
    gem: Strings = (),
    fixes: AnyPath | None = None,
) -> SampleReport:
    """The report on these samples, which is also written to `output` if that is given.

    `age` has one age for each file. A file's own tiers are used where they fit its words, and
    the speaker's other utterances are tagged.
    """
    sources = list(_sources(path_list(*paths)))
    table = read_norms(norms)
    options = FileOptions(form, child, None, lang, dialect, cut)
    files = _read(sources, _ages(string_list(age), len(sources)), options)
    analyse(files, fixes)
    html = report_page(
        (record for file in files for record in file.records),
        readings={file.name: file.reading for file in files},
        title=title,
        norms=table,
        task=task,
        dialect=dialect,
        first=first,
        exclude=exclude,
        gem=gem,
    )
    if output is not None:
        replace_file(output, html.encode())
    return SampleReport(html, sum(file.failures for file in files))


def _read(
    sources: list[TranscriptSource], ages: list[str | None], options: FileOptions
) -> list[SampleFile]:
    """A file that cannot be read costs only itself, unless there is then nothing to report."""
    files = list[SampleFile]()
    for source, age in zip(sources, ages, strict=True):
        try:
            files.append(read_sample_file(source, options._replace(age=age)))
        except MorpipeError as error:
            is_last_hope = source is sources[-1] and not any(file.own for file in files)
            if isinstance(error, UsageError) or is_last_hope:
                raise
            warn(error)
            files.append(unread_file(source, error))
    return files


def _sources(paths: list[str]) -> Iterator[TranscriptSource]:
    """A missing file keeps its place, so that it fails by itself and each age finds its file."""
    if len(paths) == 1:
        yield from find_sources(paths)
        return
    for path in dict.fromkeys(paths):
        try:
            found = find_sources([path])
        except (OSError, MorpipeError) as error:
            problem = error.reason if isinstance(error, MorpipeError) else error.strerror
            yield TranscriptSource(path, Path(path), Path(path), problem=str(problem))
        else:  # two folders may have files of one name
            yield from (
                it._replace(name=f"{path}/{it.name}") if it.in_folder else it for it in found
            )


def _ages(ages: list[str], files: int) -> list[str | None]:
    if not files:
        raise UsageError("no sample is named")
    if ages and len(ages) != files:
        problem = f"{counted(len(ages), 'age')} for {counted(files, 'file')}"
        raise UsageError(problem, "give --age once for each file, in their order")
    return list(ages) if ages else [None] * files
