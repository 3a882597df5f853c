"""What speakers and transcribers of each language do, as far as a typed sample shows it."""

from typing import NamedTuple

from morpipe.ud.word import word_set


class LanguageHabits(NamedTuple):
    fillers: str = "u+h+m*|u+m{2,}|erm+|ehm+"  # a pattern
    titles: frozenset[str] = word_set("dr mr mrs ms prof")  # whose stop ends no sentence
    # Words that are said twice on purpose. None if repeats are not to be marked at all, since
    # many languages double words as a matter of grammar.
    doubled: frozenset[str] | None = None
    # Nobody stresses these by saying them twice, so `I, I want` is a repeat and `Mom, Mom` is not.
    small: frozenset[str] = frozenset()
    signs: tuple[tuple[str, str], ...] = ()


_HABITS = {
    "eng": LanguageHabits(
        fillers="u+h+m*|u+m+|er|erm+|ehm+",
        titles=word_set("capt dr jr lt mr mrs ms mt mx prof rev sgt sr st vs"),
        doubled=word_set(
            """no yes yeah yep nope ok okay oh ah ow ouch hey hi hello please sorry there now
            very really so too far long big little tiny many much way super ever round
            had bye night nighty ha hee ho la blah yum yummy nom boo peep tick tock
            knock bang boom beep honk toot choo chugga vroom ding ring pop splash clap hop
            baa moo woof ruff arf meow oink quack tweet cluck neigh roar ribbit hoo
            pee poo wee doo num din"""
        ),
        small=word_set(
            """a an the my your his our their i i'm i'll he he's she she's it it's we we're they
            they're and but because if to in on of with for is was can do what where when"""
        ),
        signs=(("&", "and"), ("+", "plus"), ("=", "equals"), ("%", "percent"), ("@", "at")),
    ),
    "fra": LanguageHabits(
        fillers="h?eu+h+|heu+|hum+",
        titles=word_set("dr m mlle mme mr pr st ste"),
        doubled=word_set("non oui si nous vous très vite ouaf miam coin meuh pan toc tut cui"),
        small=word_set("je tu il elle on le la les un une de à et mais c'est"),
        signs=(("&", "et"), ("+", "plus"), ("%", "pour cent")),
    ),
    "spa": LanguageHabits(
        fillers="e+h+m*|em+",
        titles=word_set("dr dra prof sr sra srta ud uds"),
        doubled=word_set("no sí muy ya ja guau miau pío cua mu pum toc ñam"),
        small=word_set("el la los las un una de a en y pero que es"),
        signs=(("&", "y"), ("+", "más"), ("%", "por ciento")),
    ),
    "ita": LanguageHabits(
        fillers="e+h*m+|u+h*m+",
        titles=word_set("dott dr prof sig"),
        doubled=word_set("no sì piano molto così quasi ciao bau miao pio qua bum toc gnam"),
        small=word_set("io il lo la un una di a in e ma che è"),
        signs=(("&", "e"), ("+", "più"), ("%", "per cento")),
    ),
    "deu": LanguageHabits(fillers="ä+h+m*|ö+h+m*|ehm+", titles=word_set("dr fr hr prof")),
}


def habits_of(lang: str) -> LanguageHabits:
    return _HABITS.get(lang, LanguageHabits())
