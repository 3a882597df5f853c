"""How the chunks of one item were spelled, which %mor does not say."""

import re

from morpipe.languages.parts.tiers import Tiers

_MOST_PIECES = 8  # each is sought in the whole word
_ELIDED = re.compile(r"[^'’]+['’](?=.)")


def forms_of(surface: str, chunks: list[tuple[str, str]], language: Tiers) -> list[str]:
    """A form for each (lemma, UPOS): `we` and `'re` for *we're*; failing that, the lemmas."""
    lemmas = [lemma for lemma, _ in chunks]
    if len(chunks) > _MOST_PIECES:
        return lemmas
    before: list[str] = []
    after: list[str] = []
    rest = surface
    while (left := len(chunks) - len(before) - len(after)) > 1:
        start = _proclitic(rest, language)
        # An article is no enclitic: *collo* is not *col* and *lo*.
        ending = "" if chunks[-1 - len(after)][1] == "DET" else _enclitic(rest, language)
        if left == 2 and (fused := language.contractions.get(rest.lower())):
            return [*before, *(piece.form for piece in fused), *reversed(after)]
        if ending and (not start or "'" in ending or "’" in ending):
            rest = rest.removesuffix(ending)
            after.append(ending)
        elif start:
            rest = rest.removeprefix(start)
            fused = language.contractions.get(start.lower()) if left > 2 else None
            before += [piece.form for piece in fused] if fused else [start]
        else:
            return lemmas
    return [*before, rest, *reversed(after)]


def _enclitic(text: str, language: Tiers) -> str:
    for clitic in language.enclitics:
        ending = text[-len(clitic) :]
        if len(text) > len(clitic) and ending.lower().replace("’", "'") == clitic:
            return ending
    return ""


def _proclitic(text: str, language: Tiers) -> str:
    if elided := _ELIDED.match(text):
        return elided[0]
    return next((c for c in language.proclitics if text.startswith(c) and text != c), "")
