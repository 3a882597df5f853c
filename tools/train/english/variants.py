"""Trees that transcripts have and the treebanks lack, made from those that they have.

Each function changes a tree in place, and says whether it could.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from morpipe.languages.english.tagging.inflection import BARE
from tools.train.editing import before, insert, join, new_word, place, prepend, remove, reword
from tools.train.english.features import HELPERS
from tools.train.english.vocabulary import NurseryWords, verb_forms
from tools.train.treebank import Tree, TreeWord

LONGEST = 14  # words
CLITICS = {"has": "'s", "is": "'s", "does": "'s", "had": "'d", "would": "'d", "did": "'d"}
QUESTION_WORDS = {"how", "what", "when", "where", "who", "why"}
SUBJECTS = {"i", "you", "he", "she", "it", "we", "they"}


class Variants:
    def __init__(self, words: NurseryWords, participles: dict[str, str], random: Random) -> None:
        self.words, self.participles, self.random = words, participles, random

    def of(self, trees: list[Tree], change: Callable[[Tree], bool], most: int) -> Iterator[Tree]:
        """Up to `most` changed copies of short trees."""
        short = [tree for tree in trees if 2 < len(tree.words) <= LONGEST]
        self.random.shuffle(short)
        return islice(filter(change, map(Tree.copy, short)), most)

    def contracted(self, tree: Tree) -> bool:
        """*she has gone* and *where did he go*, with *'s* and *'d*."""
        return any(contract(tree, word) for word in tree.words if word.form != "is")

    def contracted_on_a_noun(self, tree: Tree) -> bool:
        """*it is boiling* as *the kettle's boiling*."""
        verb, subject = clause(tree)
        helper = next((w for w in verb.children if w.deprel in HELPERS), None)
        if not subject or not helper or helper.lemma != "be" or "Tense=Pres" not in helper.feats:
            return False
        if before(tree, helper) is not subject or not is_pronoun(subject):
            return False
        reword(tree, helper, "is", "VBZ")
        self.rename(tree, subject, pronouns=0)
        return contract(tree, helper)

    def perfect(self, tree: Tree) -> bool:
        """*you ate it* as *he's eaten it* or *you'd eaten it*; *I have it* as *she's got it*."""
        verb, subject = clause(tree)
        if not is_simple(tree, verb, subject):
            return False
        owns = verb.lemma == "have" and any(child.deprel == "obj" for child in verb.children)
        regular = verb.form if verb.form.endswith("ed") else None
        participle = "got" if owns else self.participles.get(verb.lemma, regular)
        if not participle or (verb.xpos != "VBD" and not owns) or verb.lemma == "be":
            return False
        verb.lemma = "get" if owns else verb.lemma
        reword(tree, verb, participle, "VBN")
        is_past = not owns and self.random.random() < 0.3
        if not is_past:
            self.rename(tree, subject, pronouns=0.6)
        form, xpos = ("had", "VBD") if is_past else ("has", "VBZ")
        helper = insert(tree, subject, TreeWord(form, "have", "AUX", xpos, "_", "aux"), verb)
        return contract(tree, helper)

    def been(self, tree: Tree) -> bool:
        """*I am eating* as *he's been eating*."""
        verb, subject = clause(tree)
        helpers = [word for word in verb.children if word.deprel in HELPERS]
        if [word.lemma for word in helpers] != ["be"] or not subject or not is_pronoun(subject):
            return False
        if before(tree, helpers[0]) is not subject or verb.lemma == "go" or is_negated(verb):
            return False
        reword(tree, helpers[0], "been", "VBN")
        is_past = self.random.random() < 0.25
        if not is_past and subject.lemma != "it":
            self.rename(tree, subject, pronouns=0.6)
        form, xpos = ("had", "VBD") if is_past else ("has", "VBZ")
        helper = insert(tree, subject, TreeWord(form, "have", "AUX", xpos, "_", "aux"), verb)
        return contract(tree, helper)

    def better(self, tree: Tree) -> bool:
        """*you can go* as *you'd better go*."""
        verb, subject = clause(tree)
        modal = next((word for word in verb.children if word.xpos == "MD"), None)
        if not modal or not subject or before(tree, modal) is not subject or is_negated(verb):
            return False
        modal.lemma = "have"
        reword(tree, modal, "had", "VBD")
        insert(tree, modal, TreeWord("better", "well", "ADV", "RBR", "Degree=Cmp", "advmod"), verb)
        return contract(tree, modal)

    def asked(self, tree: Tree) -> bool:
        """*what do you want* as *what's he want* or *what'd you want*."""
        verb, subject = clause(tree)
        helper = next((w for w in verb.children if (w.lemma, w.deprel) == ("do", "aux")), None)
        if not helper or not subject or is_negated(verb) or verb.lemma == "like":
            return False
        is_past = self.random.random() < 0.4
        reword(tree, helper, *(("did", "VBD") if is_past else ("does", "VBZ")))
        if not is_past and is_pronoun(subject):
            self.rename(tree, subject, pronouns=0.6)
        return contract(tree, helper)

    def owned(self, tree: Tree) -> bool:
        """*it is mine* and *it is my hat* as *it is Sarah's*."""
        noun, _ = clause(tree)
        relations = {child.deprel: child for child in noun.children}
        owner = relations.get("nmod:poss")
        if "cop" not in relations or not (owner or noun.form in ("mine", "yours")):
            return False
        for child in list(noun.children):
            if child.deprel in ("nmod:poss", "amod", "compound", "nummod"):
                remove(tree, child)
        self.rename(tree, noun, pronouns=0)
        clitic = insert(tree, noun, TreeWord("'s", "'s", "PART", "POS", "_", "case"), noun)
        join(tree, clitic)
        return True

    def telegraphic(self, tree: Tree) -> bool:
        """*he is eating the cake* as *baby eating cake*: without endings and small words."""
        if any(
            word.xpos == "VBN" or word.form.lower() in ("gon", "wan", "haf") for word in tree.words
        ):
            return False
        said = [word.form for word in tree.words]
        keep = self.random.choice((0, 0, 0.3, 0.6))
        for word in tree.words:
            if self.random.random() >= keep:
                simplify(tree, word)
        if said == [word.form for word in tree.words] or len(tree.words) < 3:
            return False
        verb, subject = clause(tree)
        unhelped = not any(child.deprel in HELPERS for child in verb.children)
        if subject and is_pronoun(subject) and unhelped and self.random.random() < 0.7:
            self.rename(tree, subject, pronouns=0.2, article=0.15)
        return True

    def rename(self, tree: Tree, word: TreeWord, *, pronouns: float, article: float = 0.8) -> None:
        """Make a word some third person: a pronoun, a name, or a noun."""
        chance, choice = self.random.random, self.random.choice
        if chance() < pronouns:
            form, word.upos, xpos = choice(("he", "she", "it")), "PRON", "PRP"
        elif chance() < 0.4:
            form, word.upos, xpos = choice(self.words.names), "PROPN", "NNP"
        else:
            nouns = self.words.beings if chance() < 0.8 else self.words.things
            form, word.upos, xpos = choice(nouns), "NOUN", "NN"
        word.lemma = form
        reword(tree, word, form, xpos)
        if word.upos == "NOUN" and chance() < article:
            prepend(tree, word, new_word("the", "DET", "DT", "det", word))


def participles(trees: list[Tree]) -> dict[str, str]:
    """The commonest past participle of each verb."""
    said = Counter((w.lemma, w.form.lower()) for t in trees for w in t.words if w.xpos == "VBN")
    return dict(pair for pair, _ in reversed(said.most_common()))


def clause(tree: Tree) -> tuple[TreeWord, TreeWord | None]:
    """The root and its subject."""
    root = tree.root
    return root, root.child("nsubj", "nsubj:pass")


def is_pronoun(word: TreeWord) -> bool:
    return word.form.lower() in SUBJECTS and not word.children


def is_negated(verb: TreeWord) -> bool:
    return any(child.lemma == "not" for child in verb.children)


def is_simple(tree: Tree, verb: TreeWord, subject: TreeWord | None) -> bool:
    """Whether a clause is a pronoun and then one verb."""
    if verb.upos != "VERB" or not subject or not is_pronoun(subject):
        return False
    others = any(child.deprel in HELPERS | {"conj"} for child in verb.children)
    return not others and tree.words.index(subject) < tree.words.index(verb)


def contract(tree: Tree, word: TreeWord) -> bool:
    host, at = before(tree, word), place(tree, word)
    if word.form not in CLITICS or word.deprel not in HELPERS or not host:
        return False
    is_subject = host.deprel.startswith(("nsubj", "expl")) and word.lemma != "do"
    alone = len(tree.tokens[at].words) == len(tree.tokens[at - 1].words) == 1
    if not alone or host.form.endswith("s") or not host.form.isalpha():
        return False
    if not is_subject and host.form.lower() not in QUESTION_WORDS:
        return False
    word.form = CLITICS[word.form]
    join(tree, word)
    return True


def simplify(tree: Tree, word: TreeWord) -> None:
    """Drop a word or its ending, if small children do."""
    token = tree.tokens[place(tree, word)]
    is_small = word.lemma in ("a", "the", "to", "'s") and word.deprel in ("det", "mark", "case")
    is_helper = word.deprel in HELPERS and word.lemma in ("be", "do", "will")
    is_free = len(token.words) == 1 or (word is token.words[-1] and word.form.startswith("'"))
    is_inflected = word.upos == "VERB" and word.xpos in ("VBZ", "VBD") and word.lemma != "be"
    if is_free and (is_small or is_helper) and not word.children:
        remove(tree, word)
    elif is_free and is_inflected and word.form != word.lemma and BARE in verb_forms(word.lemma):
        reword(tree, word, word.lemma, "VBP")
