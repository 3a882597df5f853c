"""What a `tokenizer.json` needs more for a tokenizer file of version 1.

There a unit that has no id falls apart after the merges, so its parts merge with nothing. A
pre-tokenizer has to cut them off, and `word_ids` then counts them as words. Nor has each half of
a conjunct an id, so some are added, which no text is ever given.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator

import regex

from morpipe.subword.word_units import (
    AKSHARAS,
    CHARACTERS,
    UNITS,
    characters,
    links,
    starts_with_mark,
)
from morpipe.text.ids.code_points import END, JOIN, halves, spelled, stands_apart
from morpipe.text.ids.huggingface.components import NOTHING, Component, any_of, split
from morpipe.text.ids.huggingface.first_cuts import ESCAPED
from morpipe.text.ids.piece_fallback import VocabularyPiece
from morpipe.text.tokenizing.reserved import ESCAPE, OPEN
from morpipe.text.tokenizing.splitting import RIDERS

_Pieces = Collection[VocabularyPiece]
_LINKING = regex.compile(r"(?:\u200d?\p{ccc=Virama}\u200d?)\Z")
_HEX = "[0-9a-f]"
# The characters of an escape that has no id are taken one by one.
_NOT_IN_ESCAPE = f"(?!{ESCAPED})" + "".join(
    f"(?!(?<={ESCAPE}{_HEX * done}){_HEX}{{{4 - done}}})" for done in range(4)
)


def can_be_cut(pieces: _Pieces, units: str, special: list[str]) -> bool:
    """No merge may take an escape, nor what could start the name of a special token or a byte."""
    kept_out = {ESCAPE, *(name[0] for name in special)}
    merged = (it for it in pieces if not _is_token(it) and len(UNITS[units](it.text)) > 1)
    return units in (CHARACTERS, AKSHARAS) and all(kept_out.isdisjoint(it.text) for it in merged)


def missing_halves(pieces: _Pieces, units: str) -> list[VocabularyPiece]:
    found = list(pieces)
    known = set(found)
    for piece in found:
        for first in halves(piece, units)[:1]:
            found += (new := [half for half in dict.fromkeys(first) if half not in known])
            known.update(new)
    return found[len(pieces) :]


def pre_tokenizers(pieces: _Pieces, units: str, special: list[str]) -> Iterator[Component]:
    """Cut off each unit that has no id, and then cut that up. The first alternative wins."""
    link, rider = (links(2), f"[{RIDERS}]") if units == AKSHARAS else (NOTHING, r"\pM")
    openers = {name[0] for name in special}
    tokens = any_of(spelled(it) for it in pieces if it.text and _is_token(it))
    single = [it for it in pieces if not _is_token(it) and len(UNITS[units](it.text)) == 1]
    single = [it for it in single if not starts_with_mark(it.text)]
    merging = [it for it in single if not (stands_apart(it) or it.text[0] in openers)]
    run = f"(?:(?!{ESCAPED}){_whole(merging, link, rider)})++"
    unit = f"(?:{ESCAPED}|(?m:.))(?:{link}|{rider})*+{END}?"
    yield split(rf"\A{tokens}\z|{JOIN}|{run}|{unit}", "Isolated")

    letters = [it for it in single if len(characters(it.text)) == 1]
    escapes = _whole([it for it in letters if it.text[1:] and stands_apart(it)])
    letters = [it for it in letters if not (it.text[1:] and stands_apart(it))]
    known = _whole(letters)
    start = any_of(it.text for it in letters if not it.final)
    rest = f"{escapes}|{_NOT_IN_ESCAPE}(?:{known}|{start}(?!{END}))|(?m:.){END}?"
    yield split(rf"\A(?:{tokens}|{run}|{_whole(single, link, rider)})\z|{rest}", "Isolated")


def _is_token(piece: VocabularyPiece) -> bool:
    return piece.marked or piece.text.startswith(OPEN)


def _whole(units: _Pieces, link: str = NOTHING, rider: str = r"\pM") -> str:
    """One of the units, where neither a link nor a rider makes it longer."""
    stems = defaultdict(list)  # by the virama and the ZWJ that follow, with which a link starts
    for text in (unit.text for unit in units if not unit.final):
        stem = text[0] + _LINKING.sub("", text[1:])
        stems[text.removeprefix(stem)].append(stem)
    inner = [f"{any_of(stems[tail])}(?!{link}){tail}" for tail in stems]
    final = any_of(spelled(unit) for unit in units if unit.final)
    return f"(?:{final}|(?:{'|'.join(inner) or NOTHING})(?!{link}|{rider}|{END}))"
