"""How the chunks of one item were spelled, which %mor does not say."""

import re

from morpipe.mor.language import Language

_ELIDED = re.compile(r"[^'’]+['’](?=.)")


def forms_of(surface: str, chunks: list[tuple[str, str]], language: Language) -> list[str]:
    """A form for each (lemma, UPOS): `we` and `'re` for *we're*; failing that, the lemmas."""
    if len(chunks) == 1:
        return [surface]
    if len(chunks) == 2 and (pieces := language.contractions.get(surface.lower())):
        return [piece.form for piece in pieces]
    before: list[str] = []
    after: list[str] = []
    rest = surface
    for _ in chunks[1:]:
        # An article is no enclitic: *dello* is not *del* and *lo*.
        ending = "" if chunks[-1 - len(after)][1] == "DET" else _enclitic(rest, language)
        start = _proclitic(rest, language)
        if ending and (not start or ending[0] in "'’" or ending[1:2] in ("'", "’")):
            rest = rest.removesuffix(ending)
            after.append(ending)
        elif start:
            rest = rest.removeprefix(start)
            before.append(start)
        else:
            return [lemma for lemma, _ in chunks]
    return [*before, rest, *reversed(after)]


def _enclitic(text: str, language: Language) -> str:
    for clitic in language.enclitics:
        ending = text[-len(clitic) :]
        if len(text) > len(clitic) and ending.lower().replace("’", "'") == clitic:
            return ending
    return ""


def _proclitic(text: str, language: Language) -> str:
    if elided := _ELIDED.match(text):
        return elided[0]
    return next((c for c in language.proclitics if text.startswith(c) and text != c), "")
