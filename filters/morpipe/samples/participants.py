"""From a transcriber's labels to CHAT's codes and roles, and which of them is the child."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from morpipe.samples.sample import TypedSample, squeezed
from morpipe.stream.errors import MorpipeError

CHILD = "CHI"
TARGET = "Target_Child"

_LABELS = {
    (CHILD, TARGET): """chi child targetchild kid client patient student pupil enfant niño niña
        bambino bambina kind criança""",
    ("MOT", "Mother"): """mot mother mom mommy mum mummy mam mama mamma momma maman mère mamá
        madre mutter moeder mãe""",
    ("FAT", "Father"): "fat father dad daddy papa père papá padre papà babbo vater vader pai",
    ("INV", "Investigator"): """inv investigator exa examiner interviewer researcher experimenter
        assessor tester examinateur examinador examinadora""",
    ("THE", "Therapist"): "therapist clinician slp slt orthophoniste logopeda logopedista",
    ("TEA", "Teacher"): "teacher maestra maestro",
    ("GRM", "Grandmother"): "grandmother grandma granny gran nana abuela nonna mamie oma",
    ("GRF", "Grandfather"): "grandfather grandpa granddad grandad abuelo nonno papi opa",
    ("ADU", "Adult"): "adu adult parent caregiver carer adulte adulto",
    ("SIS", "Sister"): "sister",
    ("BRO", "Brother"): "brother",
    ("SIB", "Sibling"): "sibling",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
# An initial proves little: beside `Child`, `C` is the clinician.
_CHILD_INITIALS = ("c", "ch")
_INITIALS = {"e": "examiner", "m": "mother", "f": "father", "a": "adult", "p": "parent"}
_MAX_LISTED = 12


class Participant(NamedTuple):
    code: str
    name: str  # empty if the label only gives the role
    role: str


def names_a_role(label: str) -> bool:
    return squeezed(label) in _ROLES


def means_the_child(label: str) -> bool:
    return _is_child(squeezed(label)) or squeezed(label) in _CHILD_INITIALS


def cast_of(sample: TypedSample, child: str | None) -> tuple[str, dict[str, Participant]]:
    """The child's label, if it has one, and each speaker by squeezed label, the child first."""
    labels: dict[str, str] = {}
    for turn in sample.turns:
        labels.setdefault(squeezed(turn.speaker), turn.speaker)
    target = ""
    if named := {key: label for key, label in labels.items() if key}:
        target = _asked_for(child, named, sample.name) if child else _likely_child(sample, named)
    stated = sample.facts["name"].text if "name" in sample.facts else ""
    name = _name(labels[target] or child or "") or _name(stated)
    cast = {target: Participant(CHILD, name, TARGET)}
    taken = {CHILD}
    for key, label in labels.items():
        if key != target:
            code, role = _role_of(key, beside_c=target in _CHILD_INITIALS)
            cast[key] = Participant(_free_code(code or _letters(label), taken), _name(label), role)
    return labels[target], cast


def _asked_for(child: str, labels: dict[str, str], place: str) -> str:
    """The label, or the only one with that role, first name or initial: SALT's `C` is `Child`."""
    wanted = squeezed(child)
    for found in (
        [key for key, label in labels.items() if squeezed(label) == wanted],
        [key for key in labels if means_the_child(wanted) and means_the_child(key)],
        [key for key, label in labels.items() if wanted in map(squeezed, label.split())],
        [key for key in labels if len(wanted) == 1 and key.startswith(wanted)],
    ):
        if len(found) == 1:
            return found[0]
    raise MorpipeError(f"no speaker is called {child!r}", _ask(labels.values()), place=place)


def _likely_child(sample: TypedSample, labels: dict[str, str]) -> str:
    name = squeezed(sample.facts["name"].text.split()[0]) if "name" in sample.facts else ""
    clues: Sequence[list[str]] = (
        [key for key in labels if _is_child(key)],
        [key for key, label in labels.items() if name and name in map(squeezed, label.split())],
        [key for key in map(squeezed, sample.declared[:1]) if key in labels.keys() - _ROLES],
        [key for key in labels if key in _CHILD_INITIALS],
        [key for key in labels if key not in _ROLES],
    )
    found = next(filter(None, clues), [])
    if len(found) != 1:
        problem = "cannot tell which speaker is the child"
        raise MorpipeError(problem, _ask(labels.values()), place=sample.name)
    return found[0]


def _ask(labels: Iterable[str]) -> str:
    listed = list(labels)
    more = ", ..." if len(listed) > _MAX_LISTED else ""
    return f"give --child with one of {', '.join(listed[:_MAX_LISTED])}{more}"


def _is_child(key: str) -> bool:
    return _ROLES.get(key) == (CHILD, TARGET)


def _role_of(key: str, beside_c: bool) -> tuple[str, str]:
    if _is_child(key):
        return "", "Child"
    return _ROLES.get(_INITIALS.get(key, key) if beside_c else key, ("", "Unidentified"))


def _name(label: str) -> str:
    is_name = len(label) > 1 and not names_a_role(label) and squeezed(label) not in _CHILD_INITIALS
    return re.sub(r"[\s,|]+", "_", label).strip("_") if is_name else ""


def _letters(label: str) -> str:
    """`ZOE` for Zoë, and `SP2` for Speaker 2."""
    plain = re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", label).upper())
    letters = plain.rstrip("0123456789")
    number = plain[len(letters) :][-2:].removeprefix("0") or "0" * plain.endswith("0")
    return (letters or "SP")[: 3 - len(number)] + number if plain else "UNK"


def _free_code(code: str, taken: set[str]) -> str:
    numbered = (f"{code[:2]}{number}" for number in count(len(taken)))
    code = next(free for free in chain([code], numbered) if free not in taken)
    taken.add(code)
    return code
