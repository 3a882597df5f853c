"""From records back to transcripts. A file is written whole, or left as it is and named."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain

from morpipe.chat.corpus import (
    TranscriptSource,
    find_sources,
    is_one_file,
    read_transcript,
)
from morpipe.chat.earlier_output import EarlierOutput
from morpipe.chat.line_edits import TierNames
from morpipe.chat.lines import OUR_TIERS
from morpipe.chat.saving import copy_unread, save_copy, save_in_place
from morpipe.chat.targets import gated, plan_targets
from morpipe.chat.tier_merge import HeldRecords, TierMerge, TierStyle
from morpipe.chat.transcript import Transcript
from morpipe.stream.arguments import AnyPath, Paths, Strings, name_list, path_list
from morpipe.stream.errors import (
    ExitStatus,
    MorpipeError,
    RefusedWriteError,
    UsageError,
    WriteError,
)
from morpipe.stream.inputs import Inputs
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records, RecordStream
from morpipe.stream.tally import outcome
from morpipe.stream.writing import write_bytes

_UNFORGIVEN = WriteError, RefusedWriteError, UsageError


class _CutShort(MorpipeError):
    """Some of a file's records did not come."""


@dataclass
class Summary:
    """What became of the files, and of the utterances in those that were done."""

    files: int = 0
    failed_files: int = 0
    utterances: Counter[str] = field(default_factory=Counter)
    cut_short: bool = False
    unwritten_files: int = 0  # of the failed ones: their output was made, and then lost or withheld

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(
            self.files + other.files,
            self.failed_files + other.failed_files,
            self.utterances + other.utterances,
            self.cut_short or other.cut_short,
            self.unwritten_files + other.unwritten_files,
        )

    @property
    def is_clean(self) -> bool:
        left = self.utterances["failed"] + self.utterances["skipped"]
        return not (self.failed_files or left)

    def status(self, keep_going: bool = False) -> ExitStatus:
        """`keep_going` forgives bad input, but not lost output."""
        if self.cut_short:
            return ExitStatus.STOPPED
        failures = self.failed_files + self.utterances["failed"]
        return outcome(failures, keep_going and not self.unwritten_files)

    def __str__(self) -> str:
        failed = f", {self.failed_files:,} failed" if self.failed_files else ""
        kinds = ("tagged", "wordless", "skipped", "failed")
        counts = ", ".join(f"{self.utterances[kind]:,} {kind}" for kind in kinds)
        return f"{counted(self.files, 'file')} done{failed}; utterances: {counts}"


def chat_inject(
    records: Records,
    *paths: Paths,
    output: AnyPath | None = None,
    in_place: bool = False,
    replace: bool = False,
    partial: bool = False,
    tier_names: Strings = OUR_TIERS,
    comment: bool = False,
    retokenize: bool = False,
    keep_existing: bool = False,
) -> Summary:
    """Write the records' tiers into copies of the transcripts that they came from.

    The copies go to stdout, to `output` or over the originals. A transcript that exists is only
    added to, unless `replace` is given. `keep_existing` prefers the tiers that `output` has, and
    `partial` lets utterances go without a record.
    """
    style = TierStyle(two_tier_names(tier_names), comment, retokenize, keep_existing)
    if keep_existing and output is None:
        remedy = "to keep a transcript's own, give it to chat-extract"
        raise UsageError("--keep-existing keeps the tiers that -o has", remedy)
    return Injection(path_list(*paths), style, output, in_place, replace, partial).write(records)


class Injection:
    """One run of `chat_inject`, whose options and targets are checked before any work is done."""

    def __init__(
        self,
        paths: list[str],
        style: TierStyle,
        output: AnyPath | None,
        in_place: bool,
        replace: bool,
        partial: bool = False,
        also_read: Iterable[AnyPath] = (),
    ) -> None:
        output = None if output == "-" else output
        if replace and not in_place and output is None:
            raise UsageError("--replace goes with -o or --in-place")
        self._style, self._in_place = style, in_place
        self._replace, self._partial = replace, partial
        self.sources = find_sources(paths)
        self._targets = plan_targets(paths, self.sources, output, in_place, Inputs(also_read))

    def check_lone_file(self) -> None:
        """Raise now if the run is of one file, which cannot be read."""
        if is_one_file(self.sources):
            read_transcript(self.sources[0])

    def write(self, records: Records) -> Summary:
        """A record only picks one of the sources: it never supplies a path."""
        if is_one_file(self.sources):
            return self.write_one(self.sources[0], records)
        summary = Summary()
        waiting = {source.name: source for source in self.sources}
        known = set(waiting)
        for name, own in _by_file(records):
            if name in waiting:
                summary += self.write_one(waiting.pop(name), own)
                continue
            summary.failed_files += 1
            if name in known:
                warn("more records came after the file was done; keep a file's together", name)
            else:
                warn("records for no file here; give chat-extract the same paths", name)
        return sum((self.write_one(source, []) for source in waiting.values()), summary)

    def write_one(
        self, source: TranscriptSource, records: Records, origin: Transcript | None = None
    ) -> Summary:
        """If the file is bad it is named, and does not cost the others.

        `origin` is the transcript, if this process made all the records from it.
        """
        is_alone = is_one_file(self.sources)
        with closing(HeldRecords(records, self._style)) as held:
            try:
                first = next(iter(held), None)
                if is_alone or not (first and first.error and first.utt is None):
                    return Summary(files=1, utterances=self._merge(source, held, origin))
                if target := self._targets[source]:  # chat-extract has named the fault
                    copy_unread(source, target)
                return Summary(failed_files=1)
            except MorpipeError as error:
                if is_alone:
                    raise
                warn(error)
                is_cut, is_unwritten = isinstance(error, _CutShort), isinstance(error, _UNFORGIVEN)
                return Summary(failed_files=1, cut_short=is_cut, unwritten_files=int(is_unwritten))

    def _merge(
        self, source: TranscriptSource, records: HeldRecords, origin: Transcript | None
    ) -> Counter[str]:
        transcript, target, earlier = origin or read_transcript(source), self._targets[source], None
        if target and not self._in_place:
            earlier = EarlierOutput(gated(source, target), transcript, self._style.tier_names)
        merge = TierMerge(transcript, self._style, earlier)
        with closing(merge.edits) as edits:
            (merge.take_own if origin else merge.take)(records)
            if merge.first_missing and not self._partial:
                raise _CutShort(
                    f"the records were cut short: {merge.missing:,} of"
                    f" {merge.missing + merge.counts.total():,} are missing, so the file is left"
                    " as it was",
                    "if you left them out on purpose, give --partial",
                    place=transcript.place(merge.first_missing),
                )
            if earlier:
                save_copy(source, merge, earlier, self._replace)
            elif self._in_place:
                save_in_place(source, merge, self._replace)
            else:
                for chunk in edits:
                    write_bytes(chunk)
        merge.name_stale_tiers()
        return merge.counts + Counter(skipped=merge.missing)


def two_tier_names(given: Strings) -> TierNames:
    """Any other name would overwrite somebody's tier, or make the file invalid."""
    names = tuple(name.removeprefix("%") for name in name_list(given))
    is_own = all(
        n.isascii() and n.isalnum() and n.islower() and n[1:] and n[0] == "x" for n in names
    )
    if names != OUR_TIERS and not (is_own and len(set(names)) == len(names) == 2):
        problem = "--tier-names takes two lower-case names that start with x, as xumor,xugra"
        raise UsageError(problem)
    return names[0], names[1]


def _by_file(records: Records) -> Iterator[tuple[str, RecordStream]]:
    """Runs of one file's records. A whole run ends without waiting for the next file's."""
    ahead, following = iter(records), list[Record]()

    def run(first: Record) -> RecordStream:
        for count, record in enumerate(chain([first], ahead), 1):
            if record.get("file") != first.get("file"):
                following.append(record)
                return
            yield record
            if record.get("last") and record.get("utt") == count:
                return

    while (first := following.pop() if following else next(ahead, None)) is not None:
        yield first.get("file", ""), (own := run(first))
        for _ in own:  # those that nobody wanted
            pass
