"""From records back to transcripts. A file is written whole, or left as it is and named."""

import os
import stat
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from morpipe.chat.corpus import Source, find_sources, read_bytes
from morpipe.chat.edits import TierNames
from morpipe.chat.merge import Merge, Style
from morpipe.chat.targets import is_one_file, plan_targets
from morpipe.chat.transcript import OUR_TIERS, Transcript
from morpipe.stream.errors import MorpipeError, Status, UsageError
from morpipe.stream.memory import collector_paused
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records
from morpipe.stream.tally import outcome
from morpipe.stream.writing import replace_file, write_bytes


@dataclass
class Summary:
    """What became of the files, and of the utterances in those that were done."""

    files: int = 0
    failed_files: int = 0
    utterances: Counter[str] = field(default_factory=Counter)
    cut_short: bool = False

    @property
    def is_clean(self) -> bool:
        return not (self.failed_files or self.utterances["failed"] or self.utterances["skipped"])

    def status(self, keep_going: bool = False) -> Status:
        failures = self.failed_files + self.utterances["failed"]
        return Status.STOPPED if self.cut_short else outcome(failures, keep_going)

    def __str__(self) -> str:
        failed = f", {self.failed_files:,} failed" if self.failed_files else ""
        kinds = ("tagged", "wordless", "skipped", "failed")
        counts = ", ".join(f"{self.utterances[kind]:,} {kind}" for kind in kinds)
        return f"{counted(self.files, 'file')} done{failed}; utterances: {counts}"


def chat_inject(
    records: Records,
    *paths: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    in_place: bool = False,
    replace: bool = False,
    partial: bool = False,
    tier_names: TierNames = OUR_TIERS,
    comment: bool = False,
    retokenize: bool = False,
) -> Summary:
    """Write the records' tiers into copies of the transcripts that they came from.

    The copies go to stdout, to `output` or over the originals. `replace` lets `in_place`
    change tiers that a file has, and `partial` lets utterances go without a record.
    """
    if replace and not in_place:
        raise UsageError("--replace goes with --in-place", "a copy's old tiers are always replaced")
    _check_names(tier_names)
    sources = find_sources(paths)
    targets = plan_targets(paths, sources, output, in_place)
    writer = _Writer(targets, Style(tier_names, comment, retokenize), in_place, replace, partial)
    records = map(writer.style.essentials, records)
    if is_one_file(sources):
        writer.write(sources[0], list(records))
    else:
        for source, own in writer.deal(records):
            writer.attempt(source, own)
    return writer.summary


def _check_names(names: TierNames) -> None:
    """Any other name would overwrite somebody's tier, or make the file invalid."""
    is_own = all(
        n.isascii() and n.isalnum() and n.islower() and n[1:] and n[0] == "x" for n in names
    )
    if tuple(names) != OUR_TIERS and not (is_own and len(set(names)) == len(names) == 2):
        raise UsageError(
            "--tier-names takes two lower-case names that start with x, as xumor,xugra"
        )


@dataclass
class _Writer:
    targets: dict[Source, Path | None]
    style: Style
    in_place: bool
    replace: bool
    partial: bool
    summary: Summary = field(default_factory=Summary)

    def deal(self, records: Records) -> Iterator[tuple[Source, list[Record]]]:
        """Each source with its records. A record only picks a source: it never supplies a path."""
        waiting = {source.name: source for source in self.targets}
        known = set(waiting)
        for own in _by_file(records):
            name = own[0].get("file", "")
            if name in waiting:
                yield waiting.pop(name), own
                continue
            self.summary.failed_files += 1
            if name in known:
                warn("more records came after the file was done; keep a file's together", name)
            else:
                warn("records for no file here; give chat-extract the same paths", name)
        for source in waiting.values():
            yield source, []

    def attempt(self, source: Source, records: list[Record]) -> None:
        """One bad file does not cost the folder."""
        if records and "error" in records[0] and "utt" not in records[0]:  # chat-extract named it
            self.summary.failed_files += 1
            self._copy(source)
            return
        try:
            self.write(source, records)
        except MorpipeError as error:
            warn(error)
            self.summary.failed_files += 1

    def write(self, source: Source, records: list[Record]) -> None:
        """The file is read once its records are all here, so no edit made meanwhile is lost."""
        original = read_bytes(source)
        with collector_paused():
            merge = Merge(Transcript(original, source.name), records, self.style)
        self._check_complete(merge)
        data, target = merge.edits.result(), self.targets[source]
        if target is None:
            write_bytes(data)
        elif not self.in_place:
            _write_copy(source, target, data)
        elif data != original:
            self._check_may_change(source, merge)
            replace_file(target, data)
        merge.name_stale_tiers()
        self.summary.files += 1
        self.summary.utterances += merge.counts + Counter(skipped=len(merge.missing))

    def _check_complete(self, merge: Merge) -> None:
        if merge.missing and not self.partial:
            self.summary.cut_short = True
            utterances = merge.transcript.utterances
            raise MorpipeError(
                f"the records were cut short: {len(merge.missing):,} of {len(utterances):,}"
                " are missing, so the file is left as it was",
                "if you left them out on purpose, give --partial",
                place=merge.transcript.place(utterances[min(merge.missing) - 1].main),
            )

    def _check_may_change(self, source: Source, merge: Merge) -> None:
        if (old := merge.edits.overwritten) and not self.replace:
            raise MorpipeError(
                f"left as it was, since {counted(len(old), 'tier')} that it has would change",
                "give --replace to allow that, or --keep-existing when extracting",
                place=merge.transcript.place(old[0]),
            )
        if not os.access(source.path, os.W_OK):
            raise MorpipeError("left as it was, since it is read-only", place=source.name)

    def _copy(self, source: Source) -> None:
        """Keep the output folder complete, but put no bad file over a good one."""
        target = self.targets[source]
        if target and not os.path.lexists(target):
            with suppress(MorpipeError):  # it has been named already
                _write_copy(source, target, read_bytes(source))


def _by_file(records: Records) -> Iterator[list[Record]]:
    """Runs of one file's records, each as soon as it is known to be over."""
    run: list[Record] = []
    for record in records:
        if run and record.get("file") != run[0].get("file"):
            yield run
            run = []
        run.append(record)
        if record.get("last") and record.get("utt") == len(run):
            yield run
            run = []
    if run:
        yield run


def _write_copy(source: Source, target: Path, data: bytes) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        mode = stat.S_IMODE(source.path.stat().st_mode)
    except OSError as error:
        raise MorpipeError(f"cannot be written: {error.strerror}", place=str(target)) from None
    replace_file(target, data, mode=mode)
