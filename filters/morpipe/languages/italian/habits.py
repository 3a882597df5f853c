"""How Italian is typed."""

from morpipe.languages.parts.habits import Habits
from morpipe.ud.word import word_set

HABITS = Habits(titles=word_set("dott dr prof sig"), signs={"&": "e", "+": "più", "%": "per cento"})
