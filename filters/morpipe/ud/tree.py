"""Dependency trees: checking one, mending a parser's slips, and replacing some of its words.

No function here changes the words that it is given.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

RELATIONS = word_set(
    """nsubj obj iobj csubj ccomp xcomp obl vocative expl dislocated advcl advmod discourse aux
    cop mark nmod appos nummod acl amod det clf case conj cc fixed flat compound list parataxis
    orphan goeswith reparandum punct root dep"""
)
_ON_THE_PATH = -1


def repaired_tree(ud: list[UdWord]) -> list[UdWord]:
    """The words, with one root and universal relations; the terminator hangs from the root.

    A second root, or a word whose head does not exist, is attached to the first root.
    Without any root, or with a circle of heads, there is nothing to go by: that is an error.
    """
    root = _root(ud)
    last = len(ud) - 1 if ud[-1].get("end") else len(ud)
    words = []
    for word in ud:
        head, relation = word.get("head", 0), word.get("deprel", "")
        if word["id"] == root:
            arc = 0, "root"
        elif word["id"] > last:
            arc = root, "punct"
        else:
            arc = head if 0 < head <= last else root, _relation(relation)
        sound = arc == (head, relation) and "head" in word
        words.append(word if sound else word | {"head": arc[0], "deprel": arc[1]})
    depths(words)
    return words


def depths(ud: Sequence[UdWord]) -> list[int]:
    """How far each word is from the top, by id. Every head must be 0 or a word's id."""
    found = [1] + [0] * len(ud)
    for start, word in enumerate(ud, 1):
        if (above := found[word["head"]]) > 0:  # the usual case, made quick
            found[start] = above + 1
            continue
        path, at = [], start
        while not found[at]:
            found[at] = _ON_THE_PATH
            path.append(at)
            at = ud[at - 1]["head"]
        if (depth := found[at]) == _ON_THE_PATH:
            raise MorpipeError(f"the heads lead in a circle through {ud[at - 1]['form']!r}")
        for at in reversed(path):
            found[at] = depth = depth + 1
    return found


def top_of(words: Iterable[UdWord], depth: Sequence[int]) -> UdWord:
    """The word nearest the root. Merging the others into any other one could close a circle."""
    return min(words, key=lambda word: depth[word["id"]])


def renumbered(
    words: Iterable[UdWord], merged: dict[int, int]
) -> tuple[list[UdWord], dict[int, int]]:
    """Number words from 1 again, and say which new id each old one has.

    `merged` leads from the id of each word that is gone to that of the word that took it in.
    A word that is new has the id 0.
    """
    words = list(words)
    ids = {word["id"]: number for number, word in enumerate(words, 1) if word["id"]}
    ids |= {gone: ids[kept] for gone, kept in merged.items()}
    result = []
    for number, word in enumerate(words, 1):
        result.append(word | {"id": number})
        if word.get("head"):
            result[-1]["head"] = ids[word["head"]]
    return result, ids


def _root(ud: list[UdWord]) -> int:
    unlabelled = 0
    for word in ud:
        head = word.get("head")
        if (head == 0 or head == word["id"]) and not word.get("end"):
            if word.get("deprel", "").lower() == "root":
                return word["id"]
            if head == 0:
                unlabelled = unlabelled or word["id"]
    if unlabelled:
        return unlabelled
    if ud[-1].get("end") and ud[-1].get("head") == 0:  # its first dependent takes over
        for word in ud:
            if word.get("head") == len(ud):
                return word["id"]
    raise MorpipeError("no word is the root", "the tagger must give heads, one of them 0")


@lru_cache(maxsize=512)
def _relation(label: str) -> str:
    """A universal relation other than `root`, with any subtypes that can be spelled."""
    kind, *subtypes = re.split("[:-]", label.lower())
    kind = "iobj" if kind == "iob" else kind  # a slip of Stanza's Italian parser
    if kind == "root" or kind not in RELATIONS:
        return "dep"
    return ":".join([kind, *(part for part in subtypes if re.fullmatch("[a-z]+", part))])
