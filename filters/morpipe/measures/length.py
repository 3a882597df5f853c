"""Mean length of utterance and the variety of word forms, in one speaker's sample."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from morpipe.languages.parts.measuring import measured_language, measuring_of
from morpipe.languages.parts.spoken import spoken_of
from morpipe.measures.counting import Counting, Rules, is_unfinished, postcodes_of, ratio
from morpipe.measures.speaker_samples import Contribution, needs_tags, speaker_cells
from morpipe.measures.variety import WordVariety
from morpipe.mor.analysis import FinishedAnalysis
from morpipe.search.choice import gem_key
from morpipe.stream.messages import counted
from morpipe.stream.records import Record, is_settled
from morpipe.ud.word import is_punctuation, spelling

_QUOTATION_FOLLOWS, _QUOTATION_PRECEDES = '+"/.', '+".'


class LengthMeasures(NamedTuple):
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
    sex: str
    group: str
    gem: str


class UtteranceLength(NamedTuple):
    """Of one utterance."""

    words: int = 0
    morphemes: int = 0  # none unless its language defines them
    left_out: str = ""  # why it does not count
    goes_on: bool = False  # it is counted as part of the one before


class LengthSample:
    """What one speaker has said so far."""

    def __init__(self, opening: Record, counting: Counting) -> None:
        self._opening = opening
        self._counting = counting
        self._gems = set(map(gem_key, counting.gems))
        self._last: Record = {}  # if it counted
        self._languages: Counter[str] = Counter()  # of the utterances that count
        self._utterances = self._with_morphemes = self._morphemes = 0
        self._variety = WordVariety(counting.window)
        self._left: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return self._utterances == self._counting.first

    def add(self, contribution: Contribution) -> None:
        if not self.is_full:
            self.measure(contribution.analysis)

    def measure(self, analysis: FinishedAnalysis) -> UtteranceLength:
        """Add an utterance, and say how long it is."""
        record = analysis.record
        lang = measured_language(record)
        types = ((at, type_of(word, lang)) for at, word in enumerate(record.get("words", ())))
        words = {at: word for at, word in types if word}
        if reason := self._why_left_out(analysis, bool(words)):
            self._left[reason] += 1
            self._last = {}
            return UtteranceLength(left_out=reason)
        for word in words.values():
            self._variety.add(word)
        morphemes = _morphemes(analysis, words, lang, self._counting.rules)
        self._morphemes += morphemes
        if not (goes_on := self._counting.rules == "salt" and _is_one_unit(self._last, record)):
            self._languages[record.get("lang", "")] += 1
            self._utterances += 1
            self._with_morphemes += bool(morphemes)
        self._last = record
        return UtteranceLength(len(words), morphemes, goes_on=goes_on)

    def measures(self, notes: Iterable[str] = ()) -> LengthMeasures:
        opening, variety = self._opening, self._variety
        languages = [lang for lang, _ in self._languages.most_common() if lang]
        return LengthMeasures(
            **speaker_cells(opening),
            child_months=opening.get("child_months"),
            lang=opening.get("lang", "") if self._counting.by_lang else " ".join(languages),
            utterances=self._utterances,
            mlu_words=ratio(variety.tokens, self._utterances),
            mlu_morphemes=ratio(self._morphemes, self._with_morphemes),
            types=variety.types,
            tokens=variety.tokens,
            ttr=variety.ttr,
            mattr=variety.mattr,
            left_out=self._left.total(),
            left_excluded=self._left["excluded"],
            left_unintelligible=self._left["unintelligible"],
            left_wordless=self._left["wordless"],
            left_untagged=self._left["untagged"],
            note=". ".join([*notes, *self.notes()]),
        )

    def notes(self) -> Iterator[str]:
        if self._counting.first and not self.is_full:
            yield f"Only {self._utterances} of the {self._counting.first} utterances asked for"
        if 0 < self._with_morphemes < self._utterances:
            yield f"Morphemes are of the {counted(self._with_morphemes, 'utterance')} in English"
        elif self._with_morphemes < self._utterances:
            yield "Words only: morphemes are defined for English"
        if self._languages[""]:
            yield "No language is given, so English is assumed"

    def _why_left_out(self, analysis: FinishedAnalysis, has_words: bool) -> str:
        record = analysis.record
        if self._counting.excluded and self._counting.excluded & postcodes_of(record):
            return "excluded"
        if self._gems and gem_key(record.get("gem", "")) not in self._gems:
            return "excluded"
        if record.get("unintelligible"):
            return "unintelligible"
        if "words" in record and not has_words and "error" not in record:
            return "wordless"
        if is_settled(record) or not has_words or (not analysis.words and needs_tags(record)):
            return "untagged"
        if self._counting.rules == "salt" and is_unfinished(record):
            return "unfinished"
        return ""


def _is_one_unit(last: Record, record: Record) -> bool:
    """CHAT gives a quotation a line of its own, apart from *she said*."""
    if last.get("end") == _QUOTATION_FOLLOWS:
        return True
    return bool(last) and record.get("end") == _QUOTATION_PRECEDES


def wording_of(record: Record) -> tuple[str, ...]:
    return tuple(filter(None, map(type_of, record.get("words", ()))))


@lru_cache(maxsize=1 << 13)
def type_of(word: str, lang: str = "") -> str:
    """The word without its case. Empty for punctuation, and for a filler of `lang`."""
    if is_punctuation(word) or (lang and spoken_of(lang).is_filler(word)):
        return ""
    return spelling(word).casefold()


def _morphemes(analysis: FinishedAnalysis, indexes: Iterable[int], lang: str, rules: Rules) -> int:
    measuring = measuring_of(lang)
    if not (count := (rules == "salt" and measuring.count_as_salt) or measuring.count_morphemes):
        return 0
    words, groups, marks = analysis.record["words"], analysis.groups(), analysis.marks
    return sum(count(words[at], groups[at], marks.get(at)) for at in indexes)
