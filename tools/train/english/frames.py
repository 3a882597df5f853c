"""Utterances of the two-word stage, in which only their meaning tells a verb from a noun."""

from collections.abc import Iterator
from random import Random

from tools.train.editing import join, new_word, token_of
from tools.train.english.vocabulary import NurseryWords, ing_form, is_belonging
from tools.train.treebank import Tree, TreeWord

MODIFIERS = [
    ("more", "ADJ", "JJR", "amod"),
    ("big", "ADJ", "JJ", "amod"),
    ("little", "ADJ", "JJ", "amod"),
    ("nice", "ADJ", "JJ", "amod"),
    ("my", "PRON", "PRP$", "nmod:poss"),
    ("your", "PRON", "PRP$", "nmod:poss"),
    ("a", "DET", "DT", "det"),
    ("the", "DET", "DT", "det"),
    ("another", "DET", "DT", "det"),
    ("some", "DET", "DT", "det"),
]


def two_word_trees(words: NurseryWords, random: Random, count: int) -> Iterator[Tree]:
    """*baby sleeping*, *Sarah eat cake*; but *baby shoe*, *baby's shoe*, *more pudding*."""
    for _ in range(count):
        frame = random.choices((_action, _deed, _belonging, _owned, _modified), (9, 3, 5, 2, 3))[0]
        said = frame(words, random)
        end = random.choice("....?!")
        root = next(word for word in said if word.deprel == "root")
        said.append(new_word(end, "PUNCT", ".", "punct", root))
        tree = Tree([token_of(word) for word in said])
        for clitic in (word for word in said if word.form == "'s"):
            join(tree, clitic)
        yield tree


def _verb(lemma: str, random: Random) -> TreeWord:
    verb = new_word(lemma, "VERB", "VBP", "root")
    if random.random() < 0.5 or is_belonging(lemma):
        verb.form, verb.xpos = ing_form(lemma), "VBG"
    return verb


def _being(words: NurseryWords, random: Random, deprel: str, head: TreeWord) -> list[TreeWord]:
    if random.random() < 0.3:
        deprel = "nmod:poss" if deprel == "compound" else deprel
        return [new_word(random.choice(words.names), "PROPN", "NNP", deprel, head)]
    noun = new_word(random.choice(words.beings), "NOUN", "NN", deprel, head)
    owner = head if deprel == "compound" else noun
    return [new_word("the", "DET", "DT", "det", owner), noun] if random.random() < 0.3 else [noun]


def _action(words: NurseryWords, random: Random) -> list[TreeWord]:
    verb = _verb(random.choice(words.actions), random)
    return [*_being(words, random, "nsubj", verb), verb]


def _deed(words: NurseryWords, random: Random) -> list[TreeWord]:
    lemma, noun = random.choice(words.deeds)
    verb = _verb(lemma, random)
    return [*_being(words, random, "nsubj", verb), verb, new_word(noun, "NOUN", "NN", "obj", verb)]


def _belonging(words: NurseryWords, random: Random) -> list[TreeWord]:
    thing = new_word(random.choice(words.things), "NOUN", "NN", "root")
    return [*_being(words, random, "compound", thing), thing]


def _owned(words: NurseryWords, random: Random) -> list[TreeWord]:
    thing = new_word(random.choice(words.things), "NOUN", "NN", "root")
    owner = _being(words, random, "nmod:poss", thing)
    return [*owner, new_word("'s", "PART", "POS", "case", owner[-1]), thing]


def _modified(words: NurseryWords, random: Random) -> list[TreeWord]:
    noun = new_word(random.choice(words.nouns), "NOUN", "NN", "root")
    return [new_word(*random.choice(MODIFIERS), noun), noun]
