"""All the measures of one speaker's sample."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from statistics import pstdev
from typing import TypedDict

from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE, measured_language, measuring_of
from morpipe.measures.brown_morphemes import MorphemeUse
from morpipe.measures.comparison import (
    Comparison,
    SampleFacts,
    compare,
    comparison_columns,
    suits_task,
)
from morpipe.measures.contexts import has_coded_error
from morpipe.measures.counting import WINDOW, Counting, ratio
from morpipe.measures.dss import Dss
from morpipe.measures.grammar import GrammarScores
from morpipe.measures.ipsyn import SUBSCALES, Ipsyn
from morpipe.measures.length import LengthMeasures, LengthSample, UtteranceLength
from morpipe.measures.norms import Norms
from morpipe.measures.scored_items import ItemEvidence, SampledUtterance, items_of
from morpipe.measures.speaker_samples import Contribution, gathered
from morpipe.measures.talk import TalkCounts
from morpipe.measures.tense import TenseMarking
from morpipe.measures.variety import VOCD_TOKENS, vocd
from morpipe.measures.word_classes import WordClassCounts, word_class_columns
from morpipe.search.choice import Choice, gem_key
from morpipe.stream.arguments import Strings
from morpipe.stream.messages import counted
from morpipe.stream.records import Record, Records, UdWord
from morpipe.stream.speakers import dialect_of
from morpipe.stream.tasks import chosen_task

NDW_TOKENS = 100
_LONGEST = 5

ProfileCell = str | int | float | None

_STUDY_COLUMNS = ("sex", "group", "gem")
# These two name fields of a profile, each of which is a cell as it stands.
_PLAIN_COLUMNS = (
    *("mlu_words_sd", "mlu_morphemes_sd", "turns", "words_per_turn", "utterances_per_turn"),
    *("intelligibility", "ndw_100", "vocd", "verbs_per_utterance"),
)
_LATER_COLUMNS = ("subordination", "clausal_density", "grammatical")
_OVERREGULARIZED = ("overregularized_verb", "overregularized_noun")


@dataclass(frozen=True)
class SpeakerProfile:
    """One speaker in one file. A value is `None` where the sample is too small for it."""

    opening: Record  # the first utterance, which says who spoke and when
    task: str
    dialect: str
    counting: Counting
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
    word_classes: dict[str, float | None]
    morphemes: list[MorphemeUse]  # none unless some English is tagged
    overregularized: list[ItemEvidence]
    tense: TenseMarking
    clauses: list[ItemEvidence]
    subordination: float | None
    clausal_density: float | None
    grammatical: float | None  # only if errors are coded, since no program finds them all
    ipsyn: Ipsyn
    ipsyn_c: Ipsyn
    dss: Dss
    longest: list[tuple[int, Record]]
    coded_errors: list[Record]
    utterances: list[tuple[UtteranceLength, Record]]  # in order, with those that are left out
    notes: list[str]
    comparison: Comparison | None = None

    @property
    def lacking(self) -> list[MorphemeUse]:
        """The morphemes that were needed and not said, those most often lacked first."""
        return sorted((use for use in self.morphemes if use.lacks), key=lambda use: -use.lacks)

    def cells(self) -> dict[str, ProfileCell]:
        """The row of `ud2profile`, by column."""
        comparison = self.comparison
        cells: dict[str, ProfileCell] = dict.fromkeys(
            profile_columns(comparison.norms if comparison else None)
        )
        cells |= self.length._asdict() | self.word_classes
        cells |= {name: getattr(self, name) for name in (*_PLAIN_COLUMNS, *_LATER_COLUMNS)}
        cells |= self._grammar_cells() if self.morphemes else {}
        notes = list(self.notes)
        if comparison:
            cells |= comparison.cells()
            opening = "The verdict is of length alone" if comparison.verdict else "No verdict"
            why = "; ".join(filter(None, (comparison.reason, comparison.remedy)))
            notes += [f"{opening}: {why}"] * bool(why)
        return cells | {"note": ". ".join(notes)}

    def facts(self) -> SampleFacts:
        values = {
            name: cell for name, cell in self.cells().items() if isinstance(cell, int | float)
        }
        spoken = (record for length, record in self.utterances if length.words)
        languages = frozenset(map(measured_language, spoken)) or {measured_language(self.opening)}
        return SampleFacts(
            self.task, frozenset(languages), self.length.months, self.dialect, values
        )

    def evidence(self) -> Iterator[tuple[str, ItemEvidence]]:
        """Every count and point, with its measure."""
        for use in self.morphemes:
            yield from (("morpheme", evidence) for evidence in use.uses)
            yield from (("omission", evidence) for evidence in use.omissions)
            yield from (("wrong_form", evidence) for evidence in use.wrong)
        tense = self.tense
        others = {
            "overregularized": self.overregularized,
            "tense": [*tense.supplied, *tense.omitted, *tense.wrong],
            "clause": self.clauses,
            "ipsyn": [e for score in self.ipsyn.items for e in score.exemplars],
            "ipsyn_c": [e for score in self.ipsyn_c.items for e in score.exemplars],
            "dss": self.dss.points,
        }
        yield from ((measure, evidence) for measure, found in others.items() for evidence in found)

    def _grammar_cells(self) -> dict[str, ProfileCell]:
        cells: dict[str, ProfileCell] = {use.item.id: len(use.uses) for use in self.morphemes}
        cells |= {f"{use.item.id}_supplied": use.supplied for use in self.morphemes}
        kinds = Counter(evidence.item.id for evidence in self.overregularized)
        cells |= {f"{kind}s": kinds[kind] for kind in _OVERREGULARIZED}
        cells |= {"overregularized": kinds.total(), "overregularized_rate": self._regularized()}
        cells |= {"tense": self.tense.percent, "tense_contexts": self.tense.contexts}
        cells |= {"ipsyn": self.ipsyn.total, "ipsyn_utterances": self.ipsyn.utterances}
        cells |= {"dss": self.dss.score, "dss_sentences": self.dss.sentences}
        if self.ipsyn.is_full:
            cells |= {f"ipsyn_{s.lower()}": points for s, points in self.ipsyn.subscales.items()}
        return cells | {"ipsyn_c": self.ipsyn_c.total}

    def _regularized(self) -> float | None:
        """Of the irregular verbs that were marked for past, the share that were made regular."""
        places = {(id(evidence.record), evidence.words) for evidence in self.overregularized}
        pasts = [use for use in self.morphemes if use.item.id == "irregular_past"]
        marked = [(id(e.record), e.words) for use in pasts for e in (*use.uses, *use.wrong)]
        return ratio(sum(place in places for place in marked), len(marked))


def profile_columns(norms: Norms | None = None) -> list[str]:
    morphemes = [item.id for item in items_of("morphemes")]
    return [
        *(name for name in LengthMeasures._fields if name not in _STUDY_COLUMNS),
        *_PLAIN_COLUMNS,
        *("ipsyn", *(f"ipsyn_{scale.lower()}" for scale in SUBSCALES), "ipsyn_utterances"),
        *("dss", "dss_sentences"),
        *(*morphemes, "overregularized"),
        *(f"{morpheme}_supplied" for morpheme in morphemes),
        *(*(f"{kind}s" for kind in _OVERREGULARIZED), "overregularized_rate"),
        *("tense", "tense_contexts", *_LATER_COLUMNS, "ipsyn_c"),
        *word_class_columns(),
        *_STUDY_COLUMNS,
        *(comparison_columns(norms) if norms else ()),
    ]


class ProfileOptions(TypedDict, total=False):
    """Whose utterances make up each sample, what else is known of it, and how it is counted."""

    speaker: Strings
    gem: Strings
    by_gem: bool
    task: str | None
    dialect: str | None
    first: int | None
    exclude: Strings
    window: int
    by_lang: bool


def profiles(
    records: Records,
    *,
    norms: Norms | None = None,
    counting: Counting | None = None,
    speaker: Strings = (),
    gem: Strings = (),
    by_gem: bool = False,
    task: str | None = None,
    dialect: str | None = None,
    first: int | None = None,
    exclude: Strings = (),
    window: int = WINDOW,
    by_lang: bool = False,
) -> Iterator[SpeakerProfile]:
    """A profile for each speaker of each file, as soon as the file ends.

    Give it everyone's records and choose with `speaker`: turns and echoes depend on the others.
    A sample that suits the `norms` is counted as they were. `counting` stands for the last four.
    """
    counting = counting or Counting.of(first, exclude, window, by_lang)
    stated = Record(task=chosen_task(task)) if task else Record()
    if dialect:
        stated["dialect"] = dialect_of(dialect)
    samples = gathered(
        records,
        lambda opening: _HeldSample(opening | stated),
        Choice(speaker, gem),
        by_lang=counting.by_lang,
        by_gem=by_gem,
    )
    return (sample.compared(counting, norms, notes) for sample, notes in samples)


class _HeldSample:
    """A speaker's utterances wait for the end of the file, since each is read among the others."""

    def __init__(self, opening: Record) -> None:
        self._opening = opening
        self._said: list[Contribution] = []
        self.add = self._said.append

    def compared(self, counting: Counting, norms: Norms | None, notes: list[str]) -> SpeakerProfile:
        opening = self._opening
        if norms and suits_task(norms, opening.get("task", "")):
            counting = counting.like(norms.counting)
            opening = Record(task=norms.task) | opening if norms.task else opening
        gems = {gem_key(it.analysis.record.get("gem", "")) for it in self._said}
        if gems.isdisjoint(map(gem_key, counting.gems)):
            counting = counting._replace(gems=())
        profile = _profile(opening, self._said, counting, notes)
        return replace(profile, comparison=compare(profile.facts(), norms)) if norms else profile


def _profile(
    opening: Record, said: Sequence[Contribution], counting: Counting, notes: list[str]
) -> SpeakerProfile:
    sample = LengthSample(opening, counting)
    measured = [(it, sample.measure(it.analysis)) for it in said if not sample.is_full]
    kept = [(it, not length.left_out) for it, length in measured if length.left_out != "excluded"]
    tagged = [(it, counts) for it, counts in kept if it.analysis.words]
    lemmas = [_lemma(w) for it, _ in tagged for w in it.analysis.words if w.get("upos") != "PUNCT"]
    verbs = [sum(map(_is_verb, it.analysis.words)) for it, counts in tagged if counts]
    diversity, talk = vocd(Counter(lemmas).values()), TalkCounts([it for it, _ in kept])
    classes = WordClassCounts()
    for contribution, _ in tagged:
        classes.add(SampledUtterance(contribution.analysis))
    grammar = _grammar(opening, tagged)
    coded = [it.analysis.record for it, _ in kept if has_coded_error(it.analysis.record)]
    utterances = [(length, it.analysis.record) for it, length in measured]
    words, morphemes = _unit_lengths([length for length, _ in utterances])
    return SpeakerProfile(
        opening=opening,
        task=opening.get("task", ""),
        dialect=opening.get("dialect", ""),
        counting=counting,
        length=sample.measures(notes),
        mlu_words_sd=pstdev(words) if words else None,
        mlu_morphemes_sd=pstdev(morphemes) if morphemes else None,
        turns=talk.turns,
        words_per_turn=ratio(talk.words, talk.turns),
        utterances_per_turn=ratio(len(kept), talk.turns),
        intelligibility=ratio(talk.clear, talk.clear + talk.unclear),
        ndw_100=len(set(lemmas[:NDW_TOKENS])) if len(lemmas) >= NDW_TOKENS else None,
        vocd=diversity,
        verbs_per_utterance=ratio(sum(verbs), len(verbs)),
        word_classes=classes.cells(),
        morphemes=grammar.brown.morphemes if grammar.utterances else [],
        overregularized=grammar.overregularized,
        tense=grammar.tense,
        clauses=grammar.clauses.clauses,
        subordination=grammar.clauses.subordination,
        clausal_density=grammar.clauses.density,
        grammatical=grammar.clauses.grammatical if coded else None,
        ipsyn=grammar.ipsyn,
        ipsyn_c=grammar.ipsyn_c,
        dss=grammar.dss,
        longest=_longest(utterances),
        coded_errors=coded,
        utterances=utterances,
        notes=[
            *notes,
            *sample.notes(),
            *_counting_notes(utterances),
            *_variety_notes(len(lemmas), diversity),
            *grammar.notes(),
        ],
    )


def _grammar(opening: Record, tagged: Sequence[tuple[Contribution, bool]]) -> GrammarScores:
    """Of the utterances in the sample's first language that has definitions."""
    languages = [measured_language(it.analysis.record) for it, _ in tagged]
    defined = (lang for lang in languages if measuring_of(lang).definitions)
    grammar = GrammarScores(lang := next(defined, ASSUMED_LANGUAGE))
    grammar.score(
        [pair for pair, its in zip(tagged, languages, strict=True) if its == lang],
        narrative=opening.get("task") == "narrative",
        dialect=bool(opening.get("dialect")),
    )
    return grammar


def _unit_lengths(lengths: Sequence[UtteranceLength]) -> tuple[list[int], list[int]]:
    """In words and in morphemes."""
    units: list[tuple[int, int]] = []
    for length in lengths:
        words, morphemes = units.pop() if length.goes_on else (0, 0)
        units += [(words + length.words, morphemes + length.morphemes)] * bool(length.words)
    return [words for words, _ in units], [morphemes for _, morphemes in units if morphemes]


def _longest(utterances: Sequence[tuple[UtteranceLength, Record]]) -> list[tuple[int, Record]]:
    different = {
        tuple(record["words"]): (length.morphemes or length.words, record)
        for length, record in utterances
        if length.words
    }
    return nlargest(_LONGEST, different.values(), key=lambda pair: pair[0])


def _counting_notes(utterances: Sequence[tuple[UtteranceLength, Record]]) -> Iterator[str]:
    if unfinished := sum(length.left_out == "unfinished" for length, _ in utterances):
        yield f"As in the norms, MLU leaves out {counted(unfinished, 'unfinished utterance')}"


def _variety_notes(tokens: int, diversity: float | None) -> Iterator[str]:
    if tokens < NDW_TOKENS:
        also = f" and vocd-D {VOCD_TOKENS}" if tokens < VOCD_TOKENS else ""
        yield f"NDW needs {NDW_TOKENS} tagged words{also}, and the sample has {tokens}"
    if tokens >= VOCD_TOKENS and diversity is None:
        yield "No word is repeated, so there is no vocd-D"


def _lemma(word: UdWord) -> str:
    """UD makes *me* a form of *I*, and *these* of *this*, but a child learns each by itself."""
    by_form = word.get("upos") in ("PRON", "DET") and word["form"].isalpha()
    return (word["form"] if by_form else word.get("lemma", word["form"])).casefold()


def _is_verb(word: UdWord) -> bool:
    return word.get("upos") == "VERB" or word["deprel"] == "cop"
