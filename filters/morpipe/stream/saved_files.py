"""Small files that people save from an editor or an office program, and that are read whole."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from os import fspath
from warnings import catch_warnings

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import BOM, open_reader

MAX_BYTES = 16 << 20
MAX_UNZIPPED_BYTES = 64 << 20
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .doc and .xls, and any office file that has a password

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Nearly any bytes pass for Windows-1252, but no text in it looks like these.
_GARBLED = re.compile(
    r"[ÂÃÄÅÐÑ][^\0-\x7fÀ-ÿ”»\xa0’…]|â€"  # UTF-8 that has a stray byte: cafÃ©
    r"|[a-z][À-ÖØ-ÞŽŠŒŸ]|[a-z][‡†ˆ‰‹›ƒ‚˜¿±³¹][a-z]"  # Mac Roman and others: ItÕs, p‡jaro
    r"|[À-ÿ]{4}"  # another alphabet: Ìàìà
)


def read_start(path: AnyPath, size: int) -> bytes:
    """The first bytes of a file, which may be gzipped, or of stdin for `-`."""
    data = bytearray()
    with open_reader(fspath(path)) as read:
        while len(data) < size and (chunk := read(min(size - len(data), 1 << 20))):
            data += chunk
    return bytes(data)


def read_whole(path: AnyPath, limit: int = MAX_BYTES) -> bytes:
    if len(data := read_start(path, limit + 1)) > limit:
        raise MorpipeError(f"the file is over {limit >> 20} MB", place=fspath(path))
    return data


def media_type(data: bytes) -> str:
    """Such as `audio/wav` or `text/plain`, by the first bytes."""
    import chardet

    found = chardet.detect(data[:1024], include_encodings=_ENCODINGS)
    return found["mime_type"] or "application/octet-stream"


def lines_of(data: bytes, name: str) -> list[str]:
    """The lines of a text in UTF-8, UTF-16 or Windows-1252, however they are ended."""
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    problem, remedy = "not text in UTF-8, UTF-16 or Windows-1252", "save it as UTF-8"
    try:
        lines = re.split(r"\r*\n|\r", data.decode(encoding).removeprefix(BOM))
    except UnicodeDecodeError:
        raise MorpipeError(problem, remedy, place=name) from None
    for number, line in enumerate(lines, 1) if encoding.endswith("1252") else ():
        if _GARBLED.search(line):
            problem += f", or in a mix of them, as it reads {line[:60]!r}"
            raise MorpipeError(problem, remedy, place=f"{name}:{number}")
    return lines


@contextmanager
def reading_as(kind: str, name: str) -> Iterator[None]:
    """Around a library that parses a file: such libraries fail on a damaged one in any way."""
    try:
        with catch_warnings(action="ignore"):
            yield
    except MorpipeError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        problem = f"cannot be read as {kind} ({cause})"
        raise MorpipeError(problem, "open it and save it again", place=name) from None


def zipped_names(data: bytes, name: str) -> list[str]:
    """What a zip holds. `zipfile` reads no more than the sizes that are checked here."""
    from zipfile import ZipFile

    with reading_as("a document or a workbook", name):
        members = ZipFile(BytesIO(data)).infolist()
    if sum(member.file_size for member in members) > MAX_UNZIPPED_BYTES:
        raise MorpipeError(f"the file unpacks to over {MAX_UNZIPPED_BYTES >> 20} MB", place=name)
    return [member.filename for member in members]
