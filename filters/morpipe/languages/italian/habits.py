"""How Italian is typed."""

import re
from collections.abc import Sequence

from morpipe.languages.parts.habits import Habits
from morpipe.languages.romance.numbers import say_number
from morpipe.ud.word import word_set

_FUSED = re.compile(
    r"(?:a|da|de|ne|su|co)(?:l|ll[aeo]|ll'\w+|i|gli)|\w{2,}[aei]r(?:l[aeio]|[mtcs]i|ne)"
)
_AFTER_UNO = re.compile(r"s[^aeiouàèéìòù]|z|gn|ps|x|y")


def _say_number(digits: str, ending: str, following: Sequence[str]) -> str:
    """Of the cardinals only *uno* agrees: *una palla*, but *ventuno palle*."""
    words = say_number("ita", digits, ending, following if ending or digits == "1" else ())
    return "uno" if words == "un" and following and _AFTER_UNO.match(following[0]) else words


HABITS = Habits(
    titles=word_set("dott dr prof sig"),
    signs={"&": "e", "+": "più", "%": "per cento"},
    is_unlisted_word=lambda word: bool(_FUSED.fullmatch(word)),
    say_number=_say_number,
)
