"""A transcript beside an older copy: which utterances are the same, and which tiers are not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import zip_longest
from pathlib import Path

from morpipe.chat.corpus import TranscriptSource
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record, Records
from morpipe.stream.writing import holds

# Beyond this, very common utterances only extend matches, which keeps the comparison quick.
_MANY_UTTERANCES = 5_000


def older_copy(before: AnyPath, source: TranscriptSource, sources: int) -> TranscriptSource | None:
    """The counterpart of a transcript, if it has one, in the older file or folder."""
    path = Path(before)
    path.stat()
    if path.is_dir():
        path /= source.relative
    elif sources > 1:
        raise UsageError("--before names one file, for many transcripts", "give it a folder")
    return TranscriptSource(str(path), path, source.relative) if path.exists() else None


def unedited(old: Records, new: Records) -> set[int]:
    """The `utt` of each new record that has an equal in the same place among the old.

    Place matters: a `no` edited to `yes` needs new tiers, however often others said `yes`.
    """
    from difflib import SequenceMatcher  # few runs need it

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


def tiers_lost_in(output: Path, new: Iterable[bytes], names: Iterable[str]) -> int:
    """How many tiers of an earlier output, which somebody may have corrected, the new one lacks."""
    heads = tuple(f"%{name}:" for name in names)
    surplus: Counter[str | None] = Counter()  # stays small while the two are much alike
    with suppress(OSError):  # to write it will say what is wrong
        if not output.is_file() or holds(output, new):
            return 0
        lines = (line for chunk in new for line in StringIO(chunk.decode(), newline=None))
        with output.open(encoding="utf-8", errors="replace") as old:
            for was, now in zip_longest(_tiers_in(old, heads), _tiers_in(lines, heads)):
                for tier, step in ((was, 1), (now, -1)) if was != now else ():
                    surplus[tier] += step
                    if not surplus[tier]:
                        del surplus[tier]
    return sum(count for tier, count in surplus.items() if tier and count > 0)


def _tiers_in(lines: Iterable[str], heads: tuple[str, ...]) -> Iterator[str]:
    """Each on one line. An output may be too large to be held as a `Transcript`."""
    fields: list[str] = []
    for line in lines:
        if fields and line[:1] not in " \t":
            yield " ".join(fields)
            fields = []
        if fields or line.startswith(heads):
            fields += line.split()
    if fields:
        yield " ".join(fields)
