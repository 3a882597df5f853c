"""`chat_compare`: how far two transcripts of one recording agree, and where they do not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from morpipe.chat.corpus import TranscriptSource, find_sources, is_one_file, read_transcript
from morpipe.chat.extract import transcript_records
from morpipe.measures.counting import ratio
from morpipe.mor.mor2ud import read_tiers
from morpipe.reports.comparing.agreement import Agreement
from morpipe.reports.comparing.alignment import (
    Pair,
    Token,
    align,
    is_same,
    readable,
    tokens_of,
    with_nearest,
)
from morpipe.reports.comparing.judgements import (
    Judgement,
    of_tiers,
    of_transcription,
    speaker_names,
)
from morpipe.reports.page_line import shown_text
from morpipe.search.choice import Choice, gem_key
from morpipe.stream.arguments import AnyPath, Strings, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, place_of

MAX_WORDS = 300_000  # a day of talk; time grows with the square
_EDITS = ("substitution", "deletion", "insertion")
_CODINGS = ("speaker", "boundary", "maze", "class", "lemma", "head", "relation", "item")


class Difference(NamedTuple):
    """What each transcript has at one place, with its line."""

    file: str
    kind: str
    first: str
    second: str
    first_line: int | None
    second_line: int | None
    first_utterance: str
    second_utterance: str
    gem: str


@dataclass
class Comparison:
    """One pair of files, or one gem. `cells()` is its row, and `+=` pools another's counts."""

    file: str = ""
    second_file: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    codings: defaultdict[str, Agreement] = field(default_factory=lambda: defaultdict(Agreement))
    differences: list[Difference] = field(default_factory=list)
    error: str = ""  # why the files were not compared
    sex: str = ""  # of the speakers whose words count, if those who have one agree
    group: str = ""
    gem: str = ""

    def __iadd__(self, other: "Comparison") -> "Comparison":
        self.counts += other.counts
        for kind, coding in other.codings.items():
            self.codings[kind] += coding
        return self

    def cells(self) -> dict[str, object]:
        counts = self.counts
        edits = {f"{kind}s": counts[kind] for kind in _EDITS}
        cells: dict[str, object] = {
            "file": self.file,
            "second_file": self.second_file,
            "words": counts["words"],
            **edits,
            "wer": ratio(sum(edits.values()), counts["words"]),
            "words_with_mazes": counts["words_with_mazes"],
            "wer_with_mazes": ratio(counts["edits_with_mazes"], counts["words_with_mazes"]),
            "tagged_words": self.codings["class"].first.total(),
        }
        for kind in _CODINGS:
            cells[f"{kind}_agreement"] = self.codings[kind].share
            cells[f"{kind}_kappa"] = self.codings[kind].kappa
        return cells | {
            "failed": counts["failed"],
            "sex": self.sex,
            "group": self.group,
            "gem": self.gem,
        }


def chat_compare(
    first: AnyPath,
    second: AnyPath,
    *,
    speaker: Strings = (),
    gem: Strings = (),
    by_gem: bool = False,
) -> Iterator[Comparison]:
    """Compare two transcripts, or those of the same names in two folders.

    `first` is the reference, whose words the error rates are of, and whose speakers and gems
    are chosen. `by_gem` compares each of its gems. A pair that cannot be compared is named, and
    has `error`.
    """
    own, other = (find_sources(path_list(path)) for path in (first, second))
    choice = Choice(speaker, gem)
    if is_one_file(own) and is_one_file(other):
        yield from _Comparing(own[0], other[0], choice, by_gem).results()
    else:
        yield from _by_name(own, other, choice, by_gem)
    choice.warn_of_absent()


def _by_name(
    own: list[TranscriptSource], other: list[TranscriptSource], choice: Choice, by_gem: bool
) -> Iterator[Comparison]:
    """A file that is compared with a folder needs only its own counterpart there."""
    firsts, seconds = ({it.relative: it for it in sources} for sources in (own, other))
    needed = chain(
        firsts if not is_one_file(other) else (), seconds if not is_one_file(own) else ()
    )
    for name in dict.fromkeys(needed):
        try:
            if name not in firsts or name not in seconds:
                lone = firsts.get(name) or seconds[name]
                problem = "the other folder has no transcript of this name"
                raise MorpipeError(problem, "name both files alike", place=str(lone.path))
            yield from _Comparing(firsts[name], seconds[name], choice, by_gem).results()
        except MorpipeError as error:
            warn(error)
            yield Comparison(name.as_posix(), error=error.reason)


class _Comparing:
    """The files are aligned whole, so a word that is given to the wrong speaker is still right."""

    def __init__(
        self, first: TranscriptSource, second: TranscriptSource, choice: Choice, by_gem: bool
    ) -> None:
        self._files, self._choice, self._by_gem = (first.name, second.name), choice, by_gem
        self._spoken = _tokens(first), _tokens(second)
        self._with_mazes = align(*self._spoken)
        self._names = speaker_names(self._with_mazes)
        chosen = [it for it in self._spoken[0] if choice.has_speaker(it.record)]
        self._speakers = {it.speaker: it.record for it in chosen}
        self._rows: dict[str, Comparison] = {}
        for token in (it for it in chosen if choice.has_gem(it.record)):
            self._row(token)  # in the order of the transcript

    def results(self) -> list[Comparison]:
        with_mazes = list(readable(self._with_mazes))
        without_mazes = ([it for it in tokens if not it.is_maze] for tokens in self._spoken)
        plain = list(readable(align(*without_mazes)))
        for pair, nearest in self._chosen(plain):
            counts = self._row(nearest[0]).counts
            counts["words"] += bool(pair[0])
            if not is_same(pair):
                counts[kind := _EDITS[0 if all(pair) else 1 if pair[0] else 2]] += 1
                self._list(kind, _texts(pair), nearest)
        for pair, nearest in self._chosen(with_mazes):
            counts = self._row(nearest[0]).counts
            counts["words_with_mazes"] += bool(pair[0])
            counts["edits_with_mazes"] += not is_same(pair)
            if not is_same(pair) and all(token.is_maze for token in pair if token):
                self._list("maze word", _texts(pair), nearest)
        for judgement in chain(of_transcription(with_mazes, self._names), of_tiers(plain)):
            self._weigh(judgement)
        for pair, nearest in self._chosen(self._with_mazes):
            self._row(nearest[0]).counts["failed"] += sum(not it.text for it in pair if it)
        for row in self._rows.values():
            row.differences.sort(key=lambda it: (it.first_line or 0, it.second_line or 0))
        return list(self._rows.values()) or [self._row(None)]

    def _row(self, token: Token | None) -> Comparison:
        """That of a word of the first transcript."""
        label = token.record.get("gem", "") if token else ""
        key = gem_key(label) if self._by_gem else ""
        if key not in self._rows:
            row = self._rows[key] = Comparison(*self._files)
            row.sex, row.group = (_shared(self._speakers.values(), it) for it in ("sex", "group"))
            row.gem = label if self._by_gem or self._choice.is_one_gem else ""
        return self._rows[key]

    def _weigh(self, judgement: Judgement) -> None:
        kind, pair, own, other, shown = judgement
        if self._is_chosen(pair, pair[0]):
            self._row(pair[0]).codings[kind].add(own, other)
            if own != other:
                self._list(kind, shown or (str(own or ""), str(other or "")), pair)

    def _chosen(self, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Pair]]:
        return (it for it in with_nearest(pairs) if self._is_chosen(it[0], it[1][0]))

    def _is_chosen(self, pair: Pair, nearest: Token | None) -> bool:
        """A word that only the second has is its speaker's there, and in the nearest word's gem."""
        own, other = pair
        if nearest and not self._choice.has_gem(nearest.record):
            return False
        if other and not own:
            is_namesake = self._names[other.speaker] in self._speakers
            return is_namesake or self._choice.has_speaker(other.record)
        return bool(own and own.speaker in self._speakers)

    def _list(self, kind: str, labels: tuple[str, str], tokens: Pair) -> None:
        row = self._row(tokens[0])
        own, other = (token.record if token else Record() for token in tokens)
        lines = own.get("line"), other.get("line")
        said, again = (f"{it['speaker']}: {shown_text(it)}" if it else "" for it in (own, other))
        gem = own.get("gem", "")
        row.differences.append(Difference(row.file, kind, *labels, *lines, said, again, gem))


def _shared(speakers: Iterable[Record], key: str) -> str:
    values = {str(record.get(key)) for record in speakers if key in record}
    return values.pop() if len(values) == 1 else ""


def _tokens(source: TranscriptSource) -> list[Token]:
    """Messages give the path, since both files may have one name."""
    transcript = read_transcript(source._replace(name=str(source.path)))
    tokens: list[Token] = []
    unread: list[tuple[MorpipeError, Record]] = []
    for record in transcript_records(transcript, tiers=True):
        if "old_mor" in record and "error" not in record:
            try:
                read_tiers(record)
            except MorpipeError as error:
                unread.append((error, record))
        tokens += tokens_of(record)
        if len(tokens) > MAX_WORDS:
            problem = f"the transcript has over {MAX_WORDS:,} words"
            raise MorpipeError(problem, "split both files", place=transcript.name)
    for cause, record in unread[:1]:
        count = counted(len(unread), "utterance")
        warn(f"the tiers of {count} are not compared: {cause}", place_of(record))
    return tokens


def _texts(pair: Pair) -> tuple[str, str]:
    own, other = (token.text if token else "" for token in pair)
    return own, other
