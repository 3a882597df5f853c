"""What talk and its transcripts have, and prose lacks: hesitations, restarts, lost accents."""

from random import Random

from tools.train.editing import new_word, token_of
from tools.train.restarts import Restarts
from tools.train.romance.scheme import FUNCTION_CLASSES
from tools.train.romance.spelling import unaccented
from tools.train.romance.words import Vocabulary
from tools.train.treebank import Tree

_FILLERS = {
    "french": {"euh": "INTJ"},
    "spanish": {"eh": "INTJ", "mm": "INTJ", "pues": "SCONJ", "bueno": "INTJ"},
    "italian": {
        **dict.fromkeys(("eh", "ehm", "mh", "eh", "vabbè"), "INTJ"),
        **dict.fromkeys(("cioè", "insomma", "tipo"), "ADV"),
    },
}
_JOINERS = {"french": "et mais", "spanish": "y pero", "italian": "e ma"}
# The French treebanks are of speech, and have hesitations and restarts of their own.
_HESITANT_SHARE = {"french": 0.02, "spanish": 0.08, "italian": 0.12}
_RESTART_SHARE = {"french": 0.02, "spanish": 0.05, "italian": 0.07}
_UNACCENTED_SHARE = 0.22


def as_really_said(
    trees: list[Tree], language: str, vocabulary: Vocabulary, random: Random
) -> list[Tree]:
    fillers, share = list(_FILLERS[language].items()), _RESTART_SHARE[language]
    edit = Tree([token_of(new_word(*fillers[0], "_", "discourse"))])
    restarts = Restarts(trees, random, _JOINERS[language], edit)
    for tree in trees:
        restarts.scatter(tree, share, share)
        if random.random() < _HESITANT_SHARE[language]:
            _hesitate(tree, *random.choice(fillers), random)
        if language == "spanish" and random.random() < _UNACCENTED_SHARE:
            _lose_accents(tree, vocabulary)
    return trees


def _hesitate(tree: Tree, filler: str, upos: str, random: Random) -> None:
    at = random.randrange(len(tree.tokens) - 1)
    word = tree.tokens[at].words[0]
    if word.deprel not in ("fixed", "flat", "flat:name", "punct"):
        leans = word.upos in FUNCTION_CLASSES | {"AUX"} and word.head and not word.children
        extra = new_word(filler, upos, "_", "discourse", word.head if leans else word)
        tree.tokens.insert(at, token_of(extra))


def _lose_accents(tree: Tree, vocabulary: Vocabulary) -> None:
    for token in (token for token in tree.tokens if len(token.words) == 1):
        if plain := unaccented(token.form, vocabulary):
            token.respell(plain)
