"""How Spanish is typed."""

import re

from morpipe.languages.parts.habits import Habits
from morpipe.ud.word import word_set


def _add_ending(root: str, ending: str) -> str:
    needs_e = ending == "s" and root[-1].lower() not in "aeiouáéó"
    return f"{re.sub('z$', 'c', root)}es" if needs_e else root + ending


HABITS = Habits(
    titles=word_set("dr dra prof sr sra srta ud uds"),
    signs={"&": "y", "+": "más", "%": "por ciento"},
    add_ending=_add_ending,
)
