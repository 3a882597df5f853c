"""Finding and reading transcripts."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from morpipe.chat.transcript import Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.inputs import note_input
from morpipe.stream.reading import open_input, open_reader

MAX_FILE_BYTES = 256 << 20
STDIN = "-"
_READ_BYTES = 1 << 20


class TranscriptSource(NamedTuple):
    name: str  # its records' `file`
    path: Path
    relative: Path  # its place in a folder that mirrors the input
    in_folder: bool = False
    problem: str = ""  # of a subfolder that cannot be listed


def find_sources(paths: list[str]) -> list[TranscriptSource]:
    """The files that are named, and the transcripts of the folders, in sorted order.

    A name is relative to its folder, unless that would mix up the files of several.
    """
    sources = []
    for given in map(Path, paths):
        if str(given) == STDIN:
            if sys.stdin is None:
                open_input(STDIN)  # which stops the run, as a mistyped name does
            sources.append(TranscriptSource("stdin", given, given))
        elif not given.is_dir():
            given.stat()  # a mistyped name stops the run before it starts
            plain = given.stem if is_gzipped(given) else given.name
            sources.append(TranscriptSource(_name(given), given, Path(plain)))
        elif not (found := sorted(_walk(given, frozenset()))):
            raise MorpipeError(
                "the folder holds no .cha file",
                "text2chat makes them from other formats",
                place=str(given),
            )
        else:
            for path, problem in found:
                inner = path.relative_to(given)
                outer = Path(os.path.realpath(given)).name / inner
                name, relative = (inner, inner) if len(paths) == 1 else (path, outer)
                sources.append(TranscriptSource(_name(name), path, relative, True, problem))
    for source in sources:  # now, so that no output is written before a refusal
        note_input(source.path, source.name)
    return list({source.name: source for source in sources}.values())


def is_one_file(sources: list[TranscriptSource]) -> bool:
    return len(sources) == 1 and not sources[0].in_folder


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_bytes(source: TranscriptSource) -> bytes:
    """The text of the file, which may be gzipped."""
    if source.problem:
        raise MorpipeError(source.problem, place=source.name)
    chunks, size = list[bytes](), 0
    try:
        # To open a pipe would wait for its writer, and a transcript is read more than once.
        if source.path.suffix.lower() == ".cha" and not stat.S_ISREG(source.path.stat().st_mode):
            remedy = "a pipe can be standard input"
            raise MorpipeError("not an ordinary file", remedy, place=source.name)
        with open_reader(str(source.path)) as read:
            while size <= MAX_FILE_BYTES and (chunk := read(_READ_BYTES)):
                chunks.append(chunk)
                size += len(chunk)
    except OSError as error:
        raise MorpipeError(error.strerror or str(error), place=source.name) from None
    if size > MAX_FILE_BYTES:
        problem = f"the transcript is over {MAX_FILE_BYTES >> 20} MB"
        raise MorpipeError(problem, "split it", place=source.name)
    return b"".join(chunks)


def read_transcript(source: TranscriptSource) -> Transcript:
    return Transcript(read_bytes(source), source.name)


def _name(path: Path) -> str:
    """JSON cannot hold a name that is not UTF-8."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _walk(folder: Path, above: frozenset[str]) -> Iterator[tuple[Path, str]]:
    """Each transcript, and each subfolder that cannot be listed with the reason.

    Links are followed, but not in circles. Hidden files, as macOS's `._f.cha`, are left.
    """
    above |= {os.path.realpath(folder)}
    with os.scandir(folder) as entries:
        visible = [entry for entry in entries if not entry.name.startswith(".")]
    for entry in visible:
        path = folder / entry.name
        if not (os.path.isdir(path) or entry.is_dir(follow_symlinks=False)):
            if path.suffix.lower() == ".cha":
                yield path, ""
        elif os.path.realpath(path) not in above:
            try:
                yield from _walk(path, above)
            except OSError as error:
                yield path, f"the folder cannot be read: {error.strerror}"
