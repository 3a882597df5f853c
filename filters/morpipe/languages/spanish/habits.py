"""How Spanish is typed, and how SALT marks its endings and its clitics."""

import re
from functools import partial

from morpipe.languages.parts.habits import Habits, listed_form
from morpipe.languages.romance.numbers import say_number
from morpipe.ud.word import word_set

_CLITIC = "(?:[mts]e|n?os|l[aeo]s?)"
_UNLISTED = re.compile(
    rf"al|del|(?:\w+[aeiáéí]r|\w+ndo|\w*[áéíóú]\w*|d[ai]|pon|haz|ven|mira){_CLITIC}{{1,2}}"
    r"|\w{3,}it[ao]s?"
)
_ROOT_BEFORE_CLITICS = re.compile(rf"(\|\w+)((?:\+{_CLITIC}\b)+)", re.IGNORECASE)
_BOUND = re.compile(rf"\+(?={_CLITIC}\b)", re.IGNORECASE)
# The vowel of a gerund or an infinitive that its clitics leave third from the end.
_STRESSED = re.compile(rf"[ae](?=ndo\+{_CLITIC}\b)|[aei](?=r(?:\+{_CLITIC}){{2}}\b)")
_PLAIN = str.maketrans("áéíóú", "aeiou")
_HARD = {"c": "qu", "g": "gu", "z": "c"}


def _add_ending(root: str, ending: str) -> str:
    """`ratón/s` is *ratones*, and `perr/ito` and `perro/ito` are *perrito*."""
    if ending == "s" and root[-1].lower() in "aeiouáéó":
        return root + ending
    if ending in ("s", "es"):
        stem = re.sub(r"[áéíóú](?=[ns]$)", lambda vowel: vowel[0].translate(_PLAIN), root)
        plural = f"{re.sub('z$', 'c', stem)}es"
        # The stress stays where it was: *joven*, *jóvenes*.
        stressed = re.sub(r"[aeio](?=[^aeiou]+[aeiou]nes$)", _accented, plural)
        return listed_form([stressed, plural, f"{root}es", f"{root}s"], "spa")
    stem = re.sub("[aeo]$", "", root) if ending[0] in "aeiou" and root[1:] else root
    stem = stem.translate(_PLAIN) if len(ending) > 2 else stem
    return (stem[:-1] + _HARD.get(stem[-1], stem[-1]) if ending[0] in "ei" else stem) + ending


def _join_clitics(text: str) -> str:
    """`dá+me+lo` is *dámelo*, `dar+se+lo` is *dárselo*, and `+me +lo dio` is *me lo dio*."""
    text = _STRESSED.sub(_accented, _ROOT_BEFORE_CLITICS.sub(r"\2\1", text))
    return _BOUND.sub("", text)


def _accented(vowel: re.Match[str]) -> str:
    return "áéíó"["aeio".index(vowel[0])]


HABITS = Habits(
    titles=word_set("dr dra prof sr sra srta ud uds"),
    signs={"&": "y", "+": "más", "%": "por ciento"},
    is_unlisted_word=lambda word: bool(_UNLISTED.fullmatch(word)),
    endings="e?s|c?it[ao]s?",
    add_ending=_add_ending,
    respell_salt=_join_clitics,
    say_number=partial(say_number, "spa"),
)
