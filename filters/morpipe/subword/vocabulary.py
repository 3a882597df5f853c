"""Read the vocabulary to which a tokenizer's pieces are held."""

import re
from os import PathLike, fspath

from morpipe.stream.errors import MorpipeError
from morpipe.stream.reading import read_lines

_ENTRY = re.compile(r"(.[^ \t]*)(?:[ \t]+(\d{1,18}))?[ \t]*", re.DOTALL)


def read_vocabulary(path: str | PathLike[str], threshold: int = 0) -> frozenset[str]:
    """Give the tokens whose frequency reaches the threshold. A token alone has frequency 1."""
    tokens = set()
    for place, line in read_lines([path]):
        if not line.strip(" \t"):
            continue
        if not (entry := _ENTRY.fullmatch(line.lstrip(" "))):
            remedy = "a line of a vocabulary holds a token, and may add its frequency"
            raise MorpipeError(f"cannot read {line[:40]!r}", remedy, place=place)
        if int(entry[2] or 1) >= threshold:
            tokens.add(entry[1])
    if not tokens:
        problem = f"no token has a frequency of {max(threshold, 1)} or more"
        raise MorpipeError(problem, place=fspath(path))
    return frozenset(tokens)
