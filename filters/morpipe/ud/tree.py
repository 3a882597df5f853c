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
_PLAIN_RELATIONS = RELATIONS - {"root"}
_ON_THE_PATH = -1


def repaired_tree(ud: list[UdWord]) -> list[UdWord]:
    """The words, with one root and universal relations; the terminator hangs from the root.

    A second root, or a word whose head does not exist, is attached to the first root.
    Without any root, or with a circle of heads, there is nothing to go by: that is an error.
    """
    words = ud.copy() if _needs_no_repair(ud) else _repaired(ud)
    depths(words)
    return words


def has_sound_relation(word: UdWord) -> bool:
    """Whether `repaired_tree` would leave the relation of a word whose head is sound."""
    return word["deprel"] == (_relation(word["deprel"]) if word["head"] else "root")


def depths(ud: Sequence[UdWord]) -> list[int]:
    """How far each word is from the top, by id. Every head must be 0 or a word's id."""
    found = [1] + [0] * len(ud)
    for start, word in enumerate(ud, 1):
        head = word["head"]
        if above := found[head]:
            found[start] = above + 1
        elif above := found[ud[head - 1]["head"]]:  # the usual cases are made quick
            found[head], found[start] = above + 1, above + 2
        else:
            _climb(ud, start, found)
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


def _climb(ud: Sequence[UdWord], at: int, found: list[int]) -> None:
    """Find the depth of a word, and of all above it."""
    path = []
    while not found[at]:
        found[at] = _ON_THE_PATH
        path.append(at)
        at = ud[at - 1]["head"]
    if (depth := found[at]) == _ON_THE_PATH:
        raise MorpipeError(f"the heads lead in a circle through {ud[at - 1]['form']!r}")
    for at in reversed(path):
        found[at] = depth = depth + 1


def _needs_no_repair(ud: list[UdWord]) -> bool:
    """A quick test that nearly every parse passes. `_repaired` has the last word."""
    last = len(ud) - 1 if ud[-1].get("end") else len(ud)
    root = 0
    for word in ud:
        head, relation = word.get("head", -1), word.get("deprel", "")
        if 0 < head <= last and head != word["id"]:
            if relation not in _PLAIN_RELATIONS and _relation(relation) != relation:
                return False
        elif head or root or relation != "root":
            return False
        else:
            root = word["id"]
    if last < len(ud):
        return ud[-1]["head"] == root > 0 and ud[-1]["deprel"] == "punct"
    return root > 0


def _repaired(ud: list[UdWord]) -> list[UdWord]:
    root = _root(ud)
    words = []
    last = len(ud) - 1 if ud[-1].get("end") else len(ud)
    for word in ud:
        head = word.get("head", 0)
        if word["id"] == root:
            words.append(word | {"head": 0, "deprel": "root"})
        elif word["id"] > last:
            words.append(word | {"head": root, "deprel": "punct"})
        else:
            relation = _relation(word.get("deprel", ""))
            words.append(word | {"head": head if 0 < head <= last else root, "deprel": relation})
    return words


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
    return ":".join([kind, *(part for part in subtypes if re.fullmatch("[a-z]{1,30}", part))][:3])
