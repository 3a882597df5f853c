"""`--tag-switches`: words in another language, analysed by that language's model."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from morpipe.stream.misc_flags import SWITCHED
from morpipe.stream.records import UdWord
from morpipe.ud.tree import depths, renumbered, repaired_tree, top_of


class SwitchedRun(NamedTuple):
    """Neighbouring words in one other language."""

    lang: str
    start: int
    stop: int


def runs_of(switches: dict[int, str]) -> Iterator[SwitchedRun]:
    """The runs of an utterance, from the language of each word that switches."""
    ordered = enumerate(sorted(switches))
    for (_, lang), run in groupby(ordered, lambda pair: (pair[1] - pair[0], switches[pair[1]])):
        indexes = [index for _, index in run]
        yield SwitchedRun(lang, indexes[0], indexes[-1] + 1)


def graft(host: list[UdWord], run: SwitchedRun, scion: list[UdWord]) -> list[UdWord]:
    """Replace the run's words by their own analysis, which hangs where the run hung."""
    host, scion = repaired_tree(host), repaired_tree(scion)[:-1]
    old = [word for word in host if run.start <= word.get("word", -1) < run.stop]
    top, depth = top_of(old, depths(host)), depths(scion)
    new = []
    for word in scion:  # with ids beyond the host's, until all are numbered again
        moved = word | {"id": word["id"] + len(host), "word": word["word"] + run.start}
        if word["head"]:
            moved["head"] += len(host)
        else:
            moved |= {"head": top["head"], "deprel": top["deprel"]}
        SWITCHED.put(moved, True)
        new.append(moved)
    # What hung from a word still does; what hung from the whole run hangs from its new top.
    tops = {word["word"] + run.start: word["id"] for word in _deepest_first(scion, depth)}
    heirs = {word["id"]: tops[word["word"]] + len(host) for word in old}
    heirs[top["id"]] = top_of(scion, depth)["id"] + len(host)
    return renumbered([*host[: old[0]["id"] - 1], *new, *host[old[-1]["id"] :]], heirs)[0]


def _deepest_first(ud: list[UdWord], depth: list[int]) -> list[UdWord]:
    return sorted(ud, key=lambda word: -depth[word["id"]])
