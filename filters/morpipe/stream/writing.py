"""Output: UTF-8 on stdout whatever the locale, and files that are wholly old or wholly new."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import orjson

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import Records, place_of


def write(text: str) -> None:
    write_bytes(text.encode())


def write_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)


def write_lines(lines: Iterable[str]) -> None:
    for line in lines:
        write(f"{line}\n")


def write_records(records: Records) -> None:
    """Write records to stdout as JSONL."""
    put = sys.stdout.buffer.write
    for record in records:
        try:
            put(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        except orjson.JSONEncodeError as error:
            problem = f"the record cannot be written as JSON ({error})"
            raise MorpipeError(problem, place=place_of(record)) from None


def flush() -> None:
    sys.stdout.flush()


def replace_file(path: str | os.PathLike[str], data: bytes, *, mode: int | None = None) -> None:
    """Write a file atomically, through any symlink, unless it holds these bytes already.

    An existing file keeps its mode and, where we may set it, its owner. A new one gets
    `mode`, if that is given.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():  # such as /dev/null, which must stay a device
        target.write_bytes(data)
        return
    if target.exists() and target.stat().st_size == len(data) and target.read_bytes() == data:
        return
    draft = target.with_name(f".morpipe-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                _inherit(file.fileno(), target.stat())
            elif mode is not None:
                os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise MorpipeError(f"cannot be written: {error.strerror}", place=os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _inherit(descriptor: int, old: os.stat_result) -> None:
    for owner in (old.st_uid, -1):  # anyone in the group may keep the group
        with suppress(PermissionError):
            os.fchown(descriptor, owner, old.st_gid)
    os.fchmod(descriptor, old.st_mode & 0o7777)
