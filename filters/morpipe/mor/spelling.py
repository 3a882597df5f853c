"""One UD word as one chunk of %mor.

Three keys of MISC hold what a chunk can say and UD cannot:

- `MorPos=on`: a part of speech that UD lacks, on a word tagged X.
- `MorMarks=irr`: values that are no features, joined by hyphens.
- `FromMor=Yes`: the word was read from a tier, perhaps corrected by hand, so no rule applies.
"""

import re
from functools import lru_cache

from morpipe.mor.features import spell_features
from morpipe.mor.language import Analysis, language_of
from morpipe.mor.lemmas import legal_feature, legal_lemma, spell_lemma
from morpipe.stream.records import UdWord
from morpipe.ud.word import UPOS, is_punctuation, parse_feats

FROM_MOR = "FromMor=Yes"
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
_LONGEST_CACHED = 400  # characters, so that the cache is bounded in bytes too


def spell_chunk(word: UdWord, lang: str) -> str:
    """`verb|run-Fin-Ind-Past-S3-irr`. `lang` is the utterance's language."""
    form, lemma, feats = word["form"], word.get("lemma", ""), word.get("feats", "")
    if "Mor" not in (misc := word.get("misc", "")):
        misc = ""  # anything else there, such as a confidence, would spoil the cache
    short = len(form) + len(lemma) + len(feats) + len(misc) <= _LONGEST_CACHED
    spell, is_object = _cached_chunk if short else _chunk, word.get("deprel") == "obj"
    return spell(word.get("lang", lang), form, lemma, word.get("upos", ""), feats, misc, is_object)


def is_irregular(word: UdWord, lang: str) -> bool:
    """Whether the word's chunk has the mark of an irregular past, as *ran* and *put* have."""
    return IRREGULAR in spell_chunk(word, lang).split("-")[1:]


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
        if not own_pos and (adjust := language_of(lang).adjust):
            word = adjust(word)
        lemma = spell_lemma(word.lemma, form)
    pos = own_pos if _POS_NAME.fullmatch(own_pos) else _pos_name(word)
    values = spell_features(word.upos, word.feats, form, is_object)
    return "-".join([f"{pos}|{lemma}", *values, *filter(None, map(legal_feature, word.marks))])


_cached_chunk = lru_cache(maxsize=1 << 14)(_chunk)


def _pos_name(word: Analysis) -> str:
    if word.upos == "PUNCT":
        return "punct" if is_punctuation(word.form) else "x"
    return word.upos.lower() if word.upos in UPOS and word.upos != "SYM" else "x"
