"""Whether a %mor and a %gra are in step with their main tier."""

import re

from morpipe.chat.lexer import TERMINATOR
from morpipe.chat.scanner import MainTier
from morpipe.stream.messages import counted

CLITIC_JOIN = re.compile(r"~|\$(?=[^|$~]+\|)")  # a lemma may hold a $ of its own

_MOR = re.compile(rf"((?:[^\x00-\x20|]+\|[^\x00-\x20]+ +)*)({TERMINATOR})")
_GRA = re.compile(r"(?:\d+\|\d+\|[^\x00-\x20|]+(?: +|\Z))+")


def items_of(mor: str) -> list[str]:
    """The items, and last the terminator."""
    return [item for item in mor.split(" ") if item]


def misfit(main: MainTier, mor: str, gra: str | None) -> str:
    """Why these tiers do not align, or nothing if they do. A %mor may stand alone."""
    if not (match := _MOR.fullmatch(mor)):
        return "%mor is not one line of POS|lemma items and a terminator"
    items = len(items_of(mor)) - 1
    if items != len(main.words):
        return f"%mor has {counted(items, 'item')} for {counted(len(main.words), 'word')}"
    if main.end and match[2] != main.end:
        return f"%mor ends in {match[2]} and the main tier in {main.end}"
    if gra is None:
        return ""
    if not _GRA.fullmatch(gra):
        return "%gra is not one line of index|head|LABEL relations"
    chunks, relations = items + len(CLITIC_JOIN.findall(mor)), gra.count("|") // 2
    if relations != chunks + 1:
        return f"%gra has {counted(relations, 'relation')} for {chunks + 1} in %mor"
    return ""
