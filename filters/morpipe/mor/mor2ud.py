"""`mor2ud`: the tiers that a transcript has, as UD words."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from morpipe.finishing.recutting import OTHER_LANGUAGE, PUNCTUATION, SPECIAL_FORMS
from morpipe.languages.parts.tiers import tiers_of
from morpipe.languages.stale_tiers import stale_item
from morpipe.mor.chunk_forms import forms_of
from morpipe.mor.chunk_spelling import IRREGULAR
from morpipe.mor.feature_slots import read_features
from morpipe.mor.lemma_spelling import DASH
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn
from morpipe.stream.misc_flags import FROM_MOR, MOR_MARKS, MOR_POS, SWITCHED
from morpipe.stream.records import (
    Mark,
    Record,
    Records,
    RecordStream,
    UdWord,
    drop_stale,
    is_settled,
    place_of,
)
from morpipe.stream.terminators import CHAT_TERMINATORS, plain_terminator
from morpipe.stream.tier_syntax import CLITIC_JOIN, fields_of, read_arcs
from morpipe.ud.alignment import mwt_of, set_analysis
from morpipe.ud.hints import hinted_upos
from morpipe.ud.tree import RELATIONS
from morpipe.ud.word import UPOS, format_feats, word_set

_CHUNK = re.compile(r"([A-Za-z0-9:]+)\|([^|+-]+)((?:-[^|+-]+)*)")
_LABEL = re.compile("[A-Z][A-Z0-9-]*")

_PUNCTUATION_POS = word_set("cm beg end")
# `co` is also CLAN's name for every interjection, so it needs a marker on the main tier.
_OWN_POS = {*SPECIAL_FORMS.values(), OTHER_LANGUAGE} - {"co"}
_CLAN_ITEM = re.compile(r"\|\+|^[^|]*#|\|[^|]+&[0-9A-Za-z]*(?:[A-Z]{2}|[0-9][SPsp])|^0")
_CLAN_LABELS = re.compile(
    r"\|(?:INCROOT|SUBJ|[CNX]?JCT|C?POBJ|C?PRED|[CX]?MOD|QUANT|COM|COMP|NEG|INF|LINK|BEGP?|ENDP?"
    r"|LP|COORD|POSS|OBJ2|SRL|APP|ENUM|NAME|POSTMOD)\b"
)
_CLANS = "CLAN"
_MOST_HELD = 1000
_RETAG = "tag the file afresh, as with morphotag"


class _ReadChunk(NamedTuple):
    pos: str
    lemma: str
    upos: str
    feats: str
    misc: str


class OldStyleTiers(MorpipeError):
    """The tiers are CLAN's."""


class _NoTier(MorpipeError):
    """A tier is missing."""


def mor2ud(records: Records) -> RecordStream:
    """Read `old_mor` and `old_gra` into `ud`. Tiers that are missing or unsound give `error`."""
    for _, own in groupby(records, lambda record: record.get("file")):
        failures = _TierFailures()
        for record in own:
            if not is_settled(record):
                try:
                    read_tiers(record)
                    failures.sound += "ud" in record
                except MorpipeError as error:
                    record["error"] = error.reason
                    failures.add(error, place_of(record))
            if record.get("last"):  # the next file's records may be long in coming
                failures.report()
            yield record
        failures.report()


class _TierFailures:
    """Those of one file. What is likely true of the whole file is said once, with a count."""

    def __init__(self) -> None:
        self.sound = 0
        self._firsts: dict[str, tuple[str, str]] = {}  # the reason and the place, by kind
        self._counts: Counter[str] = Counter()

    def add(self, error: MorpipeError, place: str) -> None:
        if isinstance(error, OldStyleTiers):
            kind = _CLANS
        else:
            kind = error.reason if isinstance(error, _NoTier) else f"{len(self._firsts)}"
        if kind == _CLANS or not (len(self._firsts) >= _MOST_HELD and self._is_clans()):
            self._firsts.setdefault(kind, (error.reason, place))
        self._counts[kind] += 1
        if len(self._firsts) > _MOST_HELD and not self._is_clans():
            self.report()

    def report(self) -> None:
        if self._is_clans():  # whatever else is wrong with them, the remedy is the same
            self._firsts = {_CLANS: self._firsts[_CLANS]}
            self._counts[_CLANS] = self._counts.total()
        for kind, (reason, place) in self._firsts.items():
            count = self._counts[kind]
            warn(
                f"{count:,} utterances of this file failed: {reason}" if count > 1 else reason,
                place,
            )
        self._firsts, self._counts = {}, Counter()

    def _is_clans(self) -> bool:
        return self._counts[_CLANS] > self.sound


def read_tiers(record: Record) -> None:
    """Give one record its `ud`; or raise, and leave it as it was."""
    if "words" not in record:
        raise MorpipeError("the record has no `words`", "put chat-extract --tiers first")
    mor, gra = record.get("old_mor", ""), record.get("old_gra", "")
    items = fields_of(mor)
    if not record["words"] and all(item in CHAT_TERMINATORS for item in items):
        return
    if not items:
        raise _NoTier("no %mor tier", "give chat-extract --tiers, or tag the file")
    marks = {mark["word"]: mark for mark in record.get("marks", ())}
    _refuse_clan(items, gra, marks)
    end = items.pop() if items[-1] in CHAT_TERMINATORS else ""
    chunks = [[_chunk(text) for text in CLITIC_JOIN.split(item)] for item in items]
    _check_step(record, len(items), end)
    ud: list[UdWord] = []
    for index, group in enumerate(chunks):
        ud += _words(record, index, group, marks.get(index), len(ud) + 1)
    form = plain_terminator(end)
    ud.append({"id": len(ud) + 1, "form": form, "lemma": form, "upos": "PUNCT", "end": True})
    _attach(ud, gra)
    if item := stale_item(record, mor):
        remedy = "make it again, as morphotag --keep-existing does"
        raise MorpipeError(f"%mor is of other words: {item}", remedy)
    drop_stale(record, "model")
    set_analysis(record, ud, mwt_of(ud, record["words"]))
    record["final"] = True


def _refuse_clan(items: list[str], gra: str, marks: dict[int, Mark]) -> None:
    for index, item in enumerate(items):
        pos = item.partition("|")[0]
        is_ours = pos.upper() in UPOS or pos in _OWN_POS or "form" in marks.get(index, ())
        if _CLAN_ITEM.search(item) or not (is_ours or hinted_upos(pos) is None):
            raise OldStyleTiers(f"%mor is in CLAN's old style, not UD's: it has {item!r}", _RETAG)
    if label := _CLAN_LABELS.search(gra):
        raise OldStyleTiers(f"%gra is in CLAN's old style, not UD's: it has {label[0][1:]}", _RETAG)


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
def _chunk(text: str) -> _ReadChunk:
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
    return _ReadChunk(pos, lemma, upos, format_feats(feats), flagged["misc"])


def _words(
    record: Record, index: int, chunks: list[_ReadChunk], mark: Mark | None, first: int
) -> list[UdWord]:
    """The UD words of one item, without their arcs."""
    surface, langs = record["words"][index], mark.get("langs", []) if mark else []
    _check_item(surface, chunks, mark)
    language = tiers_of(langs[0] if len(langs) == 1 else record.get("lang", ""))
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


def _check_item(surface: str, chunks: list[_ReadChunk], mark: Mark | None) -> None:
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


def _attach(ud: list[UdWord], gra: str) -> None:
    if not (relations := fields_of(gra)):
        raise _NoTier("no %gra tier", _RETAG)
    if len(relations) != len(ud):
        counts = f"{counted(len(relations), 'relation')}, where {len(ud)} are due"
        raise MorpipeError(f"%gra is out of step with %mor: it has {counts}")
    arcs = read_arcs(gra, any_root_head=True)
    for word, relation, (head, label) in zip(ud, relations, arcs, strict=True):
        word["head"], word["deprel"] = head, label.lower().replace("-", ":")
        if not _LABEL.fullmatch(label):
            raise MorpipeError(f"%gra has {relation!r}, which is not index|head|LABEL")
        if word["deprel"].partition(":")[0] not in RELATIONS:
            raise MorpipeError(f"%gra has {relation}, and UD has no such relation")
