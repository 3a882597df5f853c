"""The table of readers, and how a file's format is told, which may fail."""

import mimetypes
import re
from collections.abc import Callable, Sequence
from pathlib import PurePath

from morpipe.samples.readers.annotations import read_elan, read_textgrid
from morpipe.samples.readers.captions import TIMING, read_captions
from morpipe.samples.readers.documents import SAVE_IT, SampleDocument, open_rtf, open_zipped
from morpipe.samples.readers.recognizers import read_recognized
from morpipe.samples.readers.salt import looks_like_salt, read_salt
from morpipe.samples.readers.table import looks_like_table, read_table
from morpipe.samples.readers.typed_lines import read_typed
from morpipe.samples.sample import SampleRemark, TypedSample, clean
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.saved_files import MAX_BYTES, OLD_OFFICE, ZIP, lines_of, media_type

MAX_LINES = 200_000
READERS: dict[str, Callable[[Sequence[str], str], TypedSample]] = {
    "text": read_typed,
    "salt": read_salt,
    "csv": read_table,
    "tsv": read_table,
    "srt": read_captions,
    "vtt": read_captions,
    "whisper": read_recognized,
    "eaf": read_elan,
    "textgrid": read_textgrid,
}
# A document holds lines or a table, and is opened whatever format is asked for.
FORMS = (*READERS, "docx", "xlsx", "rtf")
_BY_SUFFIX = {".slt": "salt", ".csv": "csv", ".tsv": "tsv", ".json": "whisper"}

_RECORDING = (
    "this is a recording, and morpipe reads only transcripts",
    "type it out, or run a speech recognizer on it as docs/recordings.md shows",
)
_REFUSALS = {
    "audio": _RECORDING,
    "video": _RECORDING,
    "image": ("this is a picture", "type the sample, or copy its text into a text file"),
    "application/pdf": (
        "this is a PDF",
        "give the file that it was made from, or copy its text into a text file",
    ),
}
_CHAT = re.compile(
    rb"^(?:\xef\xbb\xbf)?\s{0,9}@(?:UTF8|Begin|Participants|Languages|ID)\b", re.I | re.M
)
_JSON = re.compile(r'\{\s*"|\[\s*\{\s*"')
_XML = re.compile(r"<(?:\?xml|!doctype|!--|html\b|([\w:.-]+)[^<>]*>.*</\1>)", re.I | re.S)


def is_chat(data: bytes) -> bool:
    return bool(_CHAT.search(data[:2000]))


def read_sample(data: bytes, name: str, form: str | None = None) -> TypedSample:
    """The format is told from the file, unless it is given."""
    if form is not None and form not in FORMS:
        raise UsageError(f"{form!r} is no format", f"give one of {', '.join(FORMS)}")
    document = _opened(data, name)
    if len(document.lines) > MAX_LINES:
        raise MorpipeError(f"the sample has over {MAX_LINES:,} lines", "split it", place=name)
    lines = [clean(line) for line in document.lines]
    if not any(map(str.strip, lines)):
        raise MorpipeError("the sample is empty", place=name)
    if is_chat("\n".join(lines[:50]).encode()):
        raise MorpipeError(
            "this is CHAT already", "give it to morphotag, as plain text in UTF-8", place=name
        )
    sample = READERS[form if form in READERS else _form_of(lines, name)](lines, name)
    sample.entries[:0] = (SampleRemark(1, clean(text)) for text in document.margins)
    if document.unit != "line" or sample.unit == "row":
        sample.unit = document.unit
    return sample


def _opened(data: bytes, name: str) -> SampleDocument:
    media = media_type(data)
    if media == "application/octet-stream":
        media = mimetypes.guess_type(name)[0] or media
    if refusal := _REFUSALS.get(media) or _REFUSALS.get(media.partition("/")[0]):
        raise MorpipeError(*refusal, place=name)
    if len(data) > MAX_BYTES:
        raise MorpipeError(f"the sample is over {MAX_BYTES >> 20} MB", "split it", place=name)
    if data.startswith(OLD_OFFICE):
        raise MorpipeError("a .doc or .xls file, or one with a password", SAVE_IT, place=name)
    if data.startswith(ZIP):
        return open_zipped(data, name)
    if data.startswith(b"{\\rtf"):
        return open_rtf(data, name)
    return SampleDocument(lines_of(data, name))


def _form_of(lines: Sequence[str], name: str) -> str:
    filled = [line for line in lines if line.strip()]
    head = "\n".join(filled[:9]).lstrip()[:2000]
    if "<ANNOTATION_DOCUMENT" in head:
        return "eaf"
    if _XML.match(head + filled[-1][-200:]) and filled[-1].rstrip().endswith(">"):
        problem = "this is XML or HTML, and of those we read only ELAN's .eaf"
        raise MorpipeError(problem, "export the sample as text, CSV or captions", place=name)
    if head.startswith('File type = "ooTextFile'):
        return "textgrid"
    if _JSON.match(head):
        return "whisper"
    if any(map(TIMING.match, filled[:200])):
        return "srt"
    if form := _BY_SUFFIX.get(PurePath(name).suffix.lower()):
        return form
    return "salt" if looks_like_salt(lines) else "csv" if looks_like_table(lines) else "text"
