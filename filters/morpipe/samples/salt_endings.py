"""SALT's slashed endings as ordinary spelling: `stop/ed` is *stopped*."""

import re
from collections.abc import Iterator

from morpipe.taggers.lexicon import lexicon_of

ENDING = r"3s|e?s|z|ed|en|ing|n't|'(?:us|ll|re|ve|[smdt])|[hd]'(?:s|d|ve)"

_IRREGULAR = {
    ("have", "s"): "has",
    ("be", "s"): "bes",
    ("be", "en"): "been",
    ("do", "en"): "done",
    ("go", "en"): "gone",
    ("can", "n't"): "can't",
    ("will", "n't"): "won't",
    ("shall", "n't"): "shan't",
    ("do", "'t"): "don't",
}
_PARTICIPLE_STEMS = {
    **{"break": "broke", "choose": "chose", "freeze": "froze", "speak": "spoke", "steal": "stole"},
    **{"wake": "woke", "get": "got", "forget": "forgot", "bite": "bit", "hide": "hid"},
    **{"ride": "rid", "write": "writ"},
}
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][bdfgklmnprtvz]$")
_ONE_SYLLABLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouy]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def add_ending(root: str, ending: str, lang: str) -> str:
    """An ending is spelled by rule even where English has an irregular form: `go/ed` is *goed*."""
    ending = ending.lower().replace("3s", "s")
    if lang != "eng":
        needs_e = lang == "spa" and ending == "s" and root[-1].lower() not in "aeiouáéó"
        return f"{re.sub('z$', 'c', root)}es" if needs_e else root + ending
    if form := _IRREGULAR.get((root.lower(), ending)):
        return root[0] + form[1:]
    if ending == "z":
        return root + "'s"
    if "'" in ending:  # h's is has, and 'us is the end of let's
        return root + re.sub("^[hd]|u", "", ending)
    if ending == "en" and (stem := _PARTICIPLE_STEMS.get(root.lower())):
        root = root[0] + stem[1:]
    spellings = list(_spellings(root, ending))
    lexicon = lexicon_of(lang)
    listed = (
        form
        for form in spellings
        if lexicon and any(reading.lemma == root.lower() for reading in lexicon.readings(form))
    )
    return next(listed, spellings[0])


def _spellings(root: str, ending: str) -> Iterator[str]:
    """The likeliest first. Only a dictionary knows *visited* from *admitted*."""
    lower = root.lower()
    if ending != "ing" and _CONSONANT_Y.search(lower):
        is_name = root[0].isupper() and ending == "s"
        yield from (f"{root[:-1]}ie{ending[-1]}", root + ending)[:: -1 if is_name else 1]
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
