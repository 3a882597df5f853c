"""One UD word as one chunk of %mor."""

import re

from morpipe.finishing.recutting import OTHER_LANGUAGE, PUNCTUATION
from morpipe.languages.parts.finishing import Analysis
from morpipe.languages.parts.tiers import tiers_of
from morpipe.mor.feature_slots import spell_features
from morpipe.mor.lemma_spelling import legal_feature, legal_lemma, spell_lemma
from morpipe.stream.misc_flags import FROM_MOR, MOR_MARKS, MOR_POS
from morpipe.stream.records import UdWord
from morpipe.ud.word import UPOS, is_punctuation, parse_feats, word_cache

IRREGULAR = "irr"
_POS_NAME = re.compile("[A-Za-z0-9:]+")

# Whether a word is from a tier, its own part of speech, and its marks.
_ChunkFlags = tuple[bool, str, str]


def chunks_of(words: list[UdWord], lang: str) -> list[str]:
    """A chunk for each word, as `verb|run-Inf-S`. `lang` is the utterance's language."""
    return [
        _chunk(
            word.get("lang", lang),
            word["form"],
            word.get("lemma", ""),
            word.get("upos", ""),
            word.get("feats", ""),
            _flags(word) if "misc" in word else None,
            word["deprel"] == "obj",
        )
        for word in words
    ]


def _flags(word: UdWord) -> _ChunkFlags:
    """Other notes, such as a confidence, would only spoil the cache."""
    return FROM_MOR.of(word), MOR_POS.of(word), MOR_MARKS.of(word)


@word_cache
def _chunk(
    lang: str,
    form: str,
    lemma: str,
    upos: str,
    feats: str,
    flags: _ChunkFlags | None,
    is_object: bool,
) -> str:
    if form in PUNCTUATION:
        return PUNCTUATION[form]
    from_mor, own_pos, marks = flags or (False, "", "")
    own_pos = own_pos if upos == "X" else ""
    if own_pos == OTHER_LANGUAGE:
        return f"{OTHER_LANGUAGE}|xxx"
    word = Analysis(form, lemma, upos.upper(), dict(_legal(feats)), tuple(marks.split("-")))
    if not (from_mor or own_pos) and (respell := tiers_of(lang).respell):
        word = respell(word)
    pos = own_pos if _POS_NAME.fullmatch(own_pos) else _pos_name(word)
    lemma = legal_lemma(word.lemma or form) if from_mor else spell_lemma(word.lemma, form)
    pronoun, is_object = form if word.upos == "PRON" else "", is_object and not from_mor
    values = _values(word.upos, tuple(word.feats.items()), pronoun, is_object)
    return "-".join([f"{pos}|{lemma}", *values, *filter(None, map(legal_feature, word.marks))])


@word_cache
def _legal(feats: str) -> dict[str, str]:
    """Those that %mor can hold."""
    legal = ((name, legal_feature(value)) for name, value in parse_feats(feats).items())
    return {name: value for name, value in legal if value}


@word_cache
def _values(upos: str, feats: tuple[tuple[str, str], ...], form: str, is_object: bool) -> list[str]:
    return spell_features(upos, dict(feats), form, is_object)


def _pos_name(word: Analysis) -> str:
    if word.upos == "PUNCT":
        return "punct" if is_punctuation(word.form) else "x"
    return word.upos.lower() if word.upos in UPOS and word.upos != "SYM" else "x"
