"""The greetings, answers and exclamations of British and American talk, the nursery's included."""

import re

from morpipe.ud.word import word_set

# These are nothing else.
INTERJECTIONS = word_set(
    """aargh abracadabra achoo adios agh ah aha ahchoo ahem ahhah ahhuh ahoy alas aloha alrighty
    amen argh atchoo atishoo attaboy attagirl aw awoh aye ayeah bah blah blech bleh bleurgh blimey
    boohoo bravo brr bubye bye byebye cheerio ciao cooee cor crikey dang doh duh eek eeyuck egad eh
    ehm er erm eugh eureka ew gadzooks gah gee geez gesundheit giddyap giddyup golly goodbye
    goodnight gosh grr ha hah haha hahaha hallelujah hallo harrumph heehee heh hehe heigh hello hey
    heya hh hi hiya hm hmhm hmph ho hoho hohoho hoorah hooray howdy huh huhuh hullo humph hunh
    hunhunh hurrah hurray huzzah ick jeepers jeez kaboom lordy mhm mhmhm mkay mm mmhm muah mwah nah
    naw nightnight nightynight nope nuhhuh nuhuh och oh oho ohoh oi okeydoke okeydokey okeydokie
    okiedoke okiedokie ooch oof ooh oop oops oopsadaisy oopsie oopsies oopsy ouch ow oy pah
    peekaboo peepo pff phew phooey psst righto rightyo sh sheesh shh shucks tada tadah tarra tata
    teehee toodleoo toodles tsk tut tuttut ugh uh uhhuh uhhum uhm uhoh uhuh um umhm umhum unhunh
    upsadaisy upsidaisy upsydaisy urgh voila wahey wahoo whee whew whoa whoo whoopee whoops
    whoopsadaisy whoopsie whoopsies whoopsy woah woohoo woops wotcha wow wowee wowie wowzers yah
    yay yea yeah yeehaw yeh yeow yep yes yeuch yikes yipes yippee yippie yo yoohoo yow yuck yuk yum
    yumyum yup zowie"""
)
# These are interjections where they are all that is said, or stand outside the clause.
EXCLAMATIONS = word_set(
    """allright alright ay baa bam bang beep bingo bock boing boo boom brum cheers choo chug clang
    clink cluck clunk cockadoodledoo congratulations coo crumbs damn darn dee ding dong doo drat
    dum fiddlesticks goodness goody gracious heck heehaw honk hush kay la meow miaow moo neigh
    nighty no oink ok okay okey ouchie ouchy owie pardon please plop pow quack rawr ribbit ruff
    shoo shush sorry splat splish ta thanks thud thump tock toot tra tweet upsy vroom whack wham
    whoosh woof zoom"""
)

_DRAWN_OUT = re.compile(r"(.)\1+")
_SHAPES = frozenset(_DRAWN_OUT.sub(r"\1", word) for word in INTERJECTIONS)


def is_interjection(form: str, *, is_word: bool) -> bool:
    """Also as *uh-oh* or *night_night*; and drawn out, as *oooh*, if that is no other word."""
    form = form.lower().replace("-", "").replace("_", "")
    if form in INTERJECTIONS:
        return True
    return not is_word and bool(_DRAWN_OUT.search(form)) and _DRAWN_OUT.sub(r"\1", form) in _SHAPES
