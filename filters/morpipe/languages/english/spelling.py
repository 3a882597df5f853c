"""How a regular ending is spelled on an English word: *stop* and *-ed* make *stopped*."""

import re
from collections.abc import Iterator

from morpipe.languages.lexicon import bundled_lexicon

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][bdfgklmnprtvz]$")
_ONE_SYLLABLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouy]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
# Stems that have lost an e: mak(e), danc(e), leav(e), tickl(e), chang(e), us(e).
_LOST_E = re.compile(
    r"[^aeiouy]*(?:qu)?[aeiouy][bdgklmnprt]|.*(?:[cuv]|[^z]z|[^s]s|[bcdfgkptz]l|[dr]g|hang)"
    r"|.*[^aeiou](?:at|id|in|ir|ur|ar)|excit|invit|breath|bath|sooth|teeth|tast|wast|past"
)
_ODD_STEMS = {"being": "be", "dying": "die", "hanging": "hang", "lying": "lie", "tying": "tie"}


def with_ending(root: str, ending: str) -> str:
    """By rule, even where English has an irregular form: *go* and *-ed* make *goed*."""
    forms, lexicon = list(spellings(root, ending)), bundled_lexicon("eng")
    listed = (
        form
        for form in forms
        if any(reading.lemma == root.lower() for reading in lexicon.readings(form))
    )
    return next(listed, forms[0])


def spellings(root: str, ending: str) -> Iterator[str]:
    """The ways to add *-s*, *-ed*, *-en*, *-ing*, *-er* or *-est*, the likeliest first.

    Only a dictionary knows *visited* from *admitted*.
    """
    lower = root.lower()
    if ending != "ing" and _CONSONANT_Y.search(lower):
        is_name = root[0].isupper() and ending == "s"
        changed = f"{root[:-1]}ie{ending.removeprefix('e')}"
        yield from (changed, root + ending)[:: -1 if is_name else 1]
    elif ending in ("s", "es"):
        needs_e = lower.endswith(("s", "x", "z", "ch", "sh")) or lower in ("go", "do")
        yield from (f"{root}es", f"{root}s")[:: 1 if needs_e else -1]
        yield f"{root}{root[-1]}es"
    elif ending == "ing" and lower.endswith("ie"):
        yield f"{root[:-2]}ying"
    elif lower.endswith("e"):
        keeps_e = ending == "ing" and (lower == "be" or lower.endswith(("ee", "oe", "ye")))
        yield root + ending if keeps_e else root[:-1] + ending
    elif _SHORT_SYLLABLE.search(lower):
        doubled = root + root[-1] + ending
        yield from (doubled, root + ending)[:: 1 if _ONE_SYLLABLE.fullmatch(lower) else -1]
    else:
        yield root + ending
        yield f"{root}k{ending}"  # picnicking


def without_ing(form: str) -> str:
    """*run* for *running*, and *make* for *making*."""
    stem = form.removesuffix("ing")
    if re.search(r"[^aeiou][aeiou]([bdgmnprt])\1$", stem):
        return stem[:-1]
    return _ODD_STEMS.get(form) or (stem + "e" if _LOST_E.fullmatch(stem) else stem)
