"""From a transcriber's labels to CHAT's codes and roles, and which of them is the child."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from morpipe.samples.glossary import fits, meaning, words_in
from morpipe.samples.labels import is_never_speech, role_of
from morpipe.samples.sample import SpeakerTurn, TypedSample, squeezed
from morpipe.stream.errors import MorpipeError

CHILD = "CHI"
_TARGET = "Target_Child"
UNKNOWN = "UNK"
EVERYONE = "all"

_CODES = {
    **{"mother": "MOT", "father": "FAT", "investigator": "INV", "therapist": "THE"},
    **{"teacher": "TEA", "grandmother": "GRM", "grandfather": "GRF", "adult": "ADU"},
    **{"sister": "SIS", "brother": "BRO", "sibling": "SIB", "unknown": UNKNOWN},
}
# An initial proves little: beside `Child`, `C` is the clinician.
_CHILD_INITIALS = ("c", "ch")
_INITIALS = {"e": "investigator", "m": "mother", "f": "father", "a": "adult", "p": "adult"}
_PAIR = re.compile(r"([^=:,;|()\t]{1,40})(?:[=:(\t]| [-–—] )\s*(?=([^=:,;|()\t]{1,40}))")
_STATED = re.compile(r"(\b[A-Z]|(?<=\()[A-Z]{2,3})\)?,? (?=(\w+(?: \w+){0,3}))")
_MAX_LISTED = 12
_MOST_SPEAKERS = 200


class Participant(NamedTuple):
    code: str
    name: str  # empty if the label only gives the role
    role: str


class Cast(NamedTuple):
    child: str  # the label; empty if the sample has none
    speakers: dict[str, Participant]  # by squeezed label, the child first

    def code_of(self, turn: SpeakerTurn) -> str:
        return self.speakers[squeezed(turn.speaker)].code


def means_the_child(label: str) -> bool:
    return meaning("roles", label) == "child" or squeezed(label) in _CHILD_INITIALS


def cast_of(sample: TypedSample, child: str | None, name: str) -> Cast:
    """`child` is the option, and `name` is the child's in the heading."""
    labels = _Labels(sample)
    if not labels.named:
        if sample.is_recorded and squeezed(child or "") != EVERYONE:
            problem = "no speaker is named, and a recording holds the adult too"
            remedy = "label the speakers, or give --child all if every word is the child's"
            raise MorpipeError(problem, remedy, place=sample.name)
        targets = [""]
    else:
        targets = labels.asked_for(child) if child else [labels.likely_child(name)]
    label = labels.named.get(targets[0], "")
    given = "" if squeezed(child or "") == EVERYONE else child or ""
    target = Participant(CHILD, _whole_name(label if labels.named else given, name), _TARGET)
    speakers, taken = dict.fromkeys(targets, target), {CHILD}
    for key in labels.keys:
        if key not in speakers:
            label_of = labels.named.get(key, "")
            role = labels.role(key) or (
                _INITIALS.get(key, "") if targets[0] in _CHILD_INITIALS else ""
            )
            code = _free_code(_CODES.get(role) or _letters(label_of), taken)
            known = role.title() if role not in ("", "unknown") else "Unidentified"
            speakers[key] = Participant(code, _name(label_of), known)
    return Cast(label, speakers)


class _Labels:
    """A sample's labels, squeezed, and what its legend says of each."""

    def __init__(self, sample: TypedSample) -> None:
        self._sample = sample
        spelled: dict[str, str] = {}
        for turn in sample.turns:
            if turn.text:
                spelled.setdefault(squeezed(turn.speaker), turn.speaker)
        if len(spelled) > _MOST_SPEAKERS:
            problem = f"over {_MOST_SPEAKERS} speakers were found, so this is hardly a transcript"
            raise MorpipeError(problem, place=sample.name)
        self.keys = list(spelled)
        self.named = {key: label for key, label in spelled.items() if key}
        self._aliases: dict[str, list[str]] = {key: [label] for key, label in self.named.items()}
        for label, alias in self._legend():
            if (key := squeezed(label)) in self.named and squeezed(alias) not in self.named:
                self._aliases[key].append(alias.strip())

    def _legend(self) -> Iterator[tuple[str, str]]:
        """`K = child`, `Examiner: Pat Reed`, `Clinician (C)`, and `Kit (child):` as a label."""
        yield from self._sample.aliases.items()
        for remark in self._sample.remarks:
            for left, right in _PAIR.findall(remark.text[:500]):
                yield from ((left, right), (right, left))
                # In `C = clinician K = child`, one pair ends where the next begins.
                last, first = left.split()[-1:], right.split()[:1]
                if last and first and (len(last[0]) == 1 or len(first[0]) == 1):
                    yield from ((last[0], first[0]), (first[0], last[0]))
            yield from _stated_roles(remark.text[:500])
        for turn in self._sample.turns:
            if turn.notes and meaning("roles", turn.notes[0]) and turn.notes[0][0] in "([":
                yield turn.speaker, turn.notes[0]

    def role(self, key: str) -> str:
        roles = filter(None, map(role_of, self._aliases.get(key, [])))
        return next(roles, "") if key else "unknown"

    def asked_for(self, child: str) -> list[str]:
        """Several, with commas between, are one child whom a recognizer took for two."""
        if len(found := self._called(child)) == 1:
            return found
        if squeezed(child) == EVERYONE:
            if len(self.named) > 1 and any(
                self.role(key) not in ("", "unknown") for key in self.named
            ):
                raise self._ask("--child all was given, but the sample names its speakers")
            return [*self.named, ""]
        each = [self._called(label) for label in child.split(",")]
        if any(len(found) != 1 for found in each):
            raise self._ask(f"no speaker is called {child!r}")
        return [found[0] for found in each]

    def _called(self, label: str) -> list[str]:
        """The label, or those with that role, first name or initial: SALT's `C` is `Child`."""
        wanted = squeezed(label)
        clues = (
            [key for key in self.named if key == wanted],
            [key for key in self.named if wanted in map(squeezed, self._aliases[key])],
            [key for key in self.named if means_the_child(wanted) and self.role(key) == "child"],
            [
                key
                for key in self.named
                if means_the_child(wanted) and key in _CHILD_INITIALS and not self.role(key)
            ],
            [key for key in self.named if self._has_word(key, wanted)],
            [key for key in self.named if len(wanted) == 1 and key.startswith(wanted)],
        )
        return next(filter(None, clues), [])

    def _has_word(self, key: str, word: str) -> bool:
        return any(word in map(squeezed, words_in(alias)) for alias in self._aliases[key])

    def likely_child(self, name: str) -> str:
        first = squeezed("".join(words_in(name.rpartition(",")[2])[:1]))
        free = [key for key in self.named if not self.role(key)]
        initials = "".join(squeezed(word)[:1] for word in words_in(name))
        children = [key for key in self.named if self.role(key) == "child"]
        by_c = [key for key in free if key in _CHILD_INITIALS]
        by_initial = [
            key for key in free if first and key in (first[0], initials) and key not in by_c
        ]
        # `C` beside `Child` is the clinician, unless another label is.
        has_adult = any(self.role(key) not in ("", "child") or key == "e" for key in self.named)
        clues = (
            children + by_c if children and has_adult else children,
            [key for key in free if first and self._has_word(key, first)],
            [key for key in map(squeezed, self._sample.declared[:1]) if key in free],
            by_c + [key for key in by_initial if not by_c or key not in _INITIALS],
            # One voice in a recording may be a room's microphone.
            free if len(self.named) > 1 or not self._sample.is_recorded else [],
        )
        found = next(filter(None, clues), [])
        if len(found) != 1 or (found == ["e"] and not by_initial and not children):
            raise self._ask("cannot tell which speaker is the child")
        return found[0]

    def _ask(self, problem: str) -> MorpipeError:
        listed = list(self.named.values())
        more = ", ..." if len(listed) > _MAX_LISTED else ""
        remedy = f"give --child with one of {', '.join(listed[:_MAX_LISTED])}{more}"
        return MorpipeError(problem, remedy, place=self._sample.name)


def _stated_roles(text: str) -> Iterator[tuple[str, str]]:
    """`C is the clinician` and `Kit Moss (KM), child`; but not `T reads to child`."""
    for label, rest in _STATED.findall(text):
        words = rest.split()
        for at, word in enumerate(words):
            if meaning("roles", word) and (not at or fits("defining", " ".join(words[:at]))):
                yield label, word


def _whole_name(label: str, heading: str) -> str:
    """The heading's, unless the label calls the child something else. `Moss, Kit` is Kit Moss."""
    surname, _, first = heading.partition(", ")
    name = f"{first} {surname}" if first.istitle() and not role_of(first) else heading
    words = [*map(squeezed, words_in(name))]
    parts = {*words, "".join(word[:1] for word in words)}
    is_part = is_never_speech(label) or {*map(squeezed, words_in(label))} <= parts
    return (_name(name) if is_part else "") or _name(label) or _name(name)


def _name(label: str) -> str:
    is_name = len(label) > 1 and not meaning("roles", label) and not means_the_child(label)
    return re.sub(r"[^\w.'’-]+", "_", label).strip("_") if is_name else ""


def _letters(label: str) -> str:
    """`ZOE` for Zoë, and `SP2` for Speaker 2."""
    plain = re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", label).upper())
    letters = plain.rstrip("0123456789")
    number = plain[len(letters) :][-2:].removeprefix("0") or "0" * plain.endswith("0")
    return (letters or "SP")[: 3 - len(number)] + number if plain else "SPK"


def _free_code(code: str, taken: set[str]) -> str:
    numbered = (f"{code[:2]}{number}" for number in count(len(taken)))
    code = next(free for free in chain([code], numbered) if free not in taken)
    taken.add(code)
    return code
