"""The irregular verbs, and what children make of them with a regular ending."""

from functools import cache

from morpipe.languages.english.spelling import spellings
from morpipe.languages.english.word_lists import UNCHANGING_PASTS
from morpipe.ud.word import word_set

# Each with its past, and its participle if that differs. Verbs that may also take -ed, such as
# *dive*, *burn* and *shine*, are left out.
_ROWS = """
    awake awoke awoken; bear bore born; become became; begin began begun; bend bent; bind bound
    bite bit bitten; bleed bled; blow blew blown; break broke broken; breed bred; bring brought
    build built; buy bought; catch caught; choose chose chosen; cling clung; come came; creep crept
    deal dealt; dig dug; do did done; draw drew drawn; drink drank drunk; drive drove driven
    eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found; flee fled
    fling flung; fly flew flown; forget forgot forgotten; forgive forgave forgiven
    freeze froze frozen; get got gotten; give gave given; go went gone; grind ground
    grow grew grown; hang hung; have had; hear heard; hide hid hidden; hold held; keep kept
    know knew known; lead led; leave left; lend lent; lose lost; make made; mean meant; meet met
    overcome overcame; oversleep overslept; ride rode ridden; ring rang rung; rise rose risen
    run ran; say said; see saw seen; seek sought; sell sold; send sent; shake shook shaken
    shoot shot; shrink shrank shrunk; sing sang sung; sink sank sunk; sit sat; sleep slept
    slide slid; speak spoke spoken; spend spent; spin spun; spring sprang sprung; stand stood
    steal stole stolen; stick stuck; sting stung; stink stank stunk; strike struck
    swear swore sworn; sweep swept; swim swam swum; swing swung; take took taken; teach taught
    tear tore torn; tell told; think thought; throw threw thrown; understand understood
    wake woke woken; wear wore worn; weep wept; win won; wind wound; write wrote written"""
_FORMS = {
    base: forms
    for base, *forms in (row.split() for row in _ROWS.replace("\n", ";").split(";") if row)
}
# Spelled as if from an irregular verb, but words in their own right.
_OTHER_WORDS = word_set("bored bounded fitted founded grounded knitted wetted winded wounded")
_ODD_FORMS = word_set("beginned brang branged brung brunged flyed forgetted forgotted seeed thunk")

UNCHANGED_IN_PAST = UNCHANGING_PASTS - _FORMS.keys()
IRREGULAR_VERBS = UNCHANGED_IN_PAST | _FORMS.keys()


@cache
def regularized_pasts() -> frozenset[str]:
    """*goed*, *wented* and *hitted*, and *brang*, which follows *sang*."""
    forms = {next(spellings(stem, "ed")) for stem in IRREGULAR_VERBS.union(*_FORMS.values())}
    return frozenset(forms - _OTHER_WORDS) | _ODD_FORMS
