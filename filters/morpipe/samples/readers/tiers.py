"""Tiers of timed annotations, as ELAN and Praat have them: which hold speech, and whose."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum, auto
from itertools import groupby
from typing import NamedTuple

from morpipe.samples.glossary import meaning
from morpipe.samples.labels import role_of
from morpipe.samples.readers.runs import are_words, joined_words, take_labels
from morpipe.samples.sample import SpeakerTurn, TypedSample, squeezed
from morpipe.stream.errors import MorpipeError

MAX_TIERS = 200
_PART = re.compile(r"[^\W_]+")
_JOINERS = " _.-@*:()[]"


class AnnotationTier(NamedTuple):
    name: str
    annotations: list[SpeakerTurn]
    participant: str = ""
    has_parent: bool = False


class _Rank(IntEnum):
    """The first that a speaker has is their speech."""

    UTTERANCES = auto()
    WORDS = auto()
    UNNAMED = auto()
    TEXT_UNDER_REFERENCES = auto()  # as Toolbox has `tx` under `ref`
    NO_SPEECH = auto()


def add_tiers(sample: TypedSample, tiers: Sequence[AnnotationTier]) -> None:
    """One tier of each speaker gives turns. What the others hold is kept in notes."""
    tiers = [it for it in map(_without_silence, tiers) if it.annotations]
    if len(tiers) > MAX_TIERS:
        raise MorpipeError(f"there are over {MAX_TIERS} tiers", place=sample.name)
    naming = next((it for it in tiers if meaning("columns", it.name) == "speaker"), None)
    by_speaker: dict[str, list[AnnotationTier]] = {}
    for tier in (tier for tier in tiers if tier is not naming):
        by_speaker.setdefault(speaker := _speaker(tier, tiers), []).append(tier)
        sample.aliases.setdefault(speaker, tier.participant or speaker)
    chosen = {who: it for who, own in by_speaker.items() if (it := _speech(who, own, sample.name))}
    if len(chosen) > 1 and "" in chosen and _is_by_word(chosen[""]):
        del chosen[""]  # everybody's words again
    spoken = {who: _turns(who, tier, naming) for who, tier in chosen.items()}
    turns = sorted((turn for own in spoken.values() for turn in own), key=_start)
    sample.entries += take_labels(turns)
    sample.is_recorded = True
    for who, own in by_speaker.items():
        for tier in own:
            if turns and tier is not chosen.get(who):
                _add_notes(tier, spoken.get(who, turns))


def is_dependent(name: str) -> bool:
    """`%com`, `gloss@CHI`, `Notes`."""
    return name.startswith("%") or "dependent" in _kinds(name)


def _kinds(name: str) -> set[str]:
    return {meaning("tiers", part) for part in _PART.findall(name)}


def _without_silence(tier: AnnotationTier) -> AnnotationTier:
    filled = (it for it in tier.annotations if re.search(r"[^\W_]|\?", it.text))
    said = (it for it in filled if meaning("tiers", it.text) != "silence")
    return tier._replace(annotations=sorted(said, key=_start))


def _owner(tier: AnnotationTier) -> str:
    """A tier's name, less the words for what it holds."""
    name = tier.name.rpartition("@")[2]
    return _PART.sub(lambda part: "" if meaning("tiers", part[0]) else part[0], name).strip(
        _JOINERS
    )


def _speaker(tier: AnnotationTier, tiers: Sequence[AnnotationTier]) -> str:
    """A role in a tier's name says more than a participant, which may be any number."""
    owner = _owner(tier)
    if meaning("roles", owner):
        return owner
    if tier.participant:
        own = (_owner(other) for other in tiers if other.participant == tier.participant)
        return next((name for name in own if meaning("roles", name)), tier.participant)
    for other in (other for other in tiers if not other.has_parent):
        if _extends(owner, name := _owner(other)) or (name == owner != "" and other.participant):
            return _speaker(other, tiers)
    return owner


def _extends(name: str, shorter: str) -> bool:
    """`CHI-smiles` is of `CHI`; but `Kit's mom` is not of `Kit`, nor `Child 2` of `Child`."""
    escaped = re.escape(shorter)
    rest = re.sub(rf"^{escaped}[ _.-]+|[ _.-]+{escaped}$", "", name) if shorter else name
    return rest != name and len(rest) > 1 and not rest.isdecimal() and not role_of(rest)


def _rank(tier: AnnotationTier, speaker: str) -> _Rank:
    kinds = _kinds(tier.name)
    if is_dependent(tier.name) or (tier.has_parent and "speech" not in kinds):
        return _Rank.NO_SPEECH
    if tier.has_parent:
        return _Rank.TEXT_UNDER_REFERENCES
    if "words" in kinds:
        return _Rank.WORDS
    is_named = "speech" in kinds or squeezed(tier.name) == squeezed(speaker)
    return _Rank.UTTERANCES if is_named else _Rank.UNNAMED


def _speech(speaker: str, tiers: list[AnnotationTier], place: str) -> AnnotationTier | None:
    best, *others = sorted(tiers, key=lambda tier: _rank(tier, speaker))
    if (rank := _rank(best, speaker)) is _Rank.NO_SPEECH:
        return None
    if others and _rank(others[0], speaker) is rank:
        problem = f"cannot tell whether {best.name!r} or {others[0].name!r} is the tier of speech"
        remedy = "name each tier for its speaker, or add the word notes to one's name"
        raise MorpipeError(problem, remedy, place=place)
    return best


def _is_by_word(tier: AnnotationTier) -> bool:
    return "words" in _kinds(tier.name) or are_words(tier.annotations)


def _turns(speaker: str, tier: AnnotationTier, naming: AnnotationTier | None) -> list[SpeakerTurn]:
    """`naming` is a tier that says who speaks when."""
    for turn in tier.annotations:
        label = _around(turn, naming.annotations) if naming and not speaker else None
        turn.speaker = label.text if label and _middle(turn) <= (label.end or 0) else speaker
    return joined_words(tier.annotations) if _is_by_word(tier) else tier.annotations


def _add_notes(tier: AnnotationTier, turns: list[SpeakerTurn]) -> None:
    """Each goes with the turn that it falls in or after, or else with the first."""
    for turn, notes in groupby(tier.annotations, lambda note: _around(note, turns) or turns[0]):
        turn.notes.append(f"{tier.name.lstrip('%')}: {' '.join(note.text for note in notes)}")


def _around(inner: SpeakerTurn, turns: list[SpeakerTurn]) -> SpeakerTurn | None:
    at = bisect_right(turns, _middle(inner), key=_start)
    return turns[at - 1] if at else None


def _start(turn: SpeakerTurn) -> int:
    return turn.start or 0


def _middle(turn: SpeakerTurn) -> int:
    return (_start(turn) + (turn.end or _start(turn))) // 2
