"""The text of %mor and %gra, as both a transcript's editor and `mor2ud` must read it."""

import re
from functools import lru_cache
from operator import itemgetter

from morpipe.stream.errors import MorpipeError

CLITIC_JOIN = re.compile(r"~|\$(?=[^|$~]+\|)")  # a lemma may hold a $ of its own

_FIELD = re.compile("[^ \t\r\n]+")
_RELATION = re.compile(r"([0-9]{1,9})\|([0-9]{1,9})\|([^|]+)")


def fields_of(tier: str) -> list[str]:
    """The items or relations. Other spaces than U+0020 part nothing in CHAT."""
    return _FIELD.findall(tier)


def read_arcs(gra: str, *, any_root_head: bool = False) -> list[tuple[int, str]]:
    """The head and label of each relation of a %gra that is one tree. The root's head is 0.

    Tiers of 2024 point their ROOT at the last word, which needs `any_root_head`.
    """
    relations = fields_of(gra)
    arcs, heads = [], [0]
    for index, relation in enumerate(relations, 1):
        own, head, label = (_known_relation if len(relation) < 50 else _read_relation)(relation)
        if own != index:
            raise MorpipeError(f"%gra has {relation} where index {index} is due")
        if label[-4:] == "ROOT":
            if not (any_root_head or head in (0, index)):
                raise MorpipeError(f"%gra has {relation}, but the head of a ROOT is 0")
            head = 0
        elif not 0 < head <= len(relations):
            raise MorpipeError(f"%gra has {relation}, whose head is no chunk")
        arcs.append((head, label))
        heads.append(head)
    if heads.count(0) != 2 or not heads[-1]:
        raise MorpipeError("%gra must have one ROOT, on a word")
    for _ in range(len(heads).bit_length()):  # each round looks twice as far up
        heads = itemgetter(*heads)(heads)
    if stuck := max(heads):
        raise MorpipeError(f"the heads of %gra lead in a circle through {relations[stuck - 1]}")
    return arcs


def _read_relation(relation: str) -> tuple[int, int, str]:
    if not (match := _RELATION.fullmatch(relation)):
        raise MorpipeError(f"%gra has {relation!r}, which is not index|head|LABEL")
    return int(match[1]), int(match[2]), match[3]


_known_relation = lru_cache(maxsize=1 << 13)(_read_relation)
