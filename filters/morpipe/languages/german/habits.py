"""How German is typed."""

from collections.abc import Sequence

from morpipe.languages.numbers import plain_number
from morpipe.languages.parts.habits import Habits
from morpipe.ud.word import word_set


def _say_number(digits: str, ending: str, following: Sequence[str]) -> str:
    if digits == "1" and following and following[0] != "uhr":
        raise ValueError(digits)  # ein, eine or einen: only the speaker knew
    return "ein" if digits == "1" and following else plain_number(digits, "deu")


HABITS = Habits(
    titles=word_set("dr fr hr prof"), capital_classes=word_set("PROPN NOUN"), say_number=_say_number
)
