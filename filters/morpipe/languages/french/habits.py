"""How French is typed."""

from morpipe.languages.parts.habits import Habits
from morpipe.ud.word import word_set

HABITS = Habits(
    titles=word_set("dr m mlle mme mr pr st ste"),
    signs={"&": "et", "+": "plus", "%": "pour cent"},
)
