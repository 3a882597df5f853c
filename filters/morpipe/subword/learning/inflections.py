"""Morphs from inflected forms and their lemmas, as treebanks and UniMorph's tables list them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from morpipe.stream.messages import counted, warn
from morpipe.subword.word_units import has_letter, lowercase
from morpipe.ud.conllu import ConlluSentence

TABLES = {"conllu": "a treebank in CoNLL-U", "unimorph": "a UniMorph table"}

_JUDGED_LINES = 200
_MAX_ROW = 1000
_MAX_FORM = 100
_SHORTEST_STEM = 2
_LEMMAS_FOR_AN_AFFIX = 3

_CONLLU_ROW = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){9}")
_CATEGORY = r"(?:N|PROPN|ADJ|PRO|CLF|ART|DET|V|ADV|AUX|ADP|COMP|CONJ|NUM|PART|INTJ)\b"
_UNIMORPH_ROW = re.compile(
    r'"?(?P<lemma>[^\t]{1,200}?)"?(?P<separator>[\t,;])"?(?P<form>[^\t]{1,200}?)"?(?P=separator)'
    rf'"? ?(?:[A-Z0-9.+/]+;)*{_CATEGORY}(?:[.;|(][^\t]*)?"? *(?:\t.*)?'
)
_TWO_CELLS = re.compile(r"(?P<lemma>[^\t]{1,200})\t(?P<form>[^\t]{1,200})(?:\t|$)")


class Inflection(NamedTuple):
    form: str
    lemma: str
    parts: tuple[str, ...] = ()  # the words of a multi-word token


def table_kind(lines: Iterable[str]) -> str | None:
    """Give the key of `TABLES` that most of the first rows fit, if there is one."""
    rows = list(islice((it for it in lines if it.strip() and it[0] != "#"), _JUDGED_LINES))
    if 2 * sum(bool(_CONLLU_ROW.fullmatch(row)) for row in rows) > len(rows):
        return "conllu"
    forms = [found["form"] for row in rows if (found := _UNIMORPH_ROW.fullmatch(row[:_MAX_ROW]))]
    # A lexicon may have a column for the part of speech too, but its second one has morphs.
    return "unimorph" if 2 * len(forms) > len(rows) and "+" not in "".join(forms) else None


def read_treebank(sentences: Iterable[ConlluSentence]) -> Iterator[Inflection]:
    for form, words in (token for sentence in sentences for token in sentence.tokens()):
        if words[1:]:
            yield Inflection(form, form, tuple(word["form"] for word in words))
        elif "lemma" in words[0]:
            yield Inflection(form, words[0]["lemma"])


def read_unimorph(lines: Iterable[tuple[str, str]]) -> Iterator[Inflection]:
    """Of a form of several words, as `has walked`, the one that is most like the lemma counts."""
    unread = []
    for place, line in lines:
        if not (row := _UNIMORPH_ROW.fullmatch(line[:_MAX_ROW]) or _TWO_CELLS.match(line)):
            unread += [place] * bool(line.strip(" \t,;"))
            continue
        for lemma in row["lemma"].split():
            likeness = {form: len(_shared(form, lemma)) for form in row["form"].split()}
            if likeness:
                yield Inflection(max(likeness, key=likeness.__getitem__), lemma)
    if unread:
        rows = counted(len(unread), "row")
        warn(f"left out {rows} with no lemma, form and features, from here on", unread[0])


def morphs_of(inflections: Mapping[Inflection, int]) -> dict[str, list[str]]:
    """Cut each form around what it shares with its lemma: `walked` and `walk` give walk, ed.

    A form that shares too little (`went`), or whose affix few lemmas have, is left out.
    Of several cuts for one form, the commonest counts.
    """
    counts: Counter[Inflection] = Counter()
    for each, count in inflections.items():
        if _is_word(each.form):
            counts[_in_nfc(each)] += count
    paradigms = defaultdict(set)
    for form, lemma, _ in counts:
        paradigms[lemma].add(form)
    stems = {lemma: _stem(lemma, forms) for lemma, forms in paradigms.items()}
    cuts = {each: _around(each.form, stems[each.lemma]) for each in counts if not each.parts}
    lemmas_of = defaultdict(set)
    for each, (prefix, _, suffix) in cuts.items():
        lemmas_of[prefix.lower(), suffix.lower()].add(each.lemma)
    # A short list cannot show an affix often.
    needed = _LEMMAS_FOR_AN_AFFIX if len(paradigms) > 100 else 1

    votes: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for each, count in counts.items():
        if each.parts and "".join(each.parts) == each.form:
            votes[each.form][each.parts] += count
        elif not each.parts:
            prefix, stem, suffix = cuts[each]
            if stem == each.form or (
                stem and len(lemmas_of[prefix.lower(), suffix.lower()]) >= needed
            ):
                votes[each.form][prefix, stem, suffix] += count
    return {form: list(filter(None, found.most_common(1)[0][0])) for form, found in votes.items()}


def _is_word(form: str) -> bool:
    return len(form) <= _MAX_FORM and has_letter(form) and form.split() == [form]


def _in_nfc(each: Inflection) -> Inflection:
    form, lemma, *parts = (normalize("NFC", it) for it in (each.form, each.lemma, *each.parts))
    return Inflection(form, lowercase(lemma[:_MAX_FORM]), tuple(parts))


def _stem(lemma: str, forms: Iterable[str]) -> str:
    """The lemma, less an ending that most of its forms lack: करना gives कर, and `make` stays."""
    shared = sorted(len(_shared(lowercase(form), lemma)) for form in forms)
    regular = [length for length in shared if length >= _SHORTEST_STEM]
    length = regular[(len(regular) - 1) // 2] if regular else len(lemma)
    return lemma[:length] if length < len(lemma) - 1 and 2 * length >= len(lemma) - 1 else lemma


def _around(form: str, stem: str) -> tuple[str, str, str]:
    """Give the prefix, the stem and the suffix, as the form spells them, or nothing."""
    lowered = lowercase(form)
    shared = _shared(lowered, stem)
    if lowered != stem and len(shared) < max(_SHORTEST_STEM, len(stem) / 2):
        return "", "", ""
    start = lowered.index(shared)
    return form[:start], form[start : start + len(shared)], form[start + len(shared) :]


def _shared(form: str, lemma: str) -> str:
    """The longest beginning of the lemma that the form holds."""
    return next((lemma[:end] for end in range(len(lemma), 0, -1) if lemma[:end] in form), "")
