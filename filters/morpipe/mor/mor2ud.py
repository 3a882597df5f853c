"""`mor2ud`: the tiers that a transcript has, as UD words."""

import re
from functools import lru_cache
from typing import NamedTuple

from morpipe.mor.chunk_spelling import (
    IRREGULAR,
    OTHER_LANGUAGE,
    PUNCTUATION,
    SPECIAL_FORMS,
)
from morpipe.mor.features import read_features
from morpipe.mor.forms import forms_of
from morpipe.mor.language import language_of
from morpipe.mor.lemmas import DASH
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted
from morpipe.stream.misc_flags import FROM_MOR, MOR_MARKS, MOR_POS, SWITCHED
from morpipe.stream.records import Mark, Record, Records, Stream, UdWord, drop_stale
from morpipe.stream.terminators import CHAT_TERMINATORS, plain_terminator
from morpipe.ud.alignment import mwt_of, set_analysis
from morpipe.ud.hints import hinted_upos
from morpipe.ud.record_loop import each_record
from morpipe.ud.tree import RELATIONS, depths
from morpipe.ud.word import UPOS, format_feats, word_set

_FIELDS = re.compile("[^ \t\r\n]+")
_JOIN = re.compile(r"~|\$(?=[^|$~]+\|)")
_CHUNK = re.compile(r"([A-Za-z0-9:]+)\|([^|+-]+)((?:-[^|+-]+)*)")
_RELATION = re.compile(r"([0-9]{1,9})\|([0-9]{1,9})\|([A-Z][A-Z0-9-]*)")

_PUNCTUATION_POS = word_set("cm beg end")
# `co` is also CLAN's name for every interjection, so it needs a marker on the main tier.
_OWN_POS = {*SPECIAL_FORMS.values(), OTHER_LANGUAGE} - {"co"}
_CLAN_ITEM = re.compile(r"\|\+|^[^|]*#|\|[^|]+&[0-9A-Za-z]*(?:[A-Z]{2}|[0-9][SPsp])|^0")
_CLAN_LABELS = re.compile(
    r"\|(?:INCROOT|SUBJ|[CNX]?JCT|C?POBJ|C?PRED|[CX]?MOD|QUANT|COM|COMP|NEG|INF|LINK|BEGP?|ENDP?"
    r"|LP|COORD|POSS|OBJ2|SRL|APP|ENUM|NAME|POSTMOD)\b"
)
_RETAG = "tag the file afresh, as with morphotag"


class _Chunk(NamedTuple):
    pos: str
    lemma: str
    upos: str
    feats: str
    misc: str


def mor2ud(records: Records) -> Stream:
    """Read `old_mor` and `old_gra` into `ud`. Tiers that are missing or unsound give `error`."""
    return each_record(records, _read_tiers)


def _read_tiers(record: Record) -> None:
    if "words" not in record:
        raise MorpipeError("the record has no `words`", "put chat-extract --tiers first")
    mor, gra = record.get("old_mor", ""), record.get("old_gra", "")
    items = _FIELDS.findall(mor)
    if not record["words"] and all(item in CHAT_TERMINATORS for item in items):
        return
    if not items:
        raise MorpipeError("no %mor tier", "give chat-extract --tiers, or tag the file")
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    _refuse_clan(items, gra, marks)
    end = items.pop() if items[-1] in CHAT_TERMINATORS else ""
    chunks = [[_chunk(text) for text in _JOIN.split(item)] for item in items]
    _check_step(record, len(items), end)
    ud: list[UdWord] = []
    for index, group in enumerate(chunks):
        ud += _words(record, index, group, marks.get(index), len(ud) + 1)
    form = plain_terminator(end)
    ud.append({"id": len(ud) + 1, "form": form, "lemma": form, "upos": "PUNCT", "end": True})
    _attach(ud, _FIELDS.findall(gra))
    drop_stale(record, "model")
    set_analysis(record, ud, mwt_of(ud, record["words"]))


def _refuse_clan(items: list[str], gra: str, marks: dict[int, Mark]) -> None:
    for index, item in enumerate(items):
        pos = item.partition("|")[0]
        is_ours = pos.upper() in UPOS or pos in _OWN_POS or "form" in marks.get(index, ())
        if _CLAN_ITEM.search(item) or not (is_ours or hinted_upos(pos) is None):
            raise MorpipeError(f"%mor is in CLAN's old style, not UD's: it has {item!r}", _RETAG)
    if label := _CLAN_LABELS.search(gra):
        raise MorpipeError(f"%gra is in CLAN's old style, not UD's: it has {label[0][1:]}", _RETAG)


def _check_step(record: Record, items: int, end: str) -> None:
    if items != len(record["words"]):
        counts = f"{counted(items, 'item')} for {counted(len(record['words']), 'word')}"
        raise MorpipeError(f"%mor is out of step with the main tier: it has {counts}")
    if not end:
        raise MorpipeError("%mor has no terminator")
    if end != record.get("end", end):
        ends = f"it ends in {end} and not {record['end']}"
        raise MorpipeError(f"%mor is out of step with the main tier: {ends}")


@lru_cache(maxsize=1 << 14)
def _chunk(text: str) -> _Chunk:
    if not (match := _CHUNK.fullmatch(text)):
        raise MorpipeError(f"%mor has {text!r}, which is not pos|lemma-Feature")
    pos, lemma, values = match[1], match[2].replace(DASH, "-"), match[3].split("-")[1:]
    upos = pos.upper() if pos.upper() in UPOS else "PUNCT" if pos in _PUNCTUATION_POS else "X"
    if values[-1:] == ["Irr"]:
        values[-1] = IRREGULAR
    feats, marks = read_features(upos, values)
    flagged: UdWord = {"id": 0, "form": ""}
    FROM_MOR.put(flagged, True)
    MOR_MARKS.put(flagged, "-".join(marks))
    MOR_POS.put(flagged, pos if upos == "X" and pos != "x" else "")
    return _Chunk(pos, lemma, upos, format_feats(feats), flagged["misc"])


def _words(
    record: Record, index: int, chunks: list[_Chunk], mark: Mark | None, first: int
) -> list[UdWord]:
    """The UD words of one item, without their arcs."""
    surface, langs = record["words"][index], mark.get("langs", []) if mark else []
    _check_item(surface, chunks, mark)
    language = language_of(langs[0] if len(langs) == 1 else record.get("lang", ""))
    forms = forms_of(surface, [(chunk.lemma, chunk.upos) for chunk in chunks], language)
    words = []
    for number, (form, chunk) in enumerate(zip(forms, chunks, strict=True), first):
        lemma = form if chunk.pos == OTHER_LANGUAGE or surface in PUNCTUATION else chunk.lemma
        word: UdWord = {"id": number, "form": form, "lemma": lemma, "upos": chunk.upos}
        if chunk.feats:
            word["feats"] = chunk.feats
        word |= {"misc": chunk.misc, "word": index}
        if len(langs) == 1:
            word["lang"] = langs[0]
            SWITCHED.put(word, chunk.pos != OTHER_LANGUAGE)
        words.append(word)
    return words


def _check_item(surface: str, chunks: list[_Chunk], mark: Mark | None) -> None:
    for pos, lemma, upos, *_ in chunks:
        # Batchalign's first UD tiers gave a special form its marker for a part of speech.
        if upos == "X" and pos != "x" and pos not in _OWN_POS and not (mark and "form" in mark):
            raise MorpipeError(f"%mor has {pos}|{lemma}, and UD has no such part of speech")
        # Commas are the one place where a shift shows although the counts agree.
        if (pos == "cm" and lemma == "cm" and surface not in PUNCTUATION) or (
            surface == "," and upos != "PUNCT"
        ):
            shift = f"{surface!r} has {pos}|{lemma}"
            raise MorpipeError(f"%mor is out of step with the main tier: {shift}")


def _attach(ud: list[UdWord], relations: list[str]) -> None:
    if not relations:
        raise MorpipeError("no %gra tier", _RETAG)
    if len(relations) != len(ud):
        counts = f"{counted(len(relations), 'relation')}, where {len(ud)} are due"
        raise MorpipeError(f"%gra is out of step with %mor: it has {counts}")
    for word, relation in zip(ud, relations, strict=True):
        word["head"], word["deprel"] = _arc(relation, word["id"], len(ud))
    roots = [word for word in ud if not word["head"]]
    if len(roots) != 1 or roots[0] is ud[-1]:
        raise MorpipeError("%gra must have one ROOT, on a word")
    depths(ud)


def _arc(relation: str, index: int, last: int) -> tuple[int, str]:
    if not (match := _RELATION.fullmatch(relation)):
        raise MorpipeError(f"%gra has {relation!r}, which is not index|head|LABEL")
    head, deprel = int(match[2]), match[3].lower().replace("-", ":")
    if int(match[1]) != index:
        raise MorpipeError(f"%gra has {relation} where index {index} is due")
    if deprel.partition(":")[0] not in RELATIONS:
        raise MorpipeError(f"%gra has {relation}, and UD has no such relation")
    if deprel == "root":  # whatever its head: tiers of 2024 point it at the last word
        return 0, deprel
    if not 0 < head <= last:
        raise MorpipeError(f"%gra has {relation}, whose head is no chunk")
    return head, deprel
