"""Word forms with their analyses, and the tables in which a language's file lists them.

A table is a line `UPOS codes: words`, which may go on in indented lines. Each word is
`[lemma=]cell/cell/...`. Two cells are the singular and the plural, four the genders of each, and
six the persons of each. Commas part the spellings of one cell, of which the first is the usual one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from morpipe.ud.word import parse_feats, word_set

Features = Mapping[str, str]

_CODES = {
    **{"m": "Gender=Masc", "f": "Gender=Fem", "s": "Number=Sing", "p": "Number=Plur"},
    **{person: f"Person={person}" for person in "123"},
    **{kind: f"PronType={kind}" for kind in word_set("Art Dem Ind Int Neg Prs Rel Tot")},
    **{case: f"Case={case}" for case in ("Nom", "Acc", "Dat")},
    **{
        f"{number[0]}{person}": f"Number[psor]={number}|Person[psor]={person}"
        for number in ("Sing", "Plur")
        for person in "123"
    },
    "Def": "Definite=Def",
    "Indef": "Definite=Ind",
    "Reflex": "Reflex=Yes",
    "Abs": "Degree=Abs",
    "pres": "VerbForm=Fin|Mood=Ind|Tense=Pres",
    "impf": "VerbForm=Fin|Mood=Ind|Tense=Imp",
    "past": "VerbForm=Fin|Mood=Ind|Tense=Past",
    "fut": "VerbForm=Fin|Mood=Ind|Tense=Fut",
    "cnd": "VerbForm=Fin|Mood=Cnd|Tense=Pres",
    "sub": "VerbForm=Fin|Mood=Sub|Tense=Pres",
    "subimpf": "VerbForm=Fin|Mood=Sub|Tense=Imp",
    "imp": "VerbForm=Fin|Mood=Imp|Tense=Pres",
    "inf": "VerbForm=Inf",
    "ger": "VerbForm=Ger",
    "part": "VerbForm=Part|Tense=Past",
    "prespart": "VerbForm=Part|Tense=Pres",
}
_CELLS = {
    1: [""],
    2: ["s", "p"],
    4: ["m s", "f s", "m p", "f p"],
    6: ["1 s", "2 s", "3 s", "1 p", "2 p", "3 p"],
}
_TABLE = re.compile(r"([A-Z]+)((?: \w+)*): (.*)")
# The word classes that a relation calls for, the likeliest first.
_CLASSES = {
    "det": ("DET", "ADJ", "ADP"),
    "amod": ("ADJ", "DET"),
    "case": ("ADP",),
    "mark": ("SCONJ", "ADP"),
    "cc": ("CCONJ",),
    "advmod": ("ADV",),
    "discourse": ("INTJ", "ADV"),
    "nummod": ("NUM",),
    **dict.fromkeys(("nsubj", "obj", "iobj", "obl", "nmod", "expl", "dislocated"), ("PRON",)),
}


class Entry(NamedTuple):
    form: str
    upos: str
    lemma: str
    feats: Features
    usual: bool = True  # false for an elided or rarer spelling, which no grammar rule asks for

    def clashes(self, wanted: Features) -> int:
        return sum(wanted.get(name, value) != value for name, value in self.feats.items())


class Vocabulary:
    """A language's own tables, which prevail, and the entries of its lexicon."""

    def __init__(self, listed: Iterable[Entry], others: Iterable[Entry]) -> None:
        self.listed: dict[str, list[Entry]] = defaultdict(list)
        self.by_form: dict[str, list[Entry]] = defaultdict(list)
        self.by_lemma: dict[str, list[Entry]] = defaultdict(list)
        # The diminutives and superlatives of a lemma and its UPOS.
        self.derived: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in listed:
            self.listed[entry.form].append(entry)
            self.add(entry)
        for entry in others:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if entry[:4] not in (known[:4] for known in self.by_form[entry.form]):
            self.by_form[entry.form].append(entry)
            self.by_lemma[entry.lemma].append(entry)

    def readings(self, form: str, upos: str = "") -> list[Entry]:
        wanted = "VERB" if upos == "AUX" else upos
        return [entry for entry in self.by_form.get(form, ()) if wanted in ("", entry.upos)]

    def paradigm(self, lemma: str, upos: str) -> list[Entry]:
        return [e for e in self.by_lemma.get(lemma, ()) if e.upos == upos and e.usual]

    def class_for(self, form: str, deprel: str) -> str:
        """What a listed word must be to bear this relation, or nothing if that does not tell."""
        listed = {entry.upos for entry in self.listed.get(form, ())}
        return next((c for c in _CLASSES.get(deprel.partition(":")[0], ()) if c in listed), "")


@cache
def features(codes: str) -> Features:
    """`pres 1 s` as UD's features. The answer is shared, so it must not be changed."""
    return parse_feats("|".join(_CODES[code] for code in codes.split()))


def statements(language: str) -> list[str]:
    """The lines of a language's file, each joined with the indented ones that follow it."""
    text = Path(__file__).with_name(f"{language}.txt").read_text(encoding="utf-8")
    return [line for line in re.sub(r"\n +", " ", text).splitlines() if line and line[0] != "#"]


def is_table(statement: str) -> bool:
    return bool(_TABLE.fullmatch(statement))


def listed_words(language: str) -> Iterator[Entry]:
    for table in filter(None, map(_TABLE.fullmatch, statements(language))):
        upos, codes, words = table.groups()
        for word in words.split():
            lemma, _, paradigm = word.rpartition("=")
            cells = [cell.split(",") for cell in paradigm.split("/")]
            for forms, cell in zip(cells, _CELLS[len(cells)], strict=True):
                feats = features(f"{codes} {cell}")
                for form in forms:
                    yield Entry(form, upos, lemma or cells[0][0], feats, usual=form == forms[0])
