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
from morpipe.stream.gate import Output
from morpipe.stream.inputs import Inputs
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
    """Write a file as `drafting` does, unless it holds these bytes already.

    Chunks must bear being gone through twice.
    """
    chunks = [data] if isinstance(data, bytes) else data
    with failure_named(path):
        if os.path.isfile(path) and holds(path, chunks):
            _narrow(path, path, os.stat(path).st_mode)
            return
    with drafting(path, mode=mode, last_check=last_check) as draft:
        draft.writelines(chunks)


def holds(path: AnyPath, chunks: Iterable[bytes]) -> bool:
    """Whether the file has just these bytes."""
    with open(path, "rb") as file:
        return all(file.read(len(chunk)) == chunk for chunk in chunks) and not file.read(1)


@contextmanager
def drafting(
    path: AnyPath, *, mode: int | None = None, last_check: Callable[[], object] = lambda: None
) -> Iterator[BinaryIO]:
    """A file that becomes `path`, through any symlink, if the block ends well.

    An existing file keeps its mode, its extended attributes and, where we may set it, its
    owner. A new one gets `mode`, if that is given. `last_check` is called when only the
    rename is left to do, and prevents it by raising.
    """
    with failure_named(path):
        old = _old_status(path)
        if old and not stat.S_ISREG(old.st_mode):  # such as /dev/null, which must stay a device
            with open(path, "wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".morpipe-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                mode = old.st_mode if old else mode or draft.stat().st_mode
                if old:
                    _inherit(draft, target, old)
                _set_mode(draft, 0o600)  # until it is known who may read all the inputs
                yield file
                file.flush()
                _narrow(draft, path, mode)
                os.fsync(file.fileno())
            if isinstance(path, Output):
                path.check()
            last_check()
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def failure_named(path: AnyPath) -> Iterator[None]:
    """Make a `WriteError` of what goes wrong with this file."""
    try:
        yield
    except OSError as error:
        named = Path(str(error.filename or os.fspath(path)))
        is_ours = named == Path(path) or named.name.startswith(".morpipe-")
        if isinstance(error, BrokenPipeError) or not (is_ours and error.errno):
            raise  # the block was reading, or printing
        raise WriteError(error, os.fspath(path)) from None


def _old_status(path: AnyPath) -> os.stat_result | None:
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None


def _narrow(file: AnyPath, path: AnyPath, mode: int) -> None:
    """Give the file that is, or will be, `path` this mode, as far as its inputs allow."""
    inputs = path.inputs if isinstance(path, Output) else Inputs()
    _set_mode(file, inputs.narrowed(mode, os.stat(file).st_gid))


def _set_mode(file: AnyPath, mode: int) -> None:
    if sys.platform != "win32":  # where rights come from the folder
        with suppress(PermissionError):  # a memory stick has no modes
            os.chmod(file, mode)


def _inherit(draft: Path, target: Path, old: os.stat_result) -> None:
    if sys.platform == "win32":
        return
    for owner in (old.st_uid, -1):  # anyone in the group may keep the group
        with suppress(PermissionError):
            os.chown(draft, owner, old.st_gid)
    if sys.platform == "darwin":  # where `copystat` leaves out Finder's tags
        _copy_apple_attributes(target, draft)
    shutil.copystat(target, draft)
    os.utime(draft)


def _copy_apple_attributes(source: Path, target: Path) -> None:
    import ctypes

    acl_and_xattr = 0b101  # as in copyfile(3)
    ctypes.CDLL(None).copyfile(bytes(source), bytes(target), None, acl_and_xattr)
