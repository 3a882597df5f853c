"""WordNet 3.0 and the SCOWL word lists, as Debian's `wordnet-base` and `scowl` install them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

WORDNET = Path("/usr/share/wordnet")
SCOWL = Path("/usr/share/dict/scowl")
LARGEST_LIST = 70  # the lists above it are of crossword words
FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_SENSE_TYPES = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}


class Synset(NamedTuple):
    words: list[str]
    topic: int  # the lexicographer's file: 5 is animals
    frames: set[int]  # of a verb: 2 is "Somebody ----s"
    examples: list[str]


@cache
def synsets(upos: str) -> dict[str, Synset]:
    """By their offsets."""
    found = {}
    for line in _lines(f"data.{FILES[upos]}"):
        fields, _, gloss = line.partition(" | ")
        offset, topic, _, count, *rest = fields.split()
        words = [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]
        frames = set(map(int, re.findall(r"\+ (\d\d) 00\b", fields)))
        found[offset] = Synset(words, int(topic), frames, re.findall(r'"([^"]+)"', gloss))
    return found


@cache
def senses(upos: str) -> dict[str, list[Synset]]:
    """Each word's synsets, the commonest first."""
    rows = map(str.split, _lines(f"index.{FILES[upos]}"))
    return {row[0]: [synsets(upos)[at] for at in row[-int(row[2]) :]] for row in rows}


@cache
def irregular_forms(upos: str) -> dict[str, list[str]]:
    """Of each lemma, the forms that are not made by just adding an ending."""
    forms = defaultdict(list)
    for form, *lemmas in map(str.split, _lines(f"{FILES[upos]}.exc")):
        for lemma in lemmas:
            forms[lemma].append(form)
    return dict(forms)


@cache
def uses() -> Counter[tuple[str, str]]:
    """How often each lemma and UPOS occurs in WordNet's tagged texts."""
    counts: Counter[tuple[str, str]] = Counter()
    for key, _, count in map(str.split, _lines("cntlist.rev")):
        lemma, _, sense = key.partition("%")
        counts[lemma, _SENSE_TYPES[sense[0]]] += int(count)
    return counts


@cache
def rarities(kind: str = "words") -> dict[str, int]:
    """The smallest SCOWL list, from 10 to 70, that has each word in some variety's spelling."""
    found: dict[str, int] = {}
    for path in sorted(SCOWL.glob(f"*-{kind}.*"), key=lambda path: (path.suffix, path.name)):
        if (size := int(path.suffix[1:])) <= LARGEST_LIST:
            size += 10 * ("variant" in path.name)
            for word in path.read_text(encoding="utf-8").split():
                if "'" not in word:
                    found[word] = min(size, found.get(word, size))
    return found


def _lines(name: str) -> Iterator[str]:
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))  # not the licence
