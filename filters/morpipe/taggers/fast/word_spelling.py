"""What the network is told about the spelling of a word."""

import re
from collections.abc import Mapping
from itertools import groupby
from unicodedata import normalize

from morpipe.stream.terminators import PLAIN_TERMINATORS, terminator_of

FEATURES_PER_WORD = 8
_LONGEST_PIECE = 20
_LONGEST_SPELT = 60  # the rest of a longer word tells nothing more
_PLAIN = str.maketrans("’ʼ", "''")
_RUNS = r"\p{Han}|(?:(?!\p{Han})[\p{L}\p{M}\p{N}])+|[^\s_+]"
_LATIN_RUNS = re.compile(r"[^\W_]+|[^ _+]")


def plain(form: str) -> str:
    """One spelling for curly and straight apostrophes, and for the stops of all scripts."""
    if form.isascii():
        return form
    stop = terminator_of(form)
    return stop if stop in PLAIN_TERMINATORS else normalize("NFKC", form).translate(_PLAIN)


def fold(form: str) -> str:
    return plain(form).lower()


def shape(form: str) -> str:
    """`McDonald's` is `XxXx`: the kinds of its first four runs of characters."""
    if form.isalpha() and form.isascii() and form.islower():
        return "x"
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c
        for c in plain(form[:_LONGEST_SPELT])
    )
    return "".join(kind for kind, _ in groupby(kinds))[:4]


def features(form: str) -> list[str]:
    """The word itself comes first, then its shape and affixes."""
    word = fold(form)
    return [
        f"={word}",
        f"~{shape(form)}",
        f"<{word[:1]}",
        f"[{word[:3]}",
        f"1{word[-1:]}",
        f"2{word[-2:]}",
        f"3{word[-3:]}",
        f"4{word[-4:]}",
    ]


def word_pieces(form: str, pieces: Mapping[str, int]) -> list[int]:
    """The rows of a word's longest-first WordPiece cut, as `doggie` is `dog ##gie`."""
    if form.isalpha() and form.isascii() and len(form) <= _LONGEST_PIECE and form in pieces:
        return [pieces[form]]  # as for most words
    rows = []
    for run in _runs(form[:_LONGEST_SPELT]):
        start = 0
        while start < len(run):
            lead = "##" if start else ""
            end = min(len(run), start + _LONGEST_PIECE)
            while end > start and lead + run[start:end] not in pieces:
                end -= 1
            if end > start:
                rows.append(pieces[lead + run[start:end]])
            start = max(end, start + 1)
    return rows


def _runs(form: str) -> list[str]:
    """Runs of letters and digits, and each other sign but `_` and `+`; Han is cut at every sign."""
    if form.isprintable() and max(form, default="") <= "ÿ":
        return _LATIN_RUNS.findall(form)
    import regex  # slow to import

    return regex.findall(_RUNS, form)
