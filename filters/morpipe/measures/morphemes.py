"""Counting English morphemes by the rules of Brown (1973), A First Language.

An inflection is told by the tag and by how the form differs from its lemma, and not by the
features: those say that `ran` is a past, but not that a child learns it as one piece.
"""

from collections.abc import Sequence

from morpipe.stream.records import Mark, UdWord
from morpipe.ud.word import is_punctuation, word_set

# Treebanks split these, but a child has no `going to` behind her `gonna`.
_CATENATIVES = word_set("gonna gotta hadta hafta hasta needta oughta sposta useta wanna")
_FILLERS = word_set("ah eh er erm hm hmm mm oh uh uhm um")
_ENDINGS = {
    "NOUN": ("s",),
    "PROPN": ("s",),
    "VERB": ("s", "ed", "ing", "in"),
    "AUX": ("ing",),
}
_IRREGULAR = word_set("does has is was")


def is_filler(word: str) -> bool:
    return word.lower() in _FILLERS


def count_morphemes(word: str, pieces: Sequence[UdWord], mark: Mark | None = None) -> int:
    """The morphemes of one word of the transcript, which the tagger read as `pieces`.

    `ducks` has 2, `didn't` 2, `ran` 1 and `gonna` 1.
    """
    if word.lower() in _CATENATIVES or (mark and "form" in mark):
        return 1
    if mark and "errors" in mark and "said" in mark and len(pieces) == 1:
        return 1 + _is_inflected(mark["said"], pieces[0])  # swimmed [: swam] [*]
    # The lone apostrophe of `the ducks' pond` is no sound.
    spoken = [piece for piece in pieces if not is_punctuation(piece["form"])]
    return max(1, sum(1 + _is_inflected(piece["form"], piece) for piece in spoken))


def _is_inflected(form: str, word: UdWord) -> bool:
    """Whether the form is its lemma made longer by a regular ending: not `fed`, not `bus`."""
    form, lemma = _letters(form), _letters(word.get("lemma", form))
    return (
        form.endswith(_ENDINGS.get(word.get("upos", ""), ()))
        and len(form) > len(lemma)
        and form not in _IRREGULAR
    )


def _letters(text: str) -> str:
    """Without the hyphens and joiners that a lemma in %mor loses."""
    return "".join(filter(str.isalnum, text.lower()))
