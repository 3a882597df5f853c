"""Counting English morphemes by the rules of Brown (1973), A First Language."""

from collections.abc import Sequence

from morpipe.languages.english.endings import IRREGULAR, ending_of, spoken_forms
from morpipe.languages.english.spoken import SPOKEN
from morpipe.stream.records import Mark, UdWord
from morpipe.ud.word import is_punctuation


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
