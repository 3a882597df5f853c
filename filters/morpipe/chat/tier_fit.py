"""Whether a %mor and a %gra are in step with their main tier."""

import re
from functools import lru_cache

from morpipe.chat.main_tier_tokens import TERMINATOR
from morpipe.chat.scanner import MainTier
from morpipe.stream.messages import counted
from morpipe.stream.tier_syntax import CLITIC_JOIN, fields_of, read_arcs

_MOR = re.compile(rf"(?:[^\x00-\x20|]++\|[^\x00-\x20]++ ++)*+({TERMINATOR})")
_GRA = re.compile(r"(?:[0-9]++\|[0-9]++\|[^\x00-\x20|]++ *+)++")
_LONGEST_CACHED = 300


def misfit(main: MainTier, mor: str, gra: str | None) -> str:
    """Why these tiers do not align, or nothing if they do. A %mor may stand alone."""
    if not (match := _MOR.fullmatch(mor)):
        return "%mor is not one line of POS|lemma items and a terminator"
    items = len(fields_of(mor)) - 1 if "  " in mor else mor.count(" ")
    if items != len(main.words):
        return f"%mor has {counted(items, 'item')} for {counted(len(main.words), 'word')}"
    if main.end and match[1] != main.end:
        return f"%mor ends in {match[1]} and the main tier in {main.end}"
    if gra is None:
        return ""
    if not _GRA.fullmatch(gra):
        return "%gra is not one line of index|head|LABEL relations"
    joins = len(CLITIC_JOIN.findall(mor)) if "$" in mor else mor.count("~")
    if (relations := gra.count("|") // 2) != items + joins + 1:
        return f"%gra has {counted(relations, 'relation')} for {items + joins + 1} in %mor"
    return ""


def check_tree(gra: str) -> None:
    """Raise unless a %gra is one tree. Short utterances have few trees between them."""
    (_known_tree if len(gra) <= _LONGEST_CACHED else read_arcs)(gra)


@lru_cache(maxsize=1 << 13)
def _known_tree(gra: str) -> None:
    read_arcs(gra)
