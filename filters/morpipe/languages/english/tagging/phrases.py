"""Words that a transcriber joined with `_`, which become one word of the whole phrase's class.

A phrase that is known is shown to the tagger as a plain word of that class. Any other is shown as
its words, and takes the tags of their head.
"""

import re
from typing import NamedTuple

from morpipe.languages.english.tagging.inflection import PLURAL
from morpipe.languages.english.tagging.interjections import is_interjection
from morpipe.languages.lexicon import FormLexicon
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set


class StandIn(NamedTuple):
    form: str
    upos: str
    xpos: str
    feats: str = ""


class JoinedPhrase(NamedTuple):
    parts: tuple[str, ...]
    clitic: str  # as in `Big_Bird's`
    stand_in: StandIn | None = None
    lemma: str = ""  # if there is a stand-in

    @property
    def shown(self) -> tuple[str, ...]:
        """Of *pee_peed*, only the second word is needed."""
        if self.stand_in:
            return (self.stand_in.form,)
        doubled = len(self.parts) == 2 and self.parts[1].startswith(self.parts[0])
        return self.parts[doubled:]


_NAME = StandIn("Sarah", "PROPN", "NNP", "Number=Sing")
_INTERJECTION = StandIn("yeah", "INTJ", "UH")
_PREPOSITION = StandIn("under", "ADP", "IN")
_ADVERB = StandIn("again", "ADV", "RB")
_ADJECTIVE = StandIn("ready", "ADJ", "JJ", "Degree=Pos")
_OPEN_CLASSES = {
    ("NOUN", ""): StandIn("toy", "NOUN", "NN", "Number=Sing"),
    ("NOUN", PLURAL): StandIn("toys", "NOUN", "NNS", PLURAL),
    ("ADJ", ""): _ADJECTIVE,
    ("ADV", ""): _ADVERB,
}
_FIXED = {
    _INTERJECTION: """thank_you thank_you_very_much no_thank_you no_thanks thanks_a_lot
        good_morning good_afternoon good_evening good_day good_night good_luck good_grief
        good_gracious good_heavens good_lord happy_birthday merry_christmas excuse_me pardon_me
        bless_you dear_me my_goodness my_gosh my_god my_word goodness_me goodness_gracious
        goodness_sake goodness_sakes for_goodness_sake thank_goodness darn_it damn_it all_right
        you're_welcome never_mind no_way see_you see_ya so_long well_done you_know i_mean
        hip_hip_hooray cock_a_doodle_doo rock_a_bye there_there tut_tut ding_dong tick_tock""",
    _PREPOSITION: """as_for as_to as_of such_as rather_than other_than as_far_as according_to
        thanks_to due_to next_to close_to prior_to owing_to""",
    StandIn("because", "SCONJ", "IN"): """as_if as_though as_soon_as as_long_as so_long_as so_that
        even_if even_though in_case in_order_that now_that given_that provided_that except_that""",
    StandIn("and", "CCONJ", "CC"): "as_well_as let_alone or_else",
    StandIn("to", "PART", "TO"): "in_order_to so_as_to",
    StandIn("some", "DET", "DT"): """lots_of a_lot_of a_bit_of a_little_bit_of plenty_of loads_of
        a_couple_of a_bunch_of a_few a_little no_more""",
    StandIn("them", "PRON", "PRP", "PronType=Rcp"): "each_other one_another",
    StandIn("nobody", "PRON", "NN", "Number=Sing|PronType=Neg"): "no_one no_body",
    StandIn("you", "PRON", "PRP", "Number=Plur|Person=2|PronType=Prs"): "you_all you_guys",
    StandIn("why", "ADV", "WRB", "PronType=Int"): "how_come what_for",
    StandIn("really", "ADV", "RB"): "kind_of sort_of",
    _ADVERB: "as_well a_lot a_bit a_little_bit any_more once_more once_upon_a_time over_there",
    _ADJECTIVE: "all_gone all_done all_better all_finished all_through",
}
_STAND_INS = {phrase: one for one, phrases in _FIXED.items() for phrase in phrases.split()}
_PREPOSITIONS = word_set(
    """about above across after against along around at behind below beside between by down for
    from in inside into near of off on onto out outside over through to under underneath up with"""
)
_BEFORE_PREPOSITIONS = _PREPOSITIONS | word_set("ahead apart aside away because except instead")
_JOINED = re.compile(r"([^\W_][\w'-]*?_[\w'-]*?[^\W_])('(?:s|d|ll|re|ve)?)?")
_LONGEST = 30  # words
_REGULAR_ENDINGS = ("s", "ed", "ing")


def joined_phrase(token: str, lexicon: FormLexicon) -> JoinedPhrase | None:
    if not 0 < token.count("_") < _LONGEST or not (match := _JOINED.fullmatch(token)):
        return None
    text, clitic = match.groups("")
    parts = tuple(filter(None, text.split("_")))
    folded, first, last = text.lower(), parts[0].lower(), parts[-1].lower()
    named = any(part[0].isupper() and part[1:2].isalpha() for part in parts)  # not T_shirt
    if fixed := _STAND_INS.get(folded):
        return JoinedPhrase(parts, clitic, fixed, text.lower() if named else text)
    if is_interjection(folded, is_word=True) or (
        is_interjection(first, is_word=True) and not named
    ):
        return JoinedPhrase(parts, clitic, _INTERJECTION, folded)
    if named:
        return JoinedPhrase(parts, clitic, _NAME, text)
    if folded == f"{first}_{first}s":
        return JoinedPhrase(parts, clitic, _OPEN_CLASSES["NOUN", PLURAL], text[:-1])
    if all(len(part) == 1 for part in parts):
        return JoinedPhrase(parts, clitic, _OPEN_CLASSES["NOUN", ""], text)
    if first in _BEFORE_PREPOSITIONS and last in _PREPOSITIONS and "and" not in parts:
        return JoinedPhrase(parts, clitic, _PREPOSITION, text)
    for upos, lemma, feats in lexicon.readings(folded):
        if last != "to" and not (upos == "NOUN" and lemma.endswith("s")):  # used_to, french_fries
            lemma = text if lemma == folded else lemma
            return JoinedPhrase(parts, clitic, _OPEN_CLASSES[upos, feats], lemma)
    if first in _PREPOSITIONS:
        return JoinedPhrase(parts, clitic, _ADVERB, text)
    return JoinedPhrase(parts, clitic)


def as_one_word(phrase: JoinedPhrase, head: UdWord) -> UdWord:
    """The head of a phrase's words, as the whole phrase."""
    word = head | {"form": "_".join(phrase.parts)}
    if stand_in := phrase.stand_in:
        word |= {"lemma": phrase.lemma, "upos": stand_in.upos}
        return word | {"xpos": stand_in.xpos, "feats": stand_in.feats}
    parts = list(phrase.parts)
    is_regular = head["form"].endswith(_REGULAR_ENDINGS) and head["form"] != "was"
    if is_regular and head["form"] in parts and head.get("upos") in ("NOUN", "VERB", "AUX"):
        parts[parts.index(head["form"])] = head.get("lemma", head["form"])
    return word | {"lemma": "_".join(parts)}
