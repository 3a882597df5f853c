"""Which utterances were left alone since an older copy of a transcript was made."""

from difflib import SequenceMatcher
from pathlib import Path

from morpipe.chat.corpus import Source
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record, Records

# Beyond this, very common utterances only extend matches, which keeps the comparison quick.
_MANY_UTTERANCES = 5_000


def older_copy(before: AnyPath, source: Source, sources: int) -> Source | None:
    """The counterpart of a transcript, if it has one, in the older file or folder."""
    path = Path(before)
    path.stat()
    if path.is_dir():
        path /= source.relative
    elif sources > 1:
        raise UsageError("--before names one file, for many transcripts", "give it a folder")
    return Source(str(path), path, source.relative) if path.exists() else None


def unedited(old: Records, new: Records) -> set[int]:
    """The `utt` of each new record that has an equal in the same place among the old.

    Place matters: a `no` edited to `yes` needs new tiers, however often others said `yes`.
    """
    before, after = [_wording(record) for record in old], [_wording(record) for record in new]
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > _MANY_UTTERANCES)
    runs = matcher.get_matching_blocks()
    return {index + 1 for run in runs for index in range(run.b, run.b + run.size)}


def _wording(record: Record) -> object:
    """All that the tiers depend on. An utterance that could not be read equals no other."""
    if "error" in record:
        return object()
    keys = ("word", "form", "label", "langs", "hint")
    marks = [[mark.get(key) for key in keys] for mark in record.get("marks", [])]
    marks = [mark for mark in marks if any(part is not None for part in mark[1:])]
    return repr((record["words"], record.get("end"), record.get("lang"), marks))
