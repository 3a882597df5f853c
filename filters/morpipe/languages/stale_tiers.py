"""Whether a %mor that aligns with its words was made for other words.

To take a tier for stale may cost a person's correction, so a lemma gets the benefit of the doubt.
The more is known of a language, the less doubt there is.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from os.path import commonprefix
from unicodedata import normalize

from morpipe.languages.lexicon import lexicon_of
from morpipe.languages.parts.lemmas import lemmas_of
from morpipe.languages.parts.spoken import spoken_of
from morpipe.stream.languages import record_language
from morpipe.stream.records import Record
from morpipe.stream.tier_syntax import fields_of

_LEMMA = re.compile(r"\|(?:\+[^|]*\|)?([^-&=|+~$]+)")  # also of CLAN's `n|+n|bird+n|house`
# Parts of speech by UD's names and by CLAN's.
_NOUNS = frozenset({"noun", "propn", "n", "n:prop"})
_VERBS_AND_ADJECTIVES = frozenset({"verb", "adj", "v"})
_ONE_ALPHABET = re.compile(r"[a-\u024f]+ [a-\u024f]+|[\u0370-\u052f]+ [\u0370-\u052f]+")
_LONGEST_HOST = 30


def stale_item(record: Record, mor: str) -> str:
    """Name an item whose lemma cannot be of its word, if there is one."""
    lang = record_language(record)
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    for index, (word, item) in enumerate(zip(record["words"], fields_of(mor), strict=False)):
        mark = marks.get(index, {"word": index})
        if "form" in mark or "langs" in mark or _may_be_of(word, item, lang):
            continue
        if "said" not in mark or not _may_be_of(mark["said"], item, lang):
            return f"{word!r} has {item}"
    return ""


@lru_cache(maxsize=1 << 15)
def _may_be_of(word: str, item: str, lang: str) -> bool:
    lemmas = _LEMMA.findall(item.lower())
    if not (lemmas and word[:1].isalpha() and _is_judged(word, item, lang)):
        return True
    if any(_fits(stem, lemma, lang) for stem in _stems(word, lang) for lemma in lemmas):
        return True
    # The word of a clitic group or a compound starts with a form of the first: *did* in *didn't*.
    starts = (word[:end] for end in range(2, min(len(word), _LONGEST_HOST)) if lemmas[1:])
    return any(_fits(stem, lemmas[0], lang) for start in starts for stem in _stems(start, lang))


def _is_judged(word: str, item: str, lang: str) -> bool:
    """Any language has verbs like *went*, and only a lexicon knows them. A noun keeps its stem."""
    pos, lexicon = item.partition("|")[0], lexicon_of(lang)
    if not lexicon:
        return pos in _NOUNS and "-Plur" not in item and len(word) > 2
    # What no dictionary has may be a family's own word, such as *baba* for a bottle.
    if len(word) == 1 or (word.islower() and word.isalpha() and not lexicon.readings(word)):
        return word.lower() in lemmas_of(lang).families
    if lemmas_of(lang).families:
        return pos not in ("L2", "x", "punct", "sym") and "#" not in pos  # CLAN's `un#adj|happy`
    return pos in _NOUNS | _VERBS_AND_ADJECTIVES and len(word) > 2


def _stems(word: str, lang: str) -> Iterator[str]:
    """The word and its parts, with all that they are known to be forms of."""
    word, lexicon, spoken = word.lower(), lexicon_of(lang), spoken_of(lang)
    for piece in dict.fromkeys([word, *re.split(r"[\W_]", word)]):
        for standard in (piece, *(form.words if (form := spoken.form(piece)) else ())):
            yield standard
            if lexicon:
                yield from (reading.lemma.lower() for reading in lexicon.readings(standard))


def _fits(stem: str, lemma: str, lang: str) -> bool:
    known, lexicon = lemmas_of(lang), lexicon_of(lang)
    if stem == lemma or lemma in known.families.get(stem.replace("'", ""), ()):
        return True
    if (pet := re.fullmatch(known.pet_form, stem)) and pet[1] in lemma:
        return True
    if lexicon and stem[:1] == lemma[0] and not lexicon.readings(lemma):  # a tagger made it up
        return True
    if not (known.families and lexicon and lexicon.readings(stem) and lexicon.readings(lemma)):
        return _looks_alike(_letters(stem), _letters(lemma))
    # Of two real words, a likeness proves little: *cat* is no form of *car*.
    root = re.sub("(?<=...)[ey]$", "", lemma)
    letters = re.findall("|".join([*known.sounds, "."]), root)
    said = "".join(f"(?:{known.sounds.get(letter, re.escape(letter))})" for letter in letters)
    link = re.escape(lemma[len(root) :] or lemma[-1])
    return bool(re.fullmatch(f"{said}(?:{link}|i)?{known.endings}", stem))


def _looks_alike(word: str, lemma: str) -> bool:
    """By their first letters, or else their consonants, as *men* and *man* are."""
    if not _ONE_ALPHABET.fullmatch(f"{word} {lemma}"):  # 食べる may be the lemma of たべた
        return bool(word)
    start = len(commonprefix([word, lemma]))  # noqa: RUF071 (these are no paths)
    is_inside = lemma[:3] in word or (len(word) > 2 and word in lemma)
    return start >= 2 or is_inside or _consonants(word) == _consonants(lemma)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKD", text.casefold()))).replace("y", "i")


def _consonants(text: str) -> str:
    return re.sub("[aeiouæœø]", "", text)[:2]
