"""The greetings, answers and exclamations of British and American talk, the nursery's included."""

import re

from morpipe.ud.word import word_set

# These are nothing else.
INTERJECTIONS = word_set(
    """aargh abracadabra achoo adios agh ah aha ahchoo ahem ahhah ahoy aloha alrighty amen argh
    atchoo atishoo attaboy attagirl aw awoh aye ayeah bah blah bleh blech bleurgh blimey
    boohoo bravo brr bye byebye cheerio ciao cooee cor crikey doh duh eek eeyuck egad eh
    ehm er erm eugh eureka ew gadzooks gah gee geez gesundheit giddyap giddyup golly goodbye
    goodnight gosh grr ha hah haha hahaha hallelujah hallo harrumph heehee heh hehe heigh
    hello hey heya hi hiya hm hmph ho hoho hohoho hooray howdy huh hullo humph hunh hunhunh hurrah
    hurray huzzah ick jeepers jeez kaboom lordy mhm mkay mm mmhm muah mwah nah naw nightnight
    nightynight nope nuhuh och oh oho ohoh oi okeydoke okeydokey okiedokie oof ooh oop oops
    oopsadaisy oopsie oopsy ouch ow oy pah peekaboo peepo pff phew phooey psst sh sheesh shh shucks
    tada tadah tata teehee toodleoo toodles tsk ugh uh uhhuh uhhum uhm uhoh uhuh um umhum
    upsadaisy upsydaisy urgh voila wahey wahoo whee whew whoa whoo whoopee whoops
    whoopsadaisy whoopsie whoopsy woah woohoo wow wowee wowie yah yay yea yeah yeehaw yeh yep
    yes yikes yippee yippie yo yoohoo yuck yuk yum yumyum yup zowie"""
)
# These are interjections where they are all that is said, or stand outside the clause.
EXCLAMATIONS = word_set(
    """alright allright baa bam bang beep boing boo boom cheers cluck congratulations crumbs damn
    darn drat goodness goody gracious heck hush kay meow miaow moo neigh no oink ok okay ouchie owie
    pardon please pow quack rawr ribbit ruff shoo shush sorry splat ta thanks tweet vroom wham
    whoosh woof"""
)

_DRAWN_OUT = re.compile(r"(.)\1+")
_SHAPES = frozenset(_DRAWN_OUT.sub(r"\1", word) for word in INTERJECTIONS)


def is_interjection(form: str, *, is_word: bool) -> bool:
    """Also as *uh-oh* or *night_night*; and drawn out, as *oooh*, if that is no other word."""
    form = form.lower().replace("-", "").replace("_", "")
    if form in INTERJECTIONS:
        return True
    return not is_word and bool(_DRAWN_OUT.search(form)) and _DRAWN_OUT.sub(r"\1", form) in _SHAPES
