"""One UD word as one chunk of %mor.

Three keys of MISC hold what a chunk can say and UD cannot:

- `MorPos=on`: a part of speech that UD lacks, on a word tagged X.
- `MorMarks=irr`: values that are no features, joined by hyphens.
- `FromMor=Yes`: the word was read from a tier, perhaps corrected by hand, so no rule applies.
"""

import re

from morpipe.mor.features import spell_features
from morpipe.mor.language import Analysis, language_of
from morpipe.mor.lemmas import legal_feature, legal_lemma, spell_lemma
from morpipe.stream.records import UdWord
from morpipe.ud.word import FIXED, UPOS, is_punctuation, parse_feats

FROM_MOR = "FromMor=Yes"
OWN_MODEL = "Switched=Yes"  # an @s word that its own language's model tagged
IRREGULAR = "irr"
SWITCHED = "L2"
PUNCTUATION = {",": "cm|cm", "„": "end|end", "‡": "beg|beg"}
SPECIAL_FORMS = {
    **{"b": "bab", "c": "chi", "f": "fam", "n": "neo", "p": "phon", "wp": "wplay", "t": "test"},
    **{"d": "dia", "o": "on", "i": "co", "fp": "co", "si": "sing", "u": "uni", "q": "meta"},
    **{"l": "n:let", "k": "n:let", "ls": "n:let", "sl": "sign", "sas": "sas"},
    **{"g": "unk", "x": "unk", "z": "unk"},
}
_POS_NAME = re.compile("[A-Za-z0-9:]+")
_CACHED_CHUNKS, _CACHED_CHARACTERS = 1 << 14, 1 << 22

# Language, form, lemma, UPOS, FEATS, our notes in MISC, and whether the word is an object.
_Key = tuple[str, str, str, str, str, str, bool]


class _Chunks(dict[_Key, str]):
    """A cache that starts afresh when full. A hit costs less than one in `lru_cache`."""

    characters = 0

    def __missing__(self, key: _Key) -> str:
        if len(self) >= _CACHED_CHUNKS or self.characters > _CACHED_CHARACTERS:
            self.clear()
            self.characters = 0
        self.characters += sum(map(len, key[:-1]))
        chunk = self[key] = _chunk(*key)
        return chunk


_chunks = _Chunks()


def spell_words(words: list[UdWord], lang: str) -> list[str]:
    """Chunks such as `verb|run-Fin-Ind-Past-S3-irr`. `lang` is the utterance's language."""
    return [
        _chunks[
            word.get("lang", lang),
            word["form"],
            word.get("lemma", ""),
            word.get("upos", ""),
            word.get("feats", ""),
            _if_ours(word["misc"]) if "misc" in word else "",
            word.get("deprel") == "obj",
        ]
        for word in words
    ]


def is_irregular(word: UdWord, lang: str) -> bool:
    """Whether the word's chunk has the mark of an irregular past, as *ran* and *put* have."""
    return IRREGULAR in spell_words([word], lang)[0].split("-")[1:]


def _if_ours(misc: str) -> str:
    """Other notes, such as a confidence, would only spoil the cache."""
    return misc if "Mor" in misc or FIXED in misc else ""


def _chunk(
    lang: str, form: str, lemma: str, upos: str, feats: str, misc: str, is_object: bool
) -> str:
    notes = parse_feats(misc)
    legal = ((name, legal_feature(value)) for name, value in parse_feats(feats).items())
    marks = tuple(notes.get("MorMarks", "").split("-"))
    word = Analysis(form, lemma, upos.upper(), {name: v for name, v in legal if v}, marks)
    own_pos = notes.get("MorPos", "") if word.upos == "X" else ""
    if own_pos == SWITCHED:
        return f"{SWITCHED}|xxx"
    if FROM_MOR in misc:
        lemma, is_object = legal_lemma(lemma or form), False
    else:
        word = word if own_pos else _adjusted(word, lang, FIXED in misc)
        lemma = spell_lemma(word.lemma, form)
    pos = own_pos if _POS_NAME.fullmatch(own_pos) else _pos_name(word)
    values = spell_features(word.upos, word.feats, form, is_object)
    return "-".join([f"{pos}|{lemma}", *values, *filter(None, map(legal_feature, word.marks))])


def _adjusted(word: Analysis, lang: str, is_fixed: bool) -> Analysis:
    """A rule may add to a person's correction, but not undo it."""
    if not (adjust := language_of(lang).adjust):
        return word
    new = adjust(word)
    return word if is_fixed and (new.lemma, new.upos) != (word.lemma, word.upos) else new


def _pos_name(word: Analysis) -> str:
    if word.upos == "PUNCT":
        return "punct" if is_punctuation(word.form) else "x"
    return word.upos.lower() if word.upos in UPOS and word.upos != "SYM" else "x"
