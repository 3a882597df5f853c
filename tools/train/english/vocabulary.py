"""Everyday nouns and verbs by their kinds, for making sentences as small children do."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from morpipe.languages.english.tagging.inflection import ING
from morpipe.languages.lexicon import LEXICONS, FormLexicon
from tools.train.english.lexicon import rarity, with_ending
from tools.train.english.wordnet import senses, uses
from tools.train.treebank import Tree

LEXICON = FormLexicon(LEXICONS / "eng.marisa")
COMMON = 35  # a size of SCOWL's lists

# WordNet's topics, and its frames for verbs without an object.
ANIMALS, ARTIFACTS, BODY, FOOD, PEOPLE, PLANTS, SUBSTANCES = 5, 6, 8, 13, 18, 20, 27
THINGS = {ANIMALS, ARTIFACTS, BODY, FOOD, PEOPLE, PLANTS, SUBSTANCES}
DOINGS = {29, 32, 34, 35, 36, 38, 39, 43}
INTRANSITIVE = {1, 2}


def verb_forms(form: str) -> dict[str, str]:
    """The lemma for each feature that a form can have as a verb."""
    return {one.feats: one.lemma for one in LEXICON.readings(form) if one.upos == "VERB"}


def topic(noun: str) -> int:
    return senses("NOUN")[noun][0].topic if noun in senses("NOUN") else 0


def is_thing(form: str) -> bool:
    """Whether a word is a concrete noun more often than it is a verb."""
    as_verb = sum(uses()[lemma, "VERB"] for lemma in set(verb_forms(form).values()))
    return topic(form) in THINGS and uses()[form, "NOUN"] >= as_verb / 2


def is_belonging(form: str) -> bool:
    """Whether a word after *baby* is likelier to be what the baby has than what it does."""
    return is_thing(form) and topic(form) in (ARTIFACTS, BODY, FOOD)


def ing_form(verb: str) -> str:
    return with_ending(verb, "ing")[0]


@cache
def intransitive_verbs() -> list[str]:
    return [
        verb
        for verb, synsets in senses("VERB").items()
        if rarity(verb) <= COMMON
        and 2 < len(verb) < 9
        and verb_forms(ing_form(verb)).get(ING) == verb
        and any(one.topic in DOINGS and one.frames & INTRANSITIVE for one in synsets[:2])
    ]


class NurseryWords:
    """The words of a treebank of children's talk. Each is listed oftener the oftener it is said."""

    def __init__(self, trees: Iterable[Tree]) -> None:
        words = [word for tree in trees for word in tree.words if word.form.isalpha()]
        nouns = _weighted(w.form for w in words if w.xpos == "NN" and w.upos == "NOUN")
        nouns = [noun for noun in nouns if noun.islower() and len(noun) > 2]
        doers = [word for word in words if word.deprel in ("nsubj", "vocative")]
        pets = [noun for noun in nouns if noun.endswith("ie") and not verb_forms(noun)]
        self.names = _weighted(w.form for w in doers if w.upos == "PROPN" and w.form.istitle())
        self.beings = [noun for noun in nouns if topic(noun) in (ANIMALS, PEOPLE)] + pets
        self.things = list(filter(is_belonging, nouns))
        self.nouns = nouns + 6 * [
            noun
            for noun in senses("NOUN")
            if rarity(noun) <= COMMON and noun.endswith("ing") and topic(noun) in THINGS
        ]
        verbs = _weighted(word.lemma for word in words if word.upos == "VERB")
        intransitive = set(intransitive_verbs())
        self.actions = [verb for verb in verbs if verb in intransitive] + sorted(intransitive)
        self.deeds = [
            (word.head.lemma, word.form)
            for word in words
            if word.deprel == "obj" and word.xpos == "NN" and word.upos == "NOUN"
            if word.head.upos == "VERB" and word.head.lemma in verb_forms(word.head.lemma).values()
        ]


def _weighted(forms: Iterable[str]) -> list[str]:
    return [form for form, count in Counter(forms).items() for _ in range(round(count**0.5))]
