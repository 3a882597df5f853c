"""Features and lemmas that a word's clause settles, whatever a treebank or the grammar gave it."""

from morpipe.ud.word import format_feats, parse_feats, word_set
from tools.train.romance.words import Vocabulary
from tools.train.treebank import Tree, TreeWord

_SUBJECTS = ("nsubj", "nsubj:pass")
_REFLEXIVES = ("expl:pv", "expl")
_WITH_CI_OF_PLACE = word_set(
    "andare arrivare avere credere entrare essere pensare provare riuscire stare tornare volere"
)


def settle(tree: Tree, language: str, vocabulary: Vocabulary) -> None:
    settle_word = {"french": _french, "spanish": _spanish, "italian": _italian}[language]
    for word in tree.words:
        settle_word(word)
        if "VerbForm=Fin" in word.feats and language != "french":
            _agree(word, vocabulary)


def _change(word: TreeWord, **feats: str) -> None:
    changed = parse_feats(word.feats) | feats
    word.feats = format_feats({name: value for name, value in changed.items() if value})


def _agree(verb: TreeWord, vocabulary: Vocabulary) -> None:
    """*tenía* is a first person beside *yo* or a reflexive *me*, and otherwise a third."""
    own = {name: value for name, value in parse_feats(verb.feats).items() if name != "Person"}
    persons = {
        entry.feats.get("Person")
        for entry in vocabulary.readings(verb.form.lower(), verb.upos)
        if entry.lemma == verb.lemma and not entry.clashes(own)
    }
    if {"1", "3"} <= persons:
        shown = _shown_person(verb.head if verb.deprel.startswith(("aux", "cop")) else verb)
        _change(verb, Person=shown if shown in persons else "3")


def _shown_person(clause: TreeWord) -> str:
    if cue := clause.child(*_SUBJECTS) or clause.child(*_REFLEXIVES):
        return parse_feats(cue.feats).get("Person", "3")
    return _shown_person(clause.head) if clause.deprel == "conj" and clause.head else "3"


def _french(word: TreeWord) -> None:
    """*voilà* is a verb only where it presents something, and it is never an infinitive."""
    if word.lemma in ("voilà", "voici") and word.upos == "VERB":
        if word.child("obj", "ccomp"):
            word.feats = "Mood=Ind|Tense=Pres|VerbForm=Fin"
        else:
            word.upos, word.feats = "INTJ", "_"


def _spanish(word: TreeWord) -> None:
    """*me* is a dative where *le* would be, and where its verb has another object."""
    if word.upos != "PRON" or word.form not in ("me", "te", "nos", "os", "se") or not word.head:
        return
    if word.deprel == "obl:arg":
        _change(word, Case="Dat", Reflex="")
    elif word.deprel == "expl:pv" and word.form != "se" and word.head.child("obj"):
        _change(word, Case="Dat")


def _italian(word: TreeWord) -> None:
    """The *ci* of *c'è* is no first person, and *stato* belongs to *essere*."""
    if word.lemma == "stare" and "VerbForm=Part" in word.feats:
        word.lemma = "essere"
    if word.upos == "PRON" and word.lemma == "ci" and (verb := word.head):
        helpers = (child for child in verb.children if child.upos == "AUX")
        is_ours = any("Number=Plur|Person=1" in each.feats for each in (verb, *helpers))
        is_place = word.deprel in ("obl", "advmod") or (word.deprel == "expl" and not is_ours)
        if is_place or verb.lemma in _WITH_CI_OF_PLACE:
            _change(word, Number="", Person="3")
