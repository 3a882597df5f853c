"""How French is typed."""

from functools import partial

from morpipe.languages.parts.habits import Habits
from morpipe.languages.romance.numbers import say_number
from morpipe.ud.word import word_set

HABITS = Habits(
    titles=word_set("dr m mlle mme mr pr st ste"),
    signs={"&": "et", "+": "plus", "%": "pour cent"},
    is_unlisted_word=word_set("au aux du des ouais ben bah y'a ya hein").__contains__,
    say_number=partial(say_number, "fra"),
)
