"""Output: UTF-8 on stdout whatever the locale, and files that are wholly old or wholly new."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import orjson

from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, WriteError
from morpipe.stream.records import Records, place_of


def write(text: str) -> None:
    write_bytes(text.encode())


def write_bytes(data: bytes) -> None:
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(data)
    else:  # a notebook's stdout takes only text
        sys.stdout.write(data.decode(errors="replace"))


def write_lines(lines: Iterable[str]) -> None:
    for line in lines:
        write(f"{line}\n")


def write_records(records: Records) -> None:
    """Write records to stdout as JSONL."""
    for record in records:
        try:
            write_bytes(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        except orjson.JSONEncodeError as error:
            problem = f"the record cannot be written as JSON ({error})"
            raise MorpipeError(problem, place=place_of(record)) from None


def flush() -> None:
    if sys.stdout:  # a program with windows may have none
        sys.stdout.flush()


def replace_file(
    path: AnyPath,
    data: bytes | Iterable[bytes],
    *,
    mode: int | None = None,
    last_check: Callable[[], object] = lambda: None,
) -> None:
    """Write a file atomically, through any symlink, unless it holds these bytes already.

    An existing file keeps its mode, its extended attributes and, where we may set it, its
    owner. A new one gets `mode`, if that is given. `last_check` is called when only the
    rename is left to do, and prevents it by raising. Chunks must bear being gone through twice.
    """
    chunks = [data] if isinstance(data, bytes) else data
    try:
        old = _status_of(path)
        if old and not stat.S_ISREG(old.st_mode):  # such as /dev/null, which must stay a device
            with open(path, "wb") as device:
                device.writelines(chunks)
        elif not (old and holds(path, chunks)):
            with drafting(path, mode=mode, last_check=last_check) as draft:
                draft.writelines(chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError(error, os.fspath(path)) from None


def holds(path: AnyPath, chunks: Iterable[bytes]) -> bool:
    """Whether the file has just these bytes."""
    with open(path, "rb") as file:
        return all(file.read(len(chunk)) == chunk for chunk in chunks) and not file.read(1)


@contextmanager
def drafting(
    path: AnyPath, *, mode: int | None = None, last_check: Callable[[], object] = lambda: None
) -> Iterator[BinaryIO]:
    """A file that becomes `path` if the block ends well, and is removed if it does not."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".morpipe-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            _inherit(draft, target, mode)  # first, so that private text is never open to others
            yield file
            file.flush()
            os.fsync(file.fileno())
        last_check()
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _status_of(path: AnyPath) -> os.stat_result | None:
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None


def _inherit(draft: Path, target: Path, mode: int | None) -> None:
    if sys.platform == "win32":  # rights come from the folder
        return
    if old := _status_of(target):
        for owner in (old.st_uid, -1):  # anyone in the group may keep the group
            with suppress(PermissionError):
                os.chown(draft, owner, old.st_gid)
        if sys.platform == "darwin":  # where `copystat` leaves out Finder's tags
            _copy_apple_attributes(target, draft)
        shutil.copystat(target, draft)
        os.utime(draft)
    elif mode is not None:
        draft.chmod(mode)


def _copy_apple_attributes(source: Path, target: Path) -> None:
    import ctypes

    acl_and_xattr = 0b101  # as in copyfile(3)
    ctypes.CDLL(None).copyfile(bytes(source), bytes(target), None, acl_and_xattr)
