"""Repairs of the CHILDES treebank, whose trees were checked but whose tags and lemmas were not."""

from itertools import pairwise

from morpipe.stream.records import UdWord
from morpipe.taggers.english.auxiliaries import TELLING, settle_auxiliary
from morpipe.taggers.english.inflection import BARE, ING, PAST, THIRD, verb_xpos
from morpipe.taggers.english.words import WordTags, settled_in_talk
from tools.train.english_features import SPOKEN, FeatureLexicon, features
from tools.train.english_vocabulary import LEXICON, is_thing, topic, verb_forms
from tools.train.treebank import Tree, TreeWord

OF_VERBS = {"obj", "iobj", "compound:prt", "aux"}
OF_NOUNS = {"det", "amod", "nummod", "nmod:poss", "case"}
NOMINAL = {"nsubj", "obj", "iobj", "vocative", "nmod:poss", "obl", "nmod", "compound"}
VERB_TAGS = {BARE: "VB", THIRD: "VBZ", ING: "VBG", PAST: "VBD"}
AFTER_OH = ("boy", "dear", "man", "goodness", "brother")
LEMMAS = {"those": "that", "these": "this", "them": "they"}
# The first parts of hafta, sposta and their like.
HOSTS = {"haf": ("have", "VBP"), "spos": ("suppose", "VBN"), "use": ("use", "VBD")}


def repair(tree: Tree, known: FeatureLexicon) -> None:
    """Mend a tree's tags, and give it features."""
    for token in tree.tokens:
        host = token.words[0]
        if token.form.endswith("ta") and host.form.lower() in HOSTS and host.deprel != "aux":
            lemma, xpos = HOSTS[host.form.lower()]
            retag(host, "VERB", xpos, lemma)
            retag(token.words[-1], "PART", "TO", "to")
    for word in tree.words:
        mend_small_word(word)
        mend_class(word)
    for oh, word in pairwise(tree.words):
        is_outside = word.deprel in ("discourse", "vocative", "root")
        if oh.form.lower() == "oh" and word.form in AFTER_OH and is_outside:
            retag(word, "INTJ", "UH", word.form)
    inflect(tree, known)


def inflect(tree: Tree, known: FeatureLexicon) -> None:
    """Give a tree's words the features and lemmas that the taggers would be held to."""
    for word in tree.words:
        word.feats = features(word, tree, known)
    settle_auxiliaries(tree)
    for word in tree.words:
        if word.form == "'d" and word.lemma != "would":
            word.feats = features(word, tree, known)
        alone = len(tree.words) == 2 or word.deprel in ("discourse", "vocative")
        tags = WordTags(word.lemma, word.upos, word.xpos, word.feats.strip("_"))
        if word.form not in ("wan", "Wan"):  # of wanna: the taggers are shown want
            first = word is tree.words[0]
            tags = settled_in_talk(LEXICON, word.form, tags, first=first, alone=alone)
        word.lemma, word.upos, word.xpos, word.feats = *tags[:3], tags.feats or "_"
        if word.upos in ("VERB", "AUX") and word.xpos != "MD":
            word.xpos = verb_xpos(word.feats)


def settle_auxiliaries(tree: Tree) -> None:
    if not any(word.form in TELLING for word in tree.words):
        return
    ids = {word: number for number, word in enumerate(tree.words, 1)}
    fields = ("form", "lemma", "upos", "xpos", "feats", "deprel")
    ud: list[UdWord] = [
        {"id": number, "head": ids.get(word.head, 0), **{f: getattr(word, f) for f in fields}}
        for word, number in ids.items()
    ]
    for word in ud:
        if word["form"] in TELLING:
            settle_auxiliary(ud, word, LEXICON)
    for word, settled in zip(ids, ud, strict=True):
        for field in fields:
            setattr(word, field, settled.get(field, "_"))


def retag(word: TreeWord, upos: str, xpos: str, lemma: str = "") -> None:
    word.upos, word.xpos, word.lemma = upos, xpos, lemma or word.lemma


def mend_small_word(word: TreeWord) -> None:
    form = word.form.lower()
    standard = SPOKEN.get(form)
    lemma = LEMMAS.get(standard, standard)
    if standard == "there":
        retag(word, *(("PRON", "EX") if word.deprel == "expl" else ("ADV", "RB")), lemma)
    elif standard and word.deprel == "det":
        retag(word, "DET", "DT", lemma)
    elif standard and standard != "the":
        retag(word, "PRON", "DT" if lemma in ("this", "that") else "PRP", lemma)
    elif form in ("not", "n't"):
        retag(word, "PART", "RB", "not")
    elif form == "'s" and word.deprel in ("cop", "aux", "aux:pass"):
        retag(word, "AUX", "VBZ", "have" if word.lemma == "have" else "be")
    elif form == "no" and word.upos == "DET" and word.deprel in ("conj", "root", "reparandum"):
        retag(word, "INTJ", "UH")
    elif form == "o'clock":
        retag(word, "NOUN", "NN")
    elif word.lemma == "be" and word.upos not in ("AUX", "VERB"):
        word.lemma = form


def mend_class(word: TreeWord) -> None:
    """A noun with an object is a verb, and so is *crying* in *baby crying*."""
    form, relations = word.form.lower(), {child.deprel for child in word.children}
    forms = verb_forms(form)
    if word.upos == "VERB" and not forms and word.deprel in NOMINAL and LEXICON.readings(form):
        retag(word, "NOUN", "NN", form)
    if word.upos == "VERB" and word.deprel == "obl" and "case" in relations and topic(form):
        retag(word, "NOUN", "NN", form)  # go to work
    if word.upos not in ("NOUN", "PROPN") or not forms:
        return
    likeliest = LEXICON.readings(form)[0].upos
    is_predicate = "nsubj" in relations and likeliest == "VERB" and not is_thing(form)
    is_predicate = is_predicate and (ING in forms or "cop" not in relations)
    if (
        is_predicate or (relations & OF_VERBS and "cop" not in relations)
    ) and not relations & OF_NOUNS:
        make_verb(word, forms)


def make_verb(word: TreeWord, forms: dict[str, str]) -> None:
    feature, lemma = next(iter(forms.items()))
    retag(word, "VERB", VERB_TAGS[feature], lemma)
    for child in word.children:
        child.deprel = {"cop": "aux", "nmod": "obl"}.get(child.deprel, child.deprel)
