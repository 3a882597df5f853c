"""How a language is written down in a typed sample, where that differs from CHAT."""

from collections.abc import Callable, Mapping, Sequence
from operator import add
from types import MappingProxyType
from typing import NamedTuple

from morpipe.languages import part
from morpipe.languages.lexicon import lexicon_of
from morpipe.ud.word import word_set


class Habits(NamedTuple):
    titles: frozenset[str] = word_set("dr mr mrs ms prof")  # whose stop ends no sentence
    signs: Mapping[str, str] = MappingProxyType({})  # how `&` and `%` are said
    clipped: frozenset[str] = frozenset()  # whose first apostrophe opens no quotation: 'cause
    exclamations: frozenset[str] = frozenset()  # that start like a filler: uh-oh
    maze_fillers: frozenset[str] = frozenset()  # words that are fillers alone in a maze: (like)

    capital_words: frozenset[str] = frozenset()  # always so, though they are no names
    capital_classes: frozenset[str] = word_set("PROPN")
    initialisms: frozenset[str] = word_set("tv ok dvd cd abc usa")
    called: frozenset[str] = frozenset()  # that open a sentence as names more often than not
    elision: str = "'.*"  # what follows a short word that is no name: the `'est` of `Qu'est`
    # Whether a word that the lexicon lacks is no name all the same.
    is_unlisted_word: Callable[[str], bool] = lambda word: False

    endings: str = "e?s"  # a pattern for those that are slashed outside SALT too
    add_ending: Callable[[str, str], str] = add
    respell_salt: Callable[[str], str] = str  # for what else SALT marks in this language

    # From digits, the letters that touch them, and the next words. Without it, they are a count.
    say_number: Callable[[str, str, Sequence[str]], str] | None = None
    say_money: Callable[[str, str], str] | None = None  # from a sign and an amount


habits_of = part("habits", Habits())


def listed_form(spellings: Sequence[str], lang: str) -> str:
    """The first that the language's lexicon has, or else the first."""
    lexicon = lexicon_of(lang)
    return next((form for form in spellings if lexicon and lexicon.readings(form)), spellings[0])
