"""What was said of an English word, and the ending that it had.

An inflection is told by the tag and by how the form differs from its lemma, and not by the
features: those say that `ran` is a past, but not that a child learns it as one piece.
"""

from collections.abc import Sequence
from functools import lru_cache

from morpipe.languages.english.spoken import SPOKEN
from morpipe.languages.parts.endings import Endings
from morpipe.stream.records import Mark, UdWord
from morpipe.ud.word import word_set

_NOUN_ENDINGS = {"s": "s"}
_ING = {"ing": "ing"}
_ENDINGS = {
    "NOUN": _NOUN_ENDINGS,
    "PROPN": _NOUN_ENDINGS,
    "VERB": {"s": "s", "ed": "ed", "in": "ing"} | _ING,
    "AUX": _ING,
}
_IRREGULAR = word_set("does has is was")
_FORMS_OF_BE = word_set("am are be been bes is was were")
# How a spelling may end if the clitic was heard in it.
_CLITIC_SOUNDS = {"s": ("s", "z"), "m": ("m",), "re": ("r", "re"), "ve": ("v", "ve", "f")}
# The *wan* of *wanna* and the *lem* of *lemme* are bare verbs, however they are spelled.
_CLIPPED = {(it.pieces[0], it.words[0]) for it in SPOKEN.forms.values() if len(it.pieces[0]) > 1}
IRREGULAR = "other"


def spoken_forms(pieces: Sequence[UdWord], mark: Mark | None) -> list[str]:
    """What was said of each UD word in one word of the transcript.

    `goed [: went]` gives `goed`, and `dat [: that's]` gives `that` and nothing. `don't
    [: doesn't]` gives `do` and `n't`. In `dem [: ducks]` the replacement stands for a sound and
    not for a form, unless an error is coded.
    """
    forms = [piece["form"] for piece in pieces]
    if not mark or not (said := mark.get("said")) or " " in said:
        return forms
    if len(pieces) == 1:
        return [said] if "errors" in mark or _is_form_of(said, pieces[0]) else forms
    clitic = _letters(forms[-1])
    if len(pieces) == 2 and clitic and _letters(said).endswith(clitic):
        host = said[: -len(forms[-1])]
        return [host if "errors" in mark or _is_form_of(host, pieces[0]) else forms[0], forms[1]]
    if clitic in _CLITIC_SOUNDS and not said.lower().endswith(_CLITIC_SOUNDS[clitic]):
        forms[-1] = ""
    return forms


def _is_form_of(said: str, word: UdWord) -> bool:
    stems = (word.get("lemma") or word["form"], word["form"])
    if stems[0] == "be":
        return said.lower() in _FORMS_OF_BE
    return any(_letters(said).startswith(_letters(stem).rstrip("ey")) for stem in stems)


@lru_cache(maxsize=1 << 13)
def ending_of(form: str, lemma: str, upos: str) -> str:
    """`s`, `ed` or `ing` where a noun or verb is its lemma made longer by that ending.

    Any other change, as in `fed` or `has`, is `IRREGULAR`. `bus` has none.
    """
    form, lemma = _letters(form), _letters(lemma)
    if upos not in _ENDINGS or form in ("", lemma) or (form, lemma) in _CLIPPED:
        return ""
    if len(form) > len(lemma) and form not in _IRREGULAR:
        for spelled, ending in _ENDINGS[upos].items():
            if form.endswith(spelled):
                return ending
    return IRREGULAR


def _letters(text: str) -> str:
    """Without the hyphens and joiners that a lemma in %mor loses."""
    return "".join(filter(str.isalnum, text.lower()))


ENDINGS = Endings(spoken_forms, ending_of)
