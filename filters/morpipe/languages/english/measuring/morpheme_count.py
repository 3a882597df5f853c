"""Counting English morphemes by the rules of Brown (1973), A First Language, or of SALT."""

from collections.abc import Sequence

from morpipe.languages.english.endings import IRREGULAR, ending_of, spoken_forms
from morpipe.languages.english.measuring.irregular_verbs import regularized_pasts
from morpipe.languages.english.spoken import SPOKEN
from morpipe.stream.records import Mark, UdWord
from morpipe.ud.word import is_punctuation, spelling, word_set

_WHOLE_IN_SALT = word_set("ain't don't won't")


def count_morphemes(word: str, pieces: Sequence[UdWord], mark: Mark | None = None) -> int:
    """The morphemes of one word of the transcript, which the tagger read as `pieces`.

    `ducks` has 2, `didn't` 2, `ran` 1, `gonna` 1, and `goed [: went]` 2.
    """
    # Treebanks split a catenative, but a child has no `going to` behind her `gonna`.
    if SPOKEN.is_catenative(word) or (mark and "form" in mark):
        return 1
    morphemes = 0
    for piece, form in zip(pieces, spoken_forms(pieces, mark), strict=True):
        if not is_punctuation(form):  # the lone apostrophe of `the ducks' pond` is no sound
            ending = ending_of(form, piece.get("lemma", form), piece.get("upos", ""))
            morphemes += 1 if ending in ("", IRREGULAR) else 2
    return max(1, morphemes)


def count_as_salt(word: str, pieces: Sequence[UdWord], mark: Mark | None = None) -> int:
    """SALT gives no slash to `don't`, to `goed`, or to an *-ing* form that is used as a noun."""
    said = spelling(mark.get("said", word) if mark else word).lower()
    is_gerund = said.endswith("ing") and pieces[0]["deprel"] in ("amod", "compound", "nsubj", "obj")
    if is_gerund or said in _WHOLE_IN_SALT or said in regularized_pasts():
        return 1
    return count_morphemes(word, pieces, mark)
