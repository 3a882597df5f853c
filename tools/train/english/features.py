"""Features for English words that have none, in the conventions of the EWT treebank.

Verbs, nouns and the pronouns whose features depend on their clause follow rules. Every other
word takes the features that it most often has in EWT.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from morpipe.languages.parts.spoken import spoken_of
from tools.train.treebank import Tree, TreeWord

FeatureLexicon = dict[tuple[str, str], str]

# Children's and casual spellings, and the word whose features they share.
SPOKEN = {"cha": "you"} | {
    form: spoken_of("eng").forms[form].words[0]
    for form in ("da", "dat", "de", "dem", "dere", "dese", "dey", "dis", "dose", "em", "ya")
}
BY_XPOS = {
    "NN": "Number=Sing", "NNP": "Number=Sing", "NNS": "Number=Plur", "NNPS": "Number=Plur",
    "JJR": "Degree=Cmp", "RBR": "Degree=Cmp", "JJS": "Degree=Sup", "RBS": "Degree=Sup",
}  # fmt: skip
BY_UPOS = {
    "NOUN": "Number=Sing",
    "PROPN": "Number=Sing",
    "ADJ": "Degree=Pos",
    "NUM": "NumType=Card",
}
PERSONS = {
    "i": ("Sing", 1),
    "me": ("Sing", 1),
    "us": ("Plur", 1),
    "we": ("Plur", 1),
    "you": ("Sing", 2),
}
PLURALS = {"they", "them", "these", "those", "both", "people"}
COMMAND = "Mood=Imp|VerbForm=Fin"
HELPERS = {"aux", "aux:pass", "cop"}
SUBJECTS = {"nsubj", "nsubj:pass", "nsubj:outer", "csubj", "expl"}
# Nobody is told to know or to want, so *don't know* and *want more* have only lost their subject.
STATES = {"care", "know", "like", "matter", "need", "suppose", "understand", "want"}
STATES_IF_DENIED = {"fit", "have", "hear", "mind", "remember", "see", "think", "work"}
GERUND_RELATIONS = {"acl", "xcomp", "amod", "csubj", "obj", "nsubj", "compound"}


def lexicon(sentences: Iterable[Tree]) -> FeatureLexicon:
    """The commonest features of each word and part of speech."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word in sentence.words:
            counts[word.form.lower(), word.upos][word.feats] += 1
    return {key: seen.most_common(1)[0][0] for key, seen in counts.items()}


def features(word: TreeWord, sentence: Tree, known: FeatureLexicon) -> str:
    if word.upos in ("VERB", "AUX"):
        return verb_features(word, sentence)
    if word.upos == "X":
        return "_"
    usual = known.get((spelling(word), word.upos))
    if word.upos in ("NOUN", "PROPN") and usual != "Number=Ptan":
        return "Number=Plur" if word.xpos in ("NNS", "NNPS") else "Number=Sing"
    if word.upos == "PRON" and spelling(word) in ("it", "you") and usual:
        is_object = word.deprel.startswith(("obj", "iobj", "obl", "nmod"))
        is_object = is_object or any(child.deprel == "case" for child in word.children)
        return usual.replace("Nom", "Acc") if is_object else usual.replace("Acc", "Nom")
    if word.upos == "PRON" and spelling(word) == "her":
        his = known["his" if word.deprel == "nmod:poss" else "him", "PRON"]
        return his.replace("Masc", "Fem")
    if word.upos == "PRON" and spelling(word) == "that":
        relative = word.xpos == "WDT" and in_relative_clause(word)
        return "PronType=Rel" if relative else "Number=Sing|PronType=Dem"
    if word.upos == "PRON" and word.xpos == "WP$":
        return "Poss=Yes|PronType=" + (
            "Rel" if word.head and in_relative_clause(word.head) else "Int"
        )
    if word.upos in ("PRON", "ADV", "DET") and word.xpos in ("WP", "WDT", "WRB"):
        return "PronType=Rel" if in_relative_clause(word) else "PronType=Int"
    if usual is not None:
        return usual
    by_xpos = BY_XPOS.get(word.xpos) if word.xpos[:2] in ("JJ", "RB") else None
    return by_xpos or BY_UPOS.get(word.upos, "_")


def spelling(word: TreeWord) -> str:
    return SPOKEN.get(word.form.lower(), word.form.lower())


def in_relative_clause(word: TreeWord) -> bool:
    clauses = (word, word.head) if word.head else (word,)
    heads_one = any(child.deprel.endswith(":relcl") for child in word.children)
    return heads_one or any(clause.deprel.endswith(":relcl") for clause in clauses)


def verb_features(verb: TreeWord, sentence: Tree) -> str:
    clause = verb.head if verb.deprel in HELPERS and verb.head else verb
    if verb.xpos == "MD":
        return "VerbForm=Fin"
    if verb.xpos == "VBN":
        perfect = any(word.lemma == "have" for word in helpers(verb, sentence)[-1:])
        active = perfect or verb.upos == "AUX"
        return "Tense=Past|VerbForm=Part" + ("" if active else "|Voice=Pass")
    if verb.xpos == "VBG" or (verb.form.lower(), verb.lemma) == ("gon", "go"):
        gerund = verb.deprel in GERUND_RELATIONS and not helpers(verb, sentence)
        return "VerbForm=Ger" if gerund else "Tense=Pres|VerbForm=Part"
    if verb.xpos in ("VBZ", "POS"):
        return finite("Pres", "Sing", 3)
    doer = subject(clause)
    if verb.xpos == "VBD":
        return finite("Past", *agreement(verb, doer))
    inflected = verb.lemma == "be" and verb.form.lower() != "be"
    if not inflected:
        if helpers(verb, sentence) or clause.deprel == "xcomp":
            return "VerbForm=Inf"
        if verb.lemma == "let" and any(word.form == "'s" for word in verb.children):
            return COMMAND
        if not doer and is_state(clause):
            return finite("Pres")
        if not doer and (verb.xpos != "VBP" or verb.upos == "AUX") and not is_question(sentence):
            main = first_conjunct(clause).deprel in ("root", "parataxis", "ccomp", "discourse")
            return COMMAND if main else "VerbForm=Inf"
        if verb.xpos != "VBP" and (not doer or verb.lemma == "be"):
            return "VerbForm=Inf"
    return finite("Pres", *agreement(verb, doer))


def finite(tense: str, number: str = "", person: int = 0) -> str:
    agreed = f"Number={number}|Person={person}|" if number else ""
    return f"Mood=Ind|{agreed}Tense={tense}|VerbForm=Fin"


def is_state(verb: TreeWord) -> bool:
    is_denied = any(word.lemma == "not" for word in verb.children)
    is_main = verb.deprel in ("root", "parataxis", "discourse")
    return is_main and (verb.lemma in STATES or (is_denied and verb.lemma in STATES_IF_DENIED))


def helpers(verb: TreeWord, sentence: Tree) -> list[TreeWord]:
    """The auxiliaries and the `to` that stand before a verb, or before the one it is joined to."""
    clause = verb.head if verb.deprel in HELPERS and verb.head else verb
    found = [
        word
        for word in sentence.words[: sentence.words.index(verb)]
        if word.head is clause and (word.deprel in HELPERS or word.lemma == "to")
    ]
    shared = not found and clause.deprel == "conj" and not own_subject(clause)
    if shared and clause.head and clause.head.xpos[:3] == verb.xpos[:3] and clause is verb:
        return helpers(clause.head, sentence)
    return [word for word in found if word.deprel in HELPERS | {"mark"}]


def first_conjunct(word: TreeWord) -> TreeWord:
    return first_conjunct(word.head) if word.deprel == "conj" and word.head else word


def own_subject(clause: TreeWord) -> TreeWord | None:
    found = [word for word in clause.children if word.deprel in SUBJECTS]
    # In "there are ducks" the verb agrees with the ducks.
    return min(found, key=lambda word: word.lemma == "there", default=None)


def subject(clause: TreeWord) -> TreeWord | None:
    doer = own_subject(clause)
    if not doer and clause.deprel == "conj" and clause.head:
        return subject(clause.head)
    relative = doer and doer.xpos in ("WDT", "WP") and clause.deprel == "acl:relcl"
    return clause.head if relative else doer


def agreement(verb: TreeWord, doer: TreeWord | None) -> tuple[str, int]:
    """The number and the person of a verb, which nothing shows if its subject was not said."""
    if verb.form.lower() in ("am", "'m"):
        return "Sing", 1
    if not doer:
        return ("Sing", 3) if verb.form.lower() == "was" else ("", 0)
    joined = any(word.deprel == "conj" for word in doer.children)
    if spelling(doer) in PERSONS:
        number, person = PERSONS[spelling(doer)]
        return "Plur" if joined else number, person
    if any(word.deprel == "conj" and spelling(word) in ("i", "me") for word in doer.children):
        return "Plur", 1
    plural = joined or doer.xpos in ("NNS", "NNPS") or spelling(doer) in PLURALS
    return "Plur" if plural or verb.form.lower() in ("are", "'re", "were") else "Sing", 3


def is_question(sentence: Tree) -> bool:
    return sentence.words[-1].form == "?"
