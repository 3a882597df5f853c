"""One UD word as one chunk of %mor, after its language's rule for single words."""

import re
from functools import lru_cache
from typing import cast

from morpipe.languages.parts.finishing import Analysis, finishing_of
from morpipe.languages.parts.tiers import tiers_of
from morpipe.mor.feature_slots import spell_features
from morpipe.mor.lemma_spelling import legal_feature, legal_lemma, spell_lemma
from morpipe.stream.misc_flags import FIXED, FROM_MOR, MOR_MARKS, MOR_POS
from morpipe.stream.records import UdWord
from morpipe.ud.word import UPOS, format_feats, is_punctuation, parse_feats, valid_feats

IRREGULAR = "irr"
OTHER_LANGUAGE = "L2"
PUNCTUATION = {",": "cm|cm", "„": "end|end", "‡": "beg|beg"}
SPECIAL_FORMS = {
    **{"b": "bab", "c": "chi", "f": "fam", "n": "neo", "p": "phon", "wp": "wplay", "t": "test"},
    **{"d": "dia", "o": "on", "i": "co", "fp": "co", "si": "sing", "u": "uni", "q": "meta"},
    **{"l": "n:let", "k": "n:let", "ls": "n:let", "sl": "sign", "sas": "sas"},
    **{"g": "unk", "x": "unk", "z": "unk"},
}
_POS_NAME = re.compile("[A-Za-z0-9:]+")
_LONGEST_CACHED = 500

# Whether a word is from a tier, whether it is fixed, its own part of speech, and its marks.
_ChunkFlags = tuple[bool, bool, str, str]
_NO_FLAGS = (False, False, "", "")


def finish_words(words: list[UdWord], lang: str) -> tuple[list[UdWord], list[str]]:
    """The words with their last corrections, and a chunk for each, as `verb|run-Inf-S`.

    `lang` is the utterance's language.
    """
    finished, chunks = [], []
    for word in words:
        chunk, changes = _finish(
            word.get("lang", lang),
            word["form"],
            word.get("lemma", ""),
            word.get("upos", ""),
            word.get("feats", ""),
            _flags(word) if "misc" in word else _NO_FLAGS,
            word.get("deprel") == "obj",
        )
        finished.append(word | changes if changes else word)
        chunks.append(chunk)
    return finished, chunks


def _flags(word: UdWord) -> _ChunkFlags:
    """Other notes, such as a confidence, would only spoil the cache."""
    return FROM_MOR.of(word), FIXED.of(word), MOR_POS.of(word), MOR_MARKS.of(word)


@lru_cache(maxsize=1 << 14)
def _finish(
    lang: str, form: str, lemma: str, upos: str, feats: str, flags: _ChunkFlags, is_object: bool
) -> tuple[str, UdWord]:
    """A word's chunk, and those of its fields that change."""
    from_mor, is_fixed, own_pos, marks = flags
    if sum(map(len, (lang, form, lemma, upos, feats, own_pos, marks))) > _LONGEST_CACHED:
        for cached in (_finish, _features, _values):
            cached.cache_clear()  # so that none ever holds more than one such word
    legal, valid = _features(feats)
    tag = upos.upper()
    word = Analysis(form, lemma, tag, dict(legal), tuple(marks.split("-")) if marks else ())
    own_pos = own_pos if tag == "X" else ""
    spelled = word
    if not (from_mor or own_pos):
        word = _adjusted(word, lang, is_fixed)
        spelled = respell(word) if (respell := tiers_of(lang).respell) else word
    changes = cast(UdWord, {})
    if word.lemma != lemma:
        changes["lemma"] = word.lemma
    if word.upos != upos or upos not in UPOS:
        changes["upos"] = word.upos if word.upos in UPOS else "X"
    if word.feats != legal or valid != feats:
        changes["feats"] = format_feats(valid_feats(word.feats))
    return _chunk(spelled, own_pos, from_mor, is_object), changes


@lru_cache(maxsize=1 << 10)
def _features(feats: str) -> tuple[dict[str, str], str]:
    """Those that %mor could hold, and of them those that UD can."""
    legal = ((name, legal_feature(value)) for name, value in parse_feats(feats).items())
    found = {name: value for name, value in legal if value}
    return found, format_feats(valid_feats(found))


def _adjusted(word: Analysis, lang: str, is_fixed: bool) -> Analysis:
    """A rule may add to a person's correction, but not undo it."""
    if not (adjust := finishing_of(lang).adjust):
        return word
    new = adjust(word)
    return word if is_fixed and (new.lemma, new.upos) != (word.lemma, word.upos) else new


def _chunk(word: Analysis, own_pos: str, from_mor: bool, is_object: bool) -> str:
    if own_pos == OTHER_LANGUAGE:
        return f"{OTHER_LANGUAGE}|xxx"
    pos = own_pos if _POS_NAME.fullmatch(own_pos) else _pos_name(word)
    lemma = legal_lemma(word.lemma or word.form) if from_mor else spell_lemma(word.lemma, word.form)
    feats, is_object = tuple(word.feats.items()), is_object and not from_mor
    values = _values(word.upos, feats, word.form if word.upos == "PRON" else "", is_object)
    return "-".join([f"{pos}|{lemma}", *values, *filter(None, map(legal_feature, word.marks))])


@lru_cache(maxsize=1 << 10)
def _values(upos: str, feats: tuple[tuple[str, str], ...], form: str, is_object: bool) -> list[str]:
    return spell_features(upos, dict(feats), form, is_object)


def _pos_name(word: Analysis) -> str:
    if word.upos == "PUNCT":
        return "punct" if is_punctuation(word.form) else "x"
    return word.upos.lower() if word.upos in UPOS and word.upos != "SYM" else "x"
