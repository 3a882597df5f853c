"""Input: UTF-8 lines and records, from files or stdin, as soon as they arrive."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO, NamedTuple, cast

import msgspec
import orjson

from morpipe.stream.arguments import Paths, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.inputs import note_input, note_private_input
from morpipe.stream.messages import warn
from morpipe.stream.records import Record, RecordStream
from morpipe.stream.writing import flush

BOM = "\ufeff"
MAX_LINE_BYTES = 16 << 20
_READ_BYTES = 1 << 16
_END_KEY = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


class LineBlock(NamedTuple):
    """Lines that arrived together, without their line ends."""

    name: str
    first: int
    lines: list[str]

    def placed(self) -> Iterator[tuple[str, str]]:
        """Each line after its `file:line`."""
        return ((f"{self.name}:{n}", line) for n, line in enumerate(self.lines, self.first))


def decode(data: bytes, name: str, first: int = 1) -> str:
    """Bytes as UTF-8, or an error with the line of the first bad byte."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if data.startswith(b"\x1f\x8b"):
            raise MorpipeError("gzipped", "unpack it, as with gzip -dc", place=name) from None
        line = first + data.count(b"\n", 0, error.start)
        raise MorpipeError(
            f"not UTF-8 (byte 0x{data[error.start]:02x})",
            "convert it, as with iconv -f WINDOWS-1252 -t UTF-8 (or -f UTF-16)",
            place=f"{name}:{line}",
        ) from None


def read_blocks(paths: Paths = (), *, exact: bool = False) -> Iterator[LineBlock]:
    """The lines of the files, which may be gzipped, or of stdin. Only LF ends a line.

    A BOM and the CR of a CRLF are dropped, unless the lines must be `exact`.
    """
    for path in path_list(paths) or ["-"]:
        name, first = "stdin" if path == "-" else path, 1
        with open_reader(path) as read:
            for data in _whole_lines(read):
                if len(data) > MAX_LINE_BYTES and b"\n" not in data[: MAX_LINE_BYTES + 1]:
                    problem = f"the line is over {MAX_LINE_BYTES >> 20} MB long"
                    raise MorpipeError(problem, "lines must end in LF", place=f"{name}:{first}")
                text = decode(data, name, first)
                if not exact:
                    text = text.removeprefix(BOM if first == 1 else "").replace("\r\n", "\n")
                if text:
                    lines = text.removesuffix("\n").split("\n")
                    yield LineBlock(name, first, lines)
                    first += len(lines)


def read_lines(paths: Paths = ()) -> Iterator[tuple[str, str]]:
    """Each line after its `file:line`."""
    return chain.from_iterable(block.placed() for block in read_blocks(paths))


def read_records(paths: Paths = ()) -> RecordStream:
    """The records of JSONL files, or of stdin."""
    return parse_records(read_blocks(paths))


def read_input(
    paths: Paths = (), form: str | None = None, *, exact: bool = False
) -> tuple[str, Iterator[LineBlock]]:
    """The form of the input, `text` or `jsonl`, and its lines."""
    blocks = read_blocks(paths, exact=exact)
    if form is None and (head := next(blocks, None)):
        return _form_of(head), chain([head], blocks)
    return form or "text", blocks


def as_records(form: str, blocks: Iterable[LineBlock]) -> RecordStream:
    """What `read_input` gave, as records. A line of text becomes a record's `text`."""
    if form == "jsonl":
        return parse_records(blocks)
    return (
        {"file": block.name, "line": number, "text": line}
        for block in blocks
        for number, line in enumerate(block.lines, block.first)
    )


def parse_records(blocks: Iterable[LineBlock]) -> RecordStream:
    origin = None
    for name, first, lines in blocks:
        for number, line in enumerate(lines, first):
            if line and not line.isspace():
                try:
                    record = orjson.loads(line.removeprefix(BOM))
                    msgspec.convert(record, Record)  # only a check: it would drop unknown keys
                except (orjson.JSONDecodeError, msgspec.ValidationError) as error:
                    raise _broken(error, line, f"{name}:{number}") from None
                if origin != (origin := record.get("file")) and origin:
                    note_input(origin, origin, is_read=False)
                    if record.get("private"):
                        note_private_input()
                yield cast(Record, record)


def open_input(path: str) -> BinaryIO:
    """A file, or stdin for `-`. Unbuffered, so that a read returns what has arrived."""
    if path != "-":
        note_input(path, path)
        return open(path, "rb", buffering=0)
    if sys.stdin is None:
        raise MorpipeError("closed, so there is nothing to read", "name a file", place="stdin")
    if sys.stdin.isatty():
        warn(f"reading from the terminal; end with {_END_KEY}, or see --help")
    note_input(sys.stdin, "stdin")
    return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)


@contextmanager
def open_reader(path: str) -> Iterator[Callable[[int], bytes]]:
    """The `read` of a file, which may be gzipped, or of stdin."""
    with open_input(path) as source:
        if not path.lower().endswith(".gz"):
            yield source.read
            return
        import gzip
        import zlib

        try:
            yield gzip.GzipFile(fileobj=source).read
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise MorpipeError(f"not a whole gzip file ({error})", place=path) from None


def _whole_lines(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """Runs of whole lines; then what is left at the end, or once it is too long for a line."""
    rest = bytearray()
    while len(rest) <= MAX_LINE_BYTES:
        flush()  # the read may wait, and the next stage should not wait with it
        if not (data := read(_READ_BYTES)):
            break
        if cut := data.rfind(b"\n") + 1:
            yield bytes(rest) + data[:cut]
            rest.clear()
        rest += data[cut:]
    yield bytes(rest)


def _form_of(head: LineBlock) -> str:
    line = head.lines[0].removeprefix(BOM)
    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        if not line.startswith('{"'):
            return "text"
        problem = f"broken record: {error.msg}"
        raise MorpipeError(problem, "for text, give --from text", place=f"{head.name}:1") from None
    keys = value.keys() if isinstance(value, dict) else set()
    # The record of a file that could not be read has no text.
    return "jsonl" if keys & {"text", "words", "tokens"} or keys >= {"file", "error"} else "text"


def _broken(error: Exception, line: str, place: str) -> MorpipeError:
    if line.startswith(("@UTF8", "@Begin")):
        return MorpipeError("a transcript, not records", "put chat-extract first", place=place)
    cause = error.msg if isinstance(error, orjson.JSONDecodeError) else error
    return MorpipeError(f"broken record: {cause}", "a record is a JSON object a line", place=place)
