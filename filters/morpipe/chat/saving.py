"""A merged transcript, saved over its original or as a copy, unless that would lose something."""

import os
import stat
from collections.abc import Callable, Iterable
from pathlib import Path

from morpipe.chat.corpus import TranscriptSource, read_bytes
from morpipe.chat.earlier_output import EarlierOutput
from morpipe.chat.targets import gated
from morpipe.chat.tier_merge import TierMerge
from morpipe.stream.errors import MorpipeError, RefusedWriteError, WriteError
from morpipe.stream.gate import Output
from morpipe.stream.messages import counted
from morpipe.stream.writing import holds, replace_file


def save_in_place(source: TranscriptSource, merge: TierMerge, replace: bool) -> None:
    if not merge.edits.has_changes:
        return
    if (old := merge.edits.first_overwritten) and not replace:
        problem = f"{counted(merge.edits.overwritten, 'tier')} that it has would change"
        raise _left(problem, merge.transcript.place(old), merge)
    if not os.access(source.path, os.W_OK):
        raise RefusedWriteError("left as it was, since it is read-only", place=source.name)
    unsaved = _check_of(lambda: read_bytes(source) == merge.transcript.data, source.name)
    replace_file(source.path, merge.edits, last_check=unsaved)


def save_copy(
    source: TranscriptSource, merge: TierMerge, earlier: EarlierOutput, replace: bool
) -> None:
    if not replace:
        if not merge.edits.has_comment and (comment := earlier.comment()):
            merge.edits.set_comment(comment)
        if line := earlier.first_lost_line(merge.edits, source.path.stat().st_mtime_ns):
            problem = f"it differs here from what {source.path} gives"
            raise _left(problem, f"{earlier.path}:{line}", merge)
    _write(source, earlier.path, merge.edits, _check_of(earlier.is_unchanged, str(earlier.path)))


def copy_unread(source: TranscriptSource, target: Path) -> None:
    """Keep the output folder complete, but put no bad file over a good one."""
    if not os.path.lexists(target):
        try:
            data = read_bytes(source)
        except MorpipeError:
            return  # it has been named already
        _write(source, gated(source, target), [data], lambda: None)


def _left(problem: str, place: str, merge: TierMerge) -> RefusedWriteError:
    remedy = "give --replace to write over it"
    if not merge.style.keep_existing:
        remedy += ", or --keep-existing to keep its tiers"
    return RefusedWriteError(f"left as it was, since {problem}", remedy, place=place)


def _check_of(is_unchanged: Callable[[], bool], name: str) -> Callable[[], None]:
    def check() -> None:
        if not is_unchanged():
            problem = "left as it is, since it was saved while its tiers were being written"
            raise RefusedWriteError(problem, "run the command again", place=name)

    return check


def _write(
    source: TranscriptSource, target: Output, chunks: Iterable[bytes], check: Callable[[], None]
) -> None:
    try:
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(source.path.stat().st_mode)
    except OSError as error:
        raise WriteError(error, str(target)) from None
    # A copy of a read-only transcript is read-only too, though nobody meant to protect it.
    is_protected = os.path.isfile(target) and not os.access(target, os.W_OK)
    if is_protected and mode & stat.S_IWUSR and not holds(target, chunks):
        raise RefusedWriteError("left as it was, since it is read-only", place=str(target))
    replace_file(target, chunks, mode=mode, last_check=check)
