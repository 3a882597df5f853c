"""Words that a speaker took back, which the parser calls a `reparandum`."""

from collections.abc import Collection, Iterator

from morpipe.cutting.parse import Parse, key, relation
from morpipe.languages.parts.doubling import doubling_of


def find_mazes(parse: Parse, breaks: Collection[int], lang: str) -> Iterator[range]:
    """Ranges of the record's `words`. `breaks` are those after a word that was broken off."""
    meant = doubling_of(lang).meant or frozenset()
    for top in parse.words:
        if relation(top) == "reparandum":
            words = [word for word in parse.subtree(top) if word.get("upos") != "PUNCT"]
            if words and words[-1]["id"] < top["head"] and not meant.issuperset(map(key, words)):
                yield range(words[0]["word"], words[-1]["word"] + 1)
