"""Mean length of utterance and lexical variety, for each speaker of each file."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from morpipe.measures.morphemes import count_morphemes, is_filler
from morpipe.measures.variety import Variety
from morpipe.reports.utterance import TaggedUtterance, read_utterances, warn_of_untagged
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records, UdWord, is_settled
from morpipe.ud.corrections.rules import spelling
from morpipe.ud.word import is_punctuation

WINDOW = 50

_ENGLISH = ("eng", "en", "")  # very old transcripts have two letters, and plain text has none


class Measures(NamedTuple):
    """One speaker in one file. The fields are the columns of `ud2mlu`."""

    file: str
    speaker: str
    role: str
    corpus: str
    months: float | None
    child_months: float | None
    lang: str
    utterances: int
    mlu_words: float | None
    mlu_morphemes: float | None
    types: int
    tokens: int
    ttr: float | None
    mattr: float | None
    left_out: int
    left_excluded: int
    left_unintelligible: int
    left_wordless: int
    left_untagged: int
    note: str


def ud2mlu(
    records: Records,
    *,
    first: int | None = None,
    exclude: Collection[str] = (),
    window: int = WINDOW,
) -> Iterator[Measures]:
    """The measures of each file's speakers, as soon as the file ends.

    `first` stops each speaker's sample at so many counted utterances, and `exclude` leaves
    out the utterances that have one of these postcodes.
    """
    postcodes = {_bare(code) for code in exclude}
    untagged = 0
    for transcript in _transcripts(records):
        samples: dict[str, _Sample] = {}
        for utterance in read_utterances(transcript):
            record = utterance.record
            if "error" in record and not record.keys() & {"speaker", "words"}:
                continue  # a file that could not be read
            speaker = record.get("speaker", "")
            if speaker not in samples:
                samples[speaker] = _Sample(record, window, first)
            samples[speaker].add(utterance, postcodes)
            untagged += utterance.lacks_tags and _is_english(record)
        yield from (sample.measures() for sample in samples.values())
    warn_of_untagged(untagged)


def _transcripts(records: Records) -> Iterator[Iterator[Record]]:
    """The runs of records that come from one file."""
    restarts = previous = 0

    def transcript_of(record: Record) -> tuple[str, int]:
        nonlocal restarts, previous
        if "utt" in record:  # two corpora in one stream may share a file name
            restarts += record["utt"] <= previous
            previous = record["utt"]
        return record.get("file", ""), restarts

    runs: Counter[str] = Counter()
    for (file, _), run in groupby(records, transcript_of):
        runs[file] += 1
        if runs[file] == 2:
            warn("this file's records come again or out of order, and get further rows", file)
        yield run


def _is_english(record: Record) -> bool:
    return record.get("lang", "") in _ENGLISH


def _bare(postcode: str) -> str:
    return postcode.strip("[+ ]").casefold()


class _Sample:
    """What one speaker has said so far."""

    def __init__(self, opening: Record, window: int, limit: int | None) -> None:
        self.opening = opening
        self.limit = limit
        self.languages: Counter[str] = Counter()  # of the utterances that count
        self.morphemes = 0
        self.variety = Variety(window)
        self.left: Counter[str] = Counter()

    def add(self, utterance: TaggedUtterance, excluded: set[str]) -> None:
        if self.languages.total() == self.limit:
            return
        record = utterance.record
        english = _is_english(record)
        words = {
            index: word
            for index, word in enumerate(record.get("words", ()))
            if not is_punctuation(word) and not (english and is_filler(word))
        }
        if reason := _why_left_out(utterance, bool(words), english, excluded):
            self.left[reason] += 1
            return
        self.languages[record.get("lang", "")] += 1
        for word in words.values():
            self.variety.add(spelling(word).casefold())
        if english:
            self.morphemes += _morphemes(utterance, words)

    def measures(self) -> Measures:
        utterances, variety = self.languages.total(), self.variety
        english = sum(self.languages[code] for code in _ENGLISH)
        return Measures(
            file=self.opening.get("file", ""),
            speaker=self.opening.get("speaker", ""),
            role=self.opening.get("role", ""),
            corpus=self.opening.get("corpus", ""),
            months=self.opening.get("months"),
            child_months=self.opening.get("child_months"),
            lang=" ".join(lang for lang, _ in self.languages.most_common() if lang),
            utterances=utterances,
            mlu_words=variety.tokens / utterances if utterances else None,
            mlu_morphemes=self.morphemes / english if english else None,
            types=variety.types,
            tokens=variety.tokens,
            ttr=variety.ttr,
            mattr=variety.mattr,
            left_out=self.left.total(),
            left_excluded=self.left["excluded"],
            left_unintelligible=self.left["unintelligible"],
            left_wordless=self.left["wordless"],
            left_untagged=self.left["untagged"],
            note=". ".join(self._notes(utterances, english)),
        )

    def _notes(self, utterances: int, english: int) -> Iterator[str]:
        if self.limit and utterances < self.limit:
            yield f"Only {utterances} of the {self.limit} utterances asked for"
        if 0 < english < utterances:
            yield f"Morphemes are of the {counted(english, 'utterance')} in English"
        elif english < utterances:
            yield "Words only: morphemes are defined for English"
        if self.languages[""]:
            yield "No language is given, so English is assumed"


def _morphemes(utterance: TaggedUtterance, words: dict[int, str]) -> int:
    pieces: dict[int, list[UdWord]] = defaultdict(list)
    for chunk in utterance.chunks:
        pieces[chunk.word["word"]].append(chunk.word)
    marks = utterance.marks
    return sum(count_morphemes(word, pieces[at], marks.get(at)) for at, word in words.items())


def _why_left_out(
    utterance: TaggedUtterance, has_words: bool, english: bool, excluded: set[str]
) -> str:
    record = utterance.record
    if any(_bare(code) in excluded for code in record.get("postcodes", ())):
        return "excluded"
    if record.get("unintelligible"):
        return "unintelligible"
    if "words" in record and not has_words and "error" not in record:
        return "wordless"
    # Words can be counted without tags, so a language needs no model to be measured.
    if is_settled(record) or not has_words or (english and not utterance.chunks):
        return "untagged"
    return ""
