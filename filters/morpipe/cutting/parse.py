"""An utterance's tree, as the finders of clauses and mazes ask about it."""

from morpipe.languages.parts.clauses import Clauses
from morpipe.stream.records import UdWord

_SUBJECTS = ("nsubj", "csubj", "expl")


class Parse:
    def __init__(self, ud: list[UdWord]) -> None:
        self.words = [word for word in ud if not word.get("end")]
        self._children: list[list[UdWord]] = [[] for _ in range(len(ud) + 1)]
        for word in self.words:
            self._children[word["head"]].append(word)

    def head(self, word: UdWord) -> UdWord | None:
        return self.words[word["head"] - 1] if word["head"] else None

    def children(self, word: UdWord, *relations: str) -> list[UdWord]:
        found = self._children[word["id"]]
        return [child for child in found if relation(child) in relations] if relations else found

    def subjects(self, word: UdWord) -> list[UdWord]:
        return self.children(word, *_SUBJECTS)

    def subtree(self, word: UdWord) -> list[UdWord]:
        """In the order of speech."""
        found = [word]
        for each in found:
            found += self.children(each)
        return sorted(found, key=lambda each: each["id"])


def relation(word: UdWord) -> str:
    return word["deprel"].partition(":")[0]


def key(word: UdWord) -> str:
    return word["form"].casefold()


def has_feature(word: UdWord, feature: str) -> bool:
    return feature in word.get("feats", "").split("|")


def can_end_clause(word: UdWord, clauses: Clauses) -> bool:
    """As *home*, *it* and *n't* can, and as *the*, *was*, *went* and *then* seldom do."""
    is_content = word.get("upos") in ("NOUN", "PROPN", "ADJ", "ADV", "NUM")
    is_object = has_feature(word, "Case=Acc")
    is_negation = word.get("upos") == "PART" and word.get("lemma") in clauses.negations
    return (is_content or is_object or is_negation) and key(word) not in clauses.links
