"""What morpipe notes in the `misc` of a UD word or token, among notes that are not its own.

For example:

    CONFIDENCE.put(word, 0.93)   # word["misc"] is now `SpaceAfter=No|Confidence=0.93`
    CONFIDENCE.of(word)          # 0.93, and None for a word that has none
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from morpipe.stream.records import Mwt, UdWord

T = TypeVar("T")


class MiscFlag(Generic[T]):
    """One `Name=Value` of MISC. `read` gives the flag's absent value for an empty string."""

    def __init__(self, name: str, read: Callable[[str], T], spell: Callable[[T], str]) -> None:
        self._lead, self._read, self._spell = f"{name}=", read, spell
        self._absent = read("")

    def of(self, word: UdWord | Mwt) -> T:
        misc = word.get("misc", "")
        if self._lead not in misc:
            return self._absent
        return self._read(f"|{misc}".partition(f"|{self._lead}")[2].partition("|")[0])

    def put(self, word: UdWord | Mwt, value: T) -> None:
        """Note the value last. None, False and an empty text only remove what was noted."""
        self.drop(word)
        if text := self._spell(value):
            note = self._lead + text
            word["misc"] = f"{misc}|{note}" if (misc := word.get("misc")) else note

    def drop(self, word: UdWord | Mwt) -> None:
        if self._lead in (misc := word.get("misc", "")):
            if others := [note for note in misc.split("|") if not note.startswith(self._lead)]:
                word["misc"] = "|".join(others)
            else:
                del word["misc"]


def _switch(name: str, on: str = "Yes") -> MiscFlag[bool]:
    return MiscFlag(name, lambda text: text == on, lambda is_on: on if is_on else "")


def _text(name: str) -> MiscFlag[str]:
    return MiscFlag(name, str, str)


def _chance(name: str) -> MiscFlag[float | None]:
    return MiscFlag(name, _read_chance, lambda chance: "" if chance is None else f"{chance:.2f}")


def _read_chance(text: str) -> float | None:
    try:
        chance = float(text)
    except ValueError:
        return None
    return chance if 0 <= chance <= 1 else None


CONFIDENCE = _chance("Confidence")  # that the UPOS is right
PARSE_CONFIDENCE = _chance("ParseConfidence")  # that the head and the relation are
FIXED = _switch("Fixed")  # by a rule of fix-tags, a hint, or a correction that a model learnt
FROM_MOR = _switch("FromMor")  # read from a tier, and to be spelled as it was there
SWITCHED = _switch("Switched")  # an @s word that its own language's model tagged
MOR_POS = _text("MorPos")  # a part of speech that UD lacks, on a word tagged X
MOR_MARKS = _text("MorMarks")  # values in %mor that are no features, joined by hyphens

# These two are UD's own.
NO_SPACE_AFTER = _switch("SpaceAfter", on="No")
LANG = _text("Lang")


def is_chosen(word: UdWord) -> bool:
    """Whether a person chose the word's analysis, or may have, so that no rule may undo it."""
    return FIXED.of(word) or FROM_MOR.of(word)
