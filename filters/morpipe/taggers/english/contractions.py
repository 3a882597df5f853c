"""*'s* as *has* or *does*, and *'d* as *had* or *did*, where the verb that follows leaves no doubt.

The CHILDES treebank has nearly every *'s* as *be* and every *'d* as *would*, and so do its taggers.
"""

from morpipe.stream.records import UdWord
from morpipe.taggers.english.inflection import BARE, PAST
from morpipe.taggers.lexicon import FormLexicon
from morpipe.ud.word import word_set

AMBIGUOUS = ("'s", "'d")

_QUESTION_WORDS = word_set("how what when where who why")
_NEVER_PASSIVE = word_set(
    "appeared arrived become been come died disappeared fallen got gotten had happened slept"
)
_PASSIVE_WITH_OBJECT = word_set("allowed called colored coloured named painted spelled spelt")
_AFTER_WOULD = word_set("be like love prefer rather")


def settle_auxiliary(words: list[UdWord], clitic: UdWord, lexicon: FormLexicon) -> None:
    """Give an `AMBIGUOUS` clitic its lemma, and its verb the tags that go with it."""
    if clitic.get("upos") != "AUX" or not 1 < clitic["id"] < len(words):
        return
    is_past = clitic["form"] == "'d"
    verb = _verb_of(words, clitic)
    if is_past and words[clitic["id"]]["form"] in ("better", "best"):
        _make(clitic, "have")
    elif verb:
        forms = {r.feats for r in lexicon.readings(verb["form"]) if r.upos == "VERB"}
        is_bare = BARE in forms and (is_past or PAST not in forms)  # not *what's it cut with*
        if PAST in forms and _is_perfect(words, verb, is_past, only_past=BARE not in forms):
            _make(clitic, "have")
            _make_perfect(words, clitic, verb)
        elif is_bare and _is_question_with_do(words, clitic, verb):
            _make(clitic, "do")
            verb |= {"xpos": "VB", "feats": BARE}


def _verb_of(words: list[UdWord], clitic: UdWord) -> UdWord | None:
    """The next verb of the clitic's clause."""
    for word in words[clitic["id"] :]:
        if word.get("upos") in ("VERB", "AUX"):
            is_own = clitic.get("head") in (word["id"], word["upos"] == "AUX" and word.get("head"))
            return word if is_own and clitic.get("head") else None
    return None


def _is_perfect(words: list[UdWord], verb: UdWord, is_past: bool, *, only_past: bool) -> bool:
    if is_past:
        return only_past
    form = verb["form"].lower()
    if not only_past and PAST not in verb.get("feats", ""):
        return False
    objects = (w for w in words[verb["id"] :] if w.get("deprel") == "obj")
    has_object = any(word.get("head") == verb["id"] for word in objects)
    return form in _NEVER_PASSIVE or (has_object and form not in _PASSIVE_WITH_OBJECT)


def _is_question_with_do(words: list[UdWord], clitic: UdWord, verb: UdWord) -> bool:
    between = words[clitic["id"] : verb["id"] - 1]
    return (
        words[clitic["id"] - 2]["form"].lower() in _QUESTION_WORDS
        and any(word.get("deprel") == "nsubj" for word in between)
        and not any(word["form"] in ("to", "rather") for word in between)
        and not (clitic["form"] == "'d" and verb["form"] in _AFTER_WOULD)
    )


def _make(clitic: UdWord, lemma: str) -> None:
    if clitic.get("lemma") == "would":
        clitic |= {"xpos": "VBD", "feats": "Mood=Ind|Tense=Past|VerbForm=Fin"}
    clitic["lemma"] = lemma
    if clitic.get("deprel") in ("cop", "aux:pass"):
        clitic["deprel"] = "aux"


def _make_perfect(words: list[UdWord], clitic: UdWord, verb: UdWord) -> None:
    verb |= {"xpos": "VBN", "feats": "Tense=Past|VerbForm=Part"}
    if clitic.get("head") == verb["id"]:
        for word in words:
            if word.get("head") == verb["id"] and word.get("deprel") == "nsubj:pass":
                word["deprel"] = "nsubj"
