"""Repairs of tags that nobody checked: those of the CHILDES treebank, and a teacher's."""

from functools import cache, partial
from itertools import pairwise

from morpipe.languages.english.tagging.auxiliaries import TELLING, settle_auxiliary
from morpipe.languages.english.tagging.inflection import BARE, ING, PAST, THIRD, verb_xpos
from morpipe.languages.english.tagging.interjections import EXCLAMATIONS, INTERJECTIONS
from morpipe.languages.english.tagging.words import WordTags, settled_in_talk
from morpipe.languages.english.word_lists import UNCHANGING_PASTS
from tools.train.english.features import (
    SPOKEN,
    FeatureLexicon,
    agreement,
    features,
    helpers,
    subject,
)
from tools.train.english.possessives import settle_possessive
from tools.train.english.vocabulary import LEXICON, is_thing, topic, verb_forms
from tools.train.treebank import FIELDS, Tree, TreeWord

OF_VERBS = {"obj", "iobj", "compound:prt", "aux"}
OF_NOUNS = {"det", "amod", "nummod", "nmod:poss", "case"}
NOMINAL = {"nsubj", "obj", "iobj", "vocative", "nmod:poss", "obl", "nmod", "compound"}
VERB_TAGS = {BARE: "VB", THIRD: "VBZ", ING: "VBG", PAST: "VBD"}
AFTER_OH = ("boy", "dear", "man", "goodness", "brother")
LEMMAS = {"those": "that", "these": "this", "them": "they"}
# The first parts of hafta, sposta and their like.
HOSTS = {"haf": ("have", "VBP"), "spos": ("suppose", "VBN"), "use": ("use", "VBD")}
PERSONS = {"i", "you", "he", "she", "it", "we", "they", "there"}
settled = cache(partial(settled_in_talk, LEXICON))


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
        mend_aside(word)
    mend_tag_question(tree)
    mend_sounds(tree)
    mend_command(tree)
    for oh, word in pairwise(tree.words):
        mend_fragment(oh, word)
        is_outside = word.deprel in ("discourse", "vocative", "root")
        if oh.form.lower() == "oh" and word.form in AFTER_OH and is_outside:
            retag(word, "INTJ", "UH", word.form)
    inflect(tree, known)


def inflect(tree: Tree, known: FeatureLexicon) -> None:
    """Give a tree's words the features and lemmas that the taggers would be held to."""
    words = tree.words
    for word in words:
        if word.form in UNCHANGING_PASTS and word.upos == "VERB":
            mend_unchanging(word, tree)
    for word in words:
        word.feats = features(word, tree, known)
    settle_auxiliaries(tree)
    for word in words:
        if word.form == "'d" and word.lemma != "would":
            word.feats = features(word, tree, known)
        alone = len(words) == 2 or word.deprel in ("discourse", "vocative")
        tags = WordTags(word.lemma, word.upos, word.xpos, word.feats.strip("_"))
        if word.form not in ("wan", "Wan"):  # of wanna: the taggers are shown want
            first = word is words[0]
            tags = settled(word.form, tags, first=first, alone=alone)
        word.lemma, word.upos, word.xpos, word.feats = *tags[:3], tags.feats or "_"
        if word.upos in ("VERB", "AUX") and word.xpos != "MD":
            word.xpos = verb_xpos(word.feats)


def settle_auxiliaries(tree: Tree) -> None:
    if not any(word.form in TELLING for word in tree.words):
        return
    ud = tree.ud()
    for word in ud:
        if word["form"] == "'s":
            settle_possessive(ud, word)
        if word["form"] in TELLING:
            settle_auxiliary(ud, word, LEXICON)
    for word, settled in zip(tree.words, ud, strict=True):
        for field in FIELDS:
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
    elif form == "ai" and word.upos in ("AUX", "VERB"):
        retag(word, "AUX", "VBP", "be")
    elif form == "because" and word.upos == "ADP" and not word.child("fixed"):
        word.upos, word.deprel = "SCONJ", word.deprel.replace("case", "mark")
    elif form in ("how", "when", "where") and word.deprel in ("advmod", "mark"):
        word.upos = "ADV" if word.deprel == "advmod" else "SCONJ"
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


def mend_aside(word: TreeWord) -> None:
    """*look* after a remark is a command, and *right* beside one asks for or gives agreement."""
    form = word.form.lower()
    is_bare = all(child.deprel in ("punct", "discourse", "vocative") for child in word.children)
    is_beside = word.deprel in ("discourse", "parataxis", "root")
    if form in ("look", "see") and is_bare and word.upos != "VERB":
        if is_beside or word.deprel == "conj":
            retag(word, "VERB", "VB", form)
            word.deprel = word.deprel.replace("conj", "parataxis")
    elif form == "right" and (word.deprel == "discourse" or (is_bare and is_beside)):
        retag(word, "INTJ", "UH", form)


def mend_tag_question(tree: Tree) -> None:
    """In *..., does it*, the verb is an auxiliary and the pronoun its subject."""
    *said, pronoun, _ = [None, *tree.words]
    if not pronoun or pronoun.form.lower() not in PERSONS or not (verb := pronoun.head):
        return
    is_inverted = [word for word in said[-2:] if word and word.lemma != "not"][-1:] == [verb]
    is_short = all(word.upos in ("PART", "PUNCT") or word is pronoun for word in verb.children)
    if not is_inverted or not is_short or verb.deprel not in ("parataxis", "discourse"):
        return
    is_denied = said[-1] is not verb
    may_have_object = verb.form in ("do", "have", "did", "had") and pronoun.form == "it"
    is_helper = verb.lemma in ("be", "do", "have") or verb.xpos == "MD"
    if is_helper and (is_denied or not may_have_object):
        verb.upos, pronoun.deprel = "AUX", pronoun.deprel.replace("obj", "nsubj")


def mend_sounds(tree: Tree) -> None:
    """*beep beep* has no noun."""
    sounds = [word for word in tree.words if word.upos != "PUNCT"]
    if len({word.form for word in sounds}) == 1 and sounds[0].form in EXCLAMATIONS:
        for word in sounds:
            retag(word, "INTJ", "UH", word.form)
            word.deprel = "discourse" if word.head else "root"


def mend_command(tree: Tree) -> None:
    """*Ann put your hat on* is said to Ann, and not of her."""
    name, verb, your = [*tree.words, None, None][:3]
    is_said_of = (name.upos, name.deprel, name.head) == ("PROPN", "nsubj", verb)
    is_order = is_said_of and your and your.form == "your" and verb.upos == "VERB" and not verb.head
    if is_order and (lemma := verb_forms(verb.form).get(BARE)):
        name.deprel = "vocative"
        retag(verb, "VERB", "VB", lemma)


def mend_unchanging(verb: TreeWord, tree: Tree) -> None:
    """*put* is a participle after *have*, and a past after *he* or among other pasts."""
    if helping := helpers(verb, tree):
        if helping[-1].lemma == "have" and helping[-1].upos == "AUX":
            verb.xpos = "VBN"
        return
    doer = subject(verb)
    if verb.xpos == "VBN" or not doer or PAST not in verb_forms(verb.form):
        return
    is_told = any(word.xpos == "VBD" and word is not verb for word in tree.words)
    is_third = agreement(verb, doer) == ("Sing", 3)
    has_subject_in_full = doer.form in ("he", "she", "it") or doer.child("det")
    is_clause = verb.deprel in ("root", "conj", "parataxis", "advcl", "acl:relcl")
    is_past = (is_told and verb.xpos == "VBP") or (is_third and (has_subject_in_full or is_told))
    if is_past and is_clause and verb.form not in ("become", "come", "overcome", "run"):
        verb.xpos = "VBD"


def mend_fragment(word: TreeWord, following: TreeWord) -> None:
    """*th* before *the* is no word."""
    is_start = following.form.startswith(word.form) and 1 < len(word.form) < len(following.form)
    is_word = word.form in INTERJECTIONS or LEXICON.readings(word.form) or not word.form.isalpha()
    if is_start and not is_word and word.head and not word.children:
        retag(word, "X", "GW", word.form)
        word.deprel = "reparandum"
        word.attach(following)
