"""Finding and reading transcripts."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from morpipe.chat.transcript import Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import Paths, open_input

MAX_FILE_BYTES = 256 << 20
STDIN = "-"


class Source(NamedTuple):
    name: str  # its records' `file`
    path: Path
    relative: Path  # its place in a folder that mirrors the input
    in_folder: bool = False


def find_sources(paths: Paths) -> list[Source]:
    """The files that are named, and the transcripts of the folders, in sorted order.

    A name is relative to its folder, unless that would mix up the files of several.
    """
    sources = []
    for given in map(Path, paths):
        if str(given) == STDIN:
            sources.append(Source("stdin", given, given))
        elif not given.is_dir():
            given.stat()  # a mistyped name stops the run before it starts
            sources.append(Source(_name(given), given, Path(given.name)))
        elif not (found := sorted(_walk(given, frozenset()))):
            raise MorpipeError("the folder holds no .cha file", place=str(given))
        else:
            for path in found:
                inner = path.relative_to(given)
                outer = given.resolve().name / inner
                name, relative = (inner, inner) if len(paths) == 1 else (path, outer)
                sources.append(Source(_name(name), path, relative, in_folder=True))
    return list({source.name: source for source in sources}.values())


def read_bytes(source: Source) -> bytes:
    try:
        with open_input(str(source.path)) as raw, open(raw.fileno(), "rb", closefd=False) as file:
            too_big = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_big else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise MorpipeError(error.strerror or str(error), place=source.name) from None
    if too_big or len(data) > MAX_FILE_BYTES:
        problem = f"the transcript is over {MAX_FILE_BYTES >> 20} MB"
        raise MorpipeError(problem, "split it", place=source.name)
    return data


def read_transcript(source: Source) -> Transcript:
    return Transcript(read_bytes(source), source.name)


def _name(path: Path) -> str:
    """JSON cannot hold a name that is not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """Links are followed, but not in circles. Hidden files, as macOS's `._f.cha`, are left."""
    above |= {folder.resolve()}
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if path.is_dir():
            if path.resolve() not in above:
                yield from _walk(path, above)
        elif path.suffix.lower() == ".cha":
            yield path
