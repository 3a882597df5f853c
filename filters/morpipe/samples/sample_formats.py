"""Reading a sample's file, in the format that it turns out to have."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath

from morpipe.samples.salt_lines import looks_like_salt, read_salt
from morpipe.samples.sample import TypedSample, clean
from morpipe.samples.sheet_layout import looks_like_table
from morpipe.samples.spreadsheet import read_spreadsheet
from morpipe.samples.subtitles import TIMING, read_captions, read_whisper
from morpipe.samples.typed_lines import read_typed
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.reading import decode

MAX_BYTES = 16 << 20
READERS: dict[str, Callable[[Sequence[str], str], TypedSample]] = {
    "text": read_typed,
    "salt": read_salt,
    "csv": read_spreadsheet,
    "tsv": read_spreadsheet,
    "srt": read_captions,
    "vtt": read_captions,
    "whisper": read_whisper,
}

_SUFFIXES = {".slt": "salt", ".csv": "csv", ".tsv": "tsv", ".json": "whisper"}
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_CHAT = re.compile(
    rb"^(?:\xef\xbb\xbf)?\s{0,9}@(?:UTF8|Begin|Participants|Languages|ID)\b", re.I | re.M
)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*\{\s*")')


def is_chat(data: bytes) -> bool:
    return bool(_CHAT.search(data[:2000]))


def read_sample(data: bytes, name: str, form: str | None = None) -> tuple[str, TypedSample]:
    """The format, which is told from the file unless it is given, and the sample."""
    if form is not None and form not in READERS:
        raise UsageError(f"{form!r} is no format", f"give one of {', '.join(READERS)}")
    lines = _lines(data, name)
    form = form or _form_of(lines, name)
    return form, READERS[form](lines, name)


def _lines(data: bytes, name: str) -> list[str]:
    if len(data) > MAX_BYTES:
        raise MorpipeError(f"the sample is over {MAX_BYTES >> 20} MB", "split it", place=name)
    if data.startswith(_DOCUMENTS):
        remedy = "save it as plain text, or as CSV, in UTF-8"
        raise MorpipeError("a document or a workbook, not text", remedy, place=name)
    if b"\0" in data:
        problem = "not UTF-8 (it has zero bytes, as UTF-16 does)"
        raise MorpipeError(problem, "save it as UTF-8", place=name)
    if is_chat(data):
        raise MorpipeError("this is CHAT already", "give it to morphotag", place=name)
    if not (text := clean(decode(data, name))).strip():
        raise MorpipeError("the sample is empty", place=name)
    return text.splitlines()


def _form_of(lines: Sequence[str], name: str) -> str:
    if _JSON.match("\n".join(lines[:9])):
        return "whisper"
    if any(TIMING.match(line) for line in lines[:200]):
        return "srt"
    if form := _SUFFIXES.get(PurePath(name).suffix.lower()):
        return form
    return "salt" if looks_like_salt(lines) else "csv" if looks_like_table(lines) else "text"
