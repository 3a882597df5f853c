"""All the measures of one speaker's sample."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from statistics import pstdev

from morpipe.languages.parts.measuring import measured_language, measuring_of
from morpipe.measures.brown_morphemes import MorphemeSample, MorphemeUse, brown_items
from morpipe.measures.dss import DSS_SENTENCES, Dss, has_coded_error, is_sentence
from morpipe.measures.ipsyn import IPSYN_UTTERANCES, SUBSCALES, Ipsyn
from morpipe.measures.length import (
    WINDOW,
    LengthMeasures,
    LengthSample,
    UtteranceLength,
    UtteranceSampling,
    postcodes_of,
    type_of,
)
from morpipe.measures.scored_items import ItemEvidence
from morpipe.measures.speaker_samples import Contribution, gathered
from morpipe.measures.variety import VOCD_TOKENS, vocd
from morpipe.search.attributes import SearchedUtterance
from morpipe.stream.arguments import Strings
from morpipe.stream.records import Record, Records, UdWord

NDW_TOKENS = 100
_LONGEST = 5
_IMITATIONS = {"imit", "eimit", "imitation"}
_ROUTINES = {"rout", "routine"}
_UNCLEAR = re.compile(r"\b(?:xxx?|yyy)\b", re.IGNORECASE)  # and not www, which is untranscribed

ProfileCell = str | int | float | None

_STUDY_COLUMNS = ("sex", "group", "gem")
_PLAIN_COLUMNS = (
    *("mlu_words_sd", "mlu_morphemes_sd", "turns", "words_per_turn", "utterances_per_turn"),
    *("intelligibility", "ndw_100", "vocd", "verbs_per_utterance"),
)


@dataclass(frozen=True)
class SpeakerProfile:
    """One speaker in one file. A value is `None` where the sample is too small for it."""

    length: LengthMeasures
    mlu_words_sd: float | None
    mlu_morphemes_sd: float | None
    turns: int
    words_per_turn: float | None
    utterances_per_turn: float | None
    intelligibility: float | None
    ndw_100: int | None
    vocd: float | None
    verbs_per_utterance: float | None
    morphemes: list[MorphemeUse]  # none unless some English is tagged
    overregularized: list[ItemEvidence]
    ipsyn: Ipsyn
    dss: Dss
    longest: list[tuple[int, Record]]
    coded_errors: list[Record]
    utterances: list[tuple[UtteranceLength, Record]]  # in order, with those that are left out
    notes: list[str]

    def cells(self) -> dict[str, ProfileCell]:
        """The row of `ud2profile`, by column."""
        cells: dict[str, ProfileCell] = dict.fromkeys(profile_columns())
        cells |= self.length._asdict() | {name: getattr(self, name) for name in _PLAIN_COLUMNS}
        cells["note"] = ". ".join(self.notes)
        if self.morphemes:
            cells |= {use.item.id: len(use.uses) for use in self.morphemes}
            cells |= {f"{use.item.id}_supplied": use.supplied for use in self.morphemes}
            cells["overregularized"] = len(self.overregularized)
            cells |= {"ipsyn": self.ipsyn.total, "ipsyn_utterances": self.ipsyn.utterances}
            cells |= {"dss": self.dss.score, "dss_sentences": self.dss.sentences}
        if self.ipsyn.is_full:
            cells |= {f"ipsyn_{s.lower()}": points for s, points in self.ipsyn.subscales.items()}
        return cells

    def evidence(self) -> Iterator[tuple[str, ItemEvidence]]:
        """Every count and point, with its measure."""
        for use in self.morphemes:
            yield from (("morpheme", evidence) for evidence in use.uses)
            yield from (("omission", evidence) for evidence in use.omissions)
        yield from (("morpheme", evidence) for evidence in self.overregularized)
        yield from (("ipsyn", e) for score in self.ipsyn.items for e in score.exemplars)
        yield from (("dss", evidence) for evidence in self.dss.points)


def profile_columns() -> list[str]:
    morphemes = [item.id for item in brown_items()]
    return [
        *(name for name in LengthMeasures._fields if name not in _STUDY_COLUMNS),
        *_PLAIN_COLUMNS,
        *("ipsyn", *(f"ipsyn_{scale.lower()}" for scale in SUBSCALES), "ipsyn_utterances"),
        *("dss", "dss_sentences"),
        *(*morphemes, "overregularized"),
        *(f"{morpheme}_supplied" for morpheme in morphemes),
        *_STUDY_COLUMNS,
    ]


def profiles(
    records: Records,
    *,
    speaker: Strings = (),
    first: int | None = None,
    exclude: Strings = (),
    window: int = WINDOW,
    by_lang: bool = False,
    gem: Strings = (),
    by_gem: bool = False,
) -> Iterator[SpeakerProfile]:
    """A profile for each speaker of each file, as soon as the file ends.

    Give it everyone's records and choose with `speaker`: turns and echoes depend on the others.
    """
    sampling = UtteranceSampling.of(first, exclude, window, by_lang)
    samples = gathered(
        records,
        lambda opening: _ProfileSample(opening, sampling),
        speaker=speaker,
        by_lang=by_lang,
        gem=gem,
        by_gem=by_gem,
    )
    return (sample.profile(notes) for sample, notes in samples)


class _ProfileSample:
    def __init__(self, opening: Record, sampling: UtteranceSampling) -> None:
        self.length = LengthSample(opening, sampling)
        self.utterances: list[tuple[UtteranceLength, Record]] = []
        self.coded_errors: list[Record] = []
        self.talk = _TalkCounts()
        self.lemmas: list[str] = []
        self.verbs: list[int] = []  # of each counted utterance that is tagged
        self.grammar = _GrammarScores()

    def add(self, contribution: Contribution) -> None:
        if self.length.is_full:
            return
        analysis, record = contribution.analysis, contribution.analysis.record
        length = self.length.measure(analysis)
        self.utterances.append((length, record))
        if length.left_out == "excluded":
            return
        self.talk.add(record, contribution.turn)
        if has_coded_error(record):
            self.coded_errors.append(record)
        if words := analysis.words:
            self.lemmas += [_lemma(word) for word in words if word.get("upos") != "PUNCT"]
            if not length.left_out:
                self.verbs.append(sum(map(_is_verb, words)))
            if measuring_of(measured_language(record)).definitions:
                self.grammar.add(contribution, counts=not length.left_out)

    def profile(self, notes: list[str]) -> SpeakerProfile:
        words = [length.words for length, _ in self.utterances if length.words]
        morphemes = [length.morphemes for length, _ in self.utterances if length.morphemes]
        talk, grammar, lemmas = self.talk, self.grammar, self.lemmas
        diversity = vocd(Counter(lemmas).values())
        return SpeakerProfile(
            length=self.length.measures(notes),
            mlu_words_sd=pstdev(words) if words else None,
            mlu_morphemes_sd=pstdev(morphemes) if morphemes else None,
            turns=talk.turns,
            words_per_turn=_ratio(talk.words, talk.turns),
            utterances_per_turn=_ratio(talk.utterances, talk.turns),
            intelligibility=_ratio(talk.clear, talk.clear + talk.unclear),
            ndw_100=len(set(lemmas[:NDW_TOKENS])) if len(lemmas) >= NDW_TOKENS else None,
            vocd=diversity,
            verbs_per_utterance=_ratio(sum(self.verbs), len(self.verbs)),
            morphemes=grammar.brown.morphemes if grammar.utterances else [],
            overregularized=grammar.brown.overregularized,
            ipsyn=grammar.ipsyn,
            dss=grammar.dss,
            longest=self._longest(),
            coded_errors=self.coded_errors,
            utterances=self.utterances,
            notes=[*notes, *self.length.notes(), *self._notes(diversity), *grammar.notes()],
        )

    def _longest(self) -> list[tuple[int, Record]]:
        different = {
            tuple(record["words"]): (length.morphemes or length.words, record)
            for length, record in self.utterances
            if length.words
        }
        return nlargest(_LONGEST, different.values(), key=lambda pair: pair[0])

    def _notes(self, diversity: float | None) -> Iterator[str]:
        tokens = len(self.lemmas)
        if tokens < NDW_TOKENS:
            also = f" and vocd-D {VOCD_TOKENS}" if tokens < VOCD_TOKENS else ""
            yield f"NDW needs {NDW_TOKENS} tagged words{also}, and the sample has {tokens}"
        if tokens >= VOCD_TOKENS and diversity is None:
            yield "No word is repeated, so there is no vocd-D"


class _TalkCounts:
    """Turns and intelligibility, for which every utterance counts."""

    def __init__(self) -> None:
        self.turns = self.utterances = self.words = self.clear = self.unclear = 0
        self._turn = -1

    def add(self, record: Record, turn: int) -> None:
        words = len(_wording(record))
        self.turns += turn != self._turn
        self._turn = turn
        self.utterances += 1
        self.words += words
        if record.get("unintelligible") and _UNCLEAR.search(record.get("main", "xxx")):
            self.unclear += 1
        else:
            self.clear += bool(words)


class _GrammarScores:
    """Brown's morphemes in all of the English, and IPSyn and DSS in their own samples of it."""

    def __init__(self) -> None:
        self.utterances = 0
        self.brown = MorphemeSample()
        self.ipsyn = Ipsyn()
        self.dss = Dss()
        self._heard: set[tuple[str, ...]] = set()

    def add(self, contribution: Contribution, counts: bool) -> None:
        utterance = SearchedUtterance(contribution.analysis)
        self.utterances += 1
        self.brown.add(utterance)
        if self.ipsyn.is_full and self.dss.is_full:
            return
        codes = postcodes_of(utterance.record)
        fits = counts and not codes & (_IMITATIONS | _ROUTINES) and self._is_new(contribution)
        if not self.ipsyn.is_full and ("ip" in codes or (fits and "ipe" not in codes)):
            self.ipsyn.add(utterance)
        if not self.dss.is_full and (
            "dss" in codes or (fits and "dsse" not in codes and is_sentence(utterance))
        ):
            self.dss.add(utterance)

    def notes(self) -> Iterator[str]:
        if not self.utterances:
            yield "Brown's morphemes, IPSyn and DSS need tagged English"
            return
        if not self.ipsyn.is_full:
            has = self.ipsyn.utterances
            yield f"IPSyn needs {IPSYN_UTTERANCES} different utterances, and the sample has {has}"
        if not self.dss.is_full:
            has = self.dss.sentences
            yield f"DSS needs {DSS_SENTENCES} different sentences, and the sample has {has}"

    def _is_new(self, contribution: Contribution) -> bool:
        """Whether it neither echoes the last speaker nor repeats an utterance of the sample."""
        record = contribution.analysis.record
        wording = _wording(record)
        if contribution.answers and wording == _wording(contribution.answers):
            return False
        wording += ("?",) if record.get("end", "").endswith("?") else ()
        is_new = wording not in self._heard
        self._heard.add(wording)
        return is_new


def _wording(record: Record) -> tuple[str, ...]:
    return tuple(filter(None, map(type_of, record.get("words", ()))))


def _lemma(word: UdWord) -> str:
    """UD makes *me* a form of *I*, and *these* of *this*, but a child learns each by itself."""
    by_form = word.get("upos") in ("PRON", "DET") and word["form"].isalpha()
    return (word["form"] if by_form else word.get("lemma", word["form"])).casefold()


def _is_verb(word: UdWord) -> bool:
    return word.get("upos") == "VERB" or word["deprel"] == "cop"


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
