"""Sharing an utterance's time, and its tiers that go word by word, among its units."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from morpipe.chat.chat_word import clean
from morpipe.chat.main_tier_tokens import TOKEN
from morpipe.stream.tier_syntax import CLITIC_JOIN, fields_of, read_arcs

BULLET = re.compile(r"\s*\x15(\d{1,15})_(\d{1,15})\x15")

Span = tuple[int, int]


def shared_time(time: Span, sizes: Sequence[int]) -> list[Span]:
    """Each unit gets time for its number of words."""
    (start, end), total = time, sum(sizes)
    return list(pairwise(start + (end - start) * done // total for done in [0, *accumulate(sizes)]))


def shared_mor(mor: str, units: Sequence[Sequence[int]], stops: Sequence[str]) -> Iterator[str]:
    """The items of each unit's words, and its terminator."""
    items = fields_of(mor)
    for words, stop in zip(units, [*stops, items[-1]], strict=True):
        yield " ".join([*(items[word] for word in words), stop])


def shared_gra(mor: str, gra: str, units: Sequence[Sequence[int]]) -> Iterator[str]:
    """Each unit's part of the tree. The first word that hung from another unit is its root."""
    arcs = read_arcs(gra, any_root_head=True)
    firsts = [1, *(1 + n for n in accumulate(len(CLITIC_JOIN.split(it)) for it in fields_of(mor)))]
    for words in units:
        chunks = [chunk for word in words for chunk in range(firsts[word], firsts[word + 1])]
        numbers = {chunk: number for number, chunk in enumerate(chunks, 1)}
        loose = [chunk for chunk in chunks if arcs[chunk - 1][0] not in numbers]
        root = min(loose, key=lambda chunk: _depth(chunk, arcs))
        relations = []
        for chunk, number in numbers.items():
            head, label = arcs[chunk - 1]
            arc = "0|ROOT" if chunk == root else f"{numbers.get(head, numbers[root])}|{label}"
            relations.append(f"{number}|{arc}")
        yield " ".join([*relations, f"{len(chunks) + 1}|{numbers[root]}|PUNCT"])


def _depth(chunk: int, arcs: Sequence[tuple[int, str]]) -> int:
    depth = 0
    while chunk := arcs[chunk - 1][0]:
        depth += 1
    return depth


def shared_wor(wor: str, mains: Sequence[str], stops: Sequence[str]) -> list[str] | None:
    """%wor has the words as they were said, each with its time. None if it has other words."""
    timed = _spoken(wor)
    said = [(word, unit) for unit, main in enumerate(mains) for word, _ in _spoken(main)]
    matcher = SequenceMatcher(None, [it[0] for it in said], [it[0] for it in timed], autojunk=False)
    starts: dict[int, int] = {}
    for at, there, size in matcher.get_matching_blocks():
        for step in range(size):
            starts.setdefault(said[at + step][1], timed[there + step][1])
    if len(starts) < len(mains):
        return None
    bounds = pairwise([0, *list(starts.values())[1:], len(wor)])
    ends = [*stops, ""]
    return [
        f"{wor[a:b].strip(' ,')} {end}".strip() for (a, b), end in zip(bounds, ends, strict=True)
    ]


def time_of(text: str) -> Span | None:
    """From the first bullet to the last."""
    bullets = BULLET.findall(text)
    return (int(bullets[0][0]), int(bullets[-1][1])) if bullets else None


def _spoken(tier: str) -> list[tuple[str, int]]:
    """Each word, filler and fragment, with its place."""
    return [
        (clean(token[0]).lstrip("&-").casefold(), token.start())
        for token in TOKEN.finditer(tier)
        if token.lastgroup in ("bare", "word", "uncounted")
    ]
