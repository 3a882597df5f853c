"""How German is typed."""

from morpipe.languages.parts.habits import Habits
from morpipe.ud.word import word_set

HABITS = Habits(titles=word_set("dr fr hr prof"), capital_classes=word_set("PROPN NOUN"))
