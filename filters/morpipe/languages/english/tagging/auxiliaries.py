"""An auxiliary and its verb, each of which tells what the other is.

*'s* is *has* in *she's got* and *does* in *what's he want*, and *saw* after *will* is no past.
"""

from morpipe.languages.english.tagging.inflection import BARE, PAST
from morpipe.languages.english.word_lists import MODALS
from morpipe.languages.lexicon import FormLexicon
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

_MODALS = MODALS - {"ought"} | {"'ll", "ca", "wo"}  # those that a bare verb follows
TELLING = _MODALS | {"'s", "'d"}

_QUESTION_WORDS = word_set("how what when where who why")
_NEVER_PASSIVE = word_set(
    "appeared arrived become been come died disappeared fallen got gotten had happened slept"
)
_PASSIVE_WITH_OBJECT = word_set("allowed called colored coloured named painted spelled spelt")
_AFTER_PASSIVE = word_set("by from of")
_AFTER_WOULD = word_set("be like love prefer rather")


def settle_auxiliary(words: list[UdWord], auxiliary: UdWord, lexicon: FormLexicon) -> None:
    """Make one of the `TELLING` words and its verb agree."""
    if auxiliary.get("upos") != "AUX" or auxiliary["id"] == len(words):
        return
    verb = _verb_of(words, auxiliary)
    readings = lexicon.readings(verb["form"]) if verb else ()
    lemmas = {reading.feats: reading.lemma for reading in readings if reading.upos == "VERB"}
    if auxiliary["form"] == "'s":
        auxiliary["lemma"] = _lemma_of_s(words, auxiliary, verb, lemmas)
    elif auxiliary["form"] == "'d":
        _give_d_its_lemma(auxiliary, _lemma_of_d(words, auxiliary, verb, lemmas))
    if not verb or auxiliary.get("lemma") == "be":
        return
    if auxiliary.get("lemma") == "have" and PAST in lemmas:
        verb |= {"lemma": lemmas[PAST], "xpos": "VBN", "feats": "Tense=Past|VerbForm=Part"}
        _make_active(words, auxiliary, verb)
    elif BARE in lemmas and verb["form"] not in ("am", "are"):
        verb |= {"lemma": lemmas[BARE], "xpos": "VB", "feats": BARE}


def _verb_of(words: list[UdWord], auxiliary: UdWord) -> UdWord | None:
    """The next verb, if it is in the auxiliary's clause."""
    head = auxiliary.get("head")
    for word in words[auxiliary["id"] :]:
        if word.get("upos") in ("VERB", "AUX"):
            is_own = head == word["id"] or (word["upos"] == "AUX" and head == word.get("head"))
            return word if is_own else None
    return None


def _lemma_of_s(
    words: list[UdWord], clitic: UdWord, verb: UdWord | None, forms: dict[str, str]
) -> str:
    if words[clitic["id"]]["form"] in ("been", "got"):
        return "have"
    if not verb:
        return "be"
    if PAST in forms and (BARE not in forms or PAST in verb.get("feats", "")):
        objects = (w for w in words[verb["id"] :] if w.get("deprel") == "obj")
        has_object = any(word.get("head") == verb["id"] for word in objects)
        if verb["form"] in _NEVER_PASSIVE:
            return "have"
        after = words[verb["id"]]["form"] if verb["id"] < len(words) else ""
        if verb["form"] in _PASSIVE_WITH_OBJECT or after in _AFTER_PASSIVE:
            return "be"
        if has_object:
            return "have"
        return "have" if clitic.get("lemma") == "have" else "be"  # *it's melted* may be either
    return "do" if BARE in forms and _is_question(words, clitic, verb) else "be"


def _lemma_of_d(
    words: list[UdWord], clitic: UdWord, verb: UdWord | None, forms: dict[str, str]
) -> str:
    if words[clitic["id"]]["form"] in ("better", "best") or (PAST in forms and BARE not in forms):
        return "have"
    if verb and verb["form"] not in _AFTER_WOULD and _is_question(words, clitic, verb):
        return "do"
    may_be_past = verb and (PAST in forms or not forms) and PAST in verb.get("feats", "")
    return "have" if may_be_past else "would"


def _is_question(words: list[UdWord], clitic: UdWord, verb: UdWord) -> bool:
    """A question word, the clitic, a subject, and then the verb."""
    between = words[clitic["id"] : verb["id"] - 1]
    return (
        words[clitic["id"] - 2]["form"].lower() in _QUESTION_WORDS
        and any(word.get("upos") in ("NOUN", "PROPN", "PRON", "NUM", "DET") for word in between)
        and not any(word["form"] in ("to", "rather") for word in between)
    )


def _give_d_its_lemma(clitic: UdWord, lemma: str) -> None:
    if lemma == "would":
        clitic |= {"xpos": "MD", "feats": "VerbForm=Fin"}
    elif PAST not in clitic.get("feats", ""):
        clitic |= {"xpos": "VBD", "feats": "Mood=Ind|Tense=Past|VerbForm=Fin"}
    clitic["lemma"] = lemma


def _make_active(words: list[UdWord], auxiliary: UdWord, verb: UdWord) -> None:
    if auxiliary.get("deprel") in ("cop", "aux:pass"):
        auxiliary["deprel"] = "aux"
    for word in words:
        if word.get("head") == verb["id"] and word.get("deprel") == "nsubj:pass":
            word["deprel"] = "nsubj"
