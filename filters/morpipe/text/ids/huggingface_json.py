"""A tokenizer as Hugging Face's `tokenizer.json`, where that can give the very same ids.

Its BPE starts from code points and knows no joiners, so three steps stand in for our pipeline:

1. The normalizer cuts the line. A space follows each token that ends a word, and a backspace
   comes before one that joins on its left: `Go (now)!` is `Go |(|now |␈) |␈! |`.
2. The pre-tokenizer sets apart what has no id, so that no merge can take half of it.
3. The first merges put characters and their marks together, and ours follow.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import regex

from morpipe.subword.codes import EOT_MARKER
from morpipe.subword.word_units import CHARACTERS, characters, starts_with_mark
from morpipe.text.ids.piece_fallback import VocabularyPiece
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.tokenizing.placeholders import PROTECTED_PATTERN
from morpipe.text.tokenizing.reserved import ESCAPE, LOOK_ALIKES, OPEN, escape
from morpipe.text.tokenizing.splitting import COMPOUND, SPACES, UNPRINTABLE
from morpipe.text.tokenizing.token_printing import INVISIBLE

_HuggingFaceComponent = dict[str, Any]

# Control characters, which by then have been dropped from the text or escaped.
_CUT, _GAP, _END, _JOIN = "\x01", "\x02", "\x03", "\b"
_HEX = "[0-9a-f]"
_ESCAPED = f"{ESCAPE}{_HEX}{{4}}"


def tokenizer_json(tokenizer: Tokenizer) -> dict[str, Any] | None:
    """Give the file's contents, or None if it would be an approximation."""
    vocabulary = tokenizer.vocabulary
    pieces = vocabulary.id_of_piece
    if (merges := _merges(tokenizer)) is None:
        return None
    names = list(vocabulary.names)
    for piece, number in pieces.items():
        names[number] = _spelled(piece)
    return {
        "version": "1.0",
        # Listed here, special tokens would be found in text. `transformers` is told not to look.
        "added_tokens": [],
        "normalizer": {"type": "Sequence", "normalizers": list(_normalizer(tokenizer))},
        "pre_tokenizer": {
            "type": "Sequence",
            "pretokenizers": [
                _split(_CUT, "Removed"),
                _split(_stretches(pieces, _reserved_openers(tokenizer)), "Isolated"),
            ],
        },
        "post_processor": None,
        "decoder": {"type": "Sequence", "decoders": list(_decoder())},
        "model": {
            "type": "BPE",
            "byte_fallback": True,
            "ignore_merges": True,  # a stretch that has an id needs no merges
            "vocab": {name: number for number, name in enumerate(names)},
            "merges": merges,
        },
    }


def _merges(tokenizer: Tokenizer) -> list[tuple[str, str]] | None:
    """The merges of step 3, if the options are the plainest and the merges make every piece."""
    fallback, pieces = tokenizer.vocabulary.fallback, tokenizer.vocabulary.id_of_piece
    splitter = fallback.splitter
    if not (splitter and splitter.is_plain and splitter.codes.units == CHARACTERS):
        return None
    if tokenizer.file.options.keys() - {"lossless"} != {"joiner_annotate"}:
        return None
    openers = _reserved_openers(tokenizer)
    units = []
    for piece in pieces:
        if not piece.text or _stands_apart(piece):
            continue
        if len(found := characters(piece.text)) == 1:
            units.append(piece)
        elif {ESCAPE, *openers} & set(piece.text) or not splitter.makes(found, piece.final):
            return None
    # The end of a word joins its last code point first, and shorter units come before longer.
    steps = [fallback.parts(unit) for unit in sorted(units, key=lambda unit: len(unit.text))]
    merges = [(_spelled(left), _spelled(right)) for left, right in filter(None, steps)]
    merges += [(left, right.replace(EOT_MARKER, " ")) for left, right in splitter.merges]
    known = set(map(_spelled, pieces))
    return merges if all(known.issuperset([a, b, a + b]) for a, b in merges) else None


def _normalizer(tokenizer: Tokenizer) -> Iterator[_HuggingFaceComponent]:
    is_lossless = tokenizer.settings.lossless
    if is_lossless:
        yield from map(_escaping, [ESCAPE, *_members(INVISIBLE).replace(" ", "")])
        for reserved in filter(ESCAPE.__ne__, LOOK_ALIKES):
            yield _replace(_outside("｟[^｠]*+｠", reserved), escape(reserved))
        yield _replace(rf"(?:{PROTECTED_PATTERN}|{COMPOUND}|(?:{_ESCAPED}|(?m:.))\pM*+)\K", _CUT)
        yield _replace(rf"(?<![^{_CUT}])｟\Km(?=rk_[^｠]*+｠)", escape("m"))
        yield _replace(f"(?<={_CUT}) {_CUT}(?=[^ ])", _GAP)
    else:
        gap = rf"(?:[{SPACES}](?!\pM))++"
        yield _replace(UNPRINTABLE.pattern, "")
        yield _replace(rf"(?:{PROTECTED_PATTERN}|{gap}|{COMPOUND}|(?m:.)\pM*+)\K", _CUT)
        yield _replace(f"(?<![^{_CUT}]){gap}{_CUT}", _GAP)
    yield from _joiners()
    if not is_lossless:
        for reserved, look_alike in LOOK_ALIKES.items():
            yield _replace(_outside(f"｟[^{_CUT}]*+", reserved), look_alike)
        yield _replace(r"｟[^：｟｠]*+\K：[^｟｠]*+(?=｠)", "")
    yield from map(_escaping, " " if is_lossless else _members(SPACES))
    yield _replace(_END, " ")


def _joiners() -> Iterator[_HuggingFaceComponent]:
    """Say how each token meets the next. A placeholder's joiners stand alone."""
    start = f"(?<![^{_CUT}{_GAP}])"
    word = rf"(?:[\pL\pN_]|(?<=｠{_CUT})-|[.,]\pM*+[\pL\pN])"
    lone_joiner = f"{_END}{_CUT}{_JOIN}{_CUT}"
    yield _replace(rf"{_CUT}(?![{_GAP}｟]|\z|{word})", f"{_END}{_CUT}{_JOIN}")
    yield _replace(rf"{start}{word}[^{_CUT}]*+\K{_CUT}(?=｟)", lone_joiner)
    yield _replace(rf"{start}｟[^{_CUT}]*+\K{_CUT}(?![{_GAP}{_JOIN}]|\z)", lone_joiner)
    yield _replace(rf"{_CUT}(?:{_GAP}|\z)", f"{_END}{_CUT}")
    yield _replace(_GAP, "")


def _stretches(pieces: Iterable[VocabularyPiece], openers: set[str]) -> str:
    """The pattern of step 2. Of its alternatives, the first that fits wins."""
    pieces = [piece for piece in pieces if piece.text]
    apart = [piece for piece in pieces if _stands_apart(piece)]
    units = [
        piece
        for piece in pieces
        if not (_stands_apart(piece) or starts_with_mark(piece.text))
        and len(characters(piece.text)) == 1
    ]
    whole = [piece for piece in apart if piece.marked or piece.text.startswith(OPEN)]
    escapes = [piece for piece in apart if piece not in whole]
    mergeable = [piece for piece in units if piece.text not in openers]
    # The characters of an escape that has no id are taken one by one.
    free = f"(?!{_ESCAPED})" + "".join(
        f"(?!(?<={ESCAPE}{_HEX * done}){_HEX}{{{4 - done}}})" for done in range(4)
    )
    return "|".join(
        [
            rf"\A{_any_of(whole)}\z",
            _whole_unit(escapes),
            f"(?:{free}{_whole_unit(mergeable)})++",
            f"{free}{_any_of(unit for unit in units if not unit.final)}(?! )",
            "(?m:.) ?",
        ]
    )


def _decoder() -> Iterator[_HuggingFaceComponent]:
    yield from ({"type": "ByteFallback"}, {"type": "Fuse"})
    yield _replace(rf" ?{_JOIN}| \z", "")
    escaped = [*_members(INVISIBLE), "m", *filter(ESCAPE.__ne__, LOOK_ALIKES), ESCAPE]
    yield from (_replace(escape(character), character) for character in escaped)


def _stands_apart(piece: VocabularyPiece) -> bool:
    """Whether no merge makes the piece, which is then found as a whole."""
    return piece.marked or piece.text.startswith(OPEN) or bool(regex.match(_ESCAPED, piece.text))


def _reserved_openers(tokenizer: Tokenizer) -> set[str]:
    """No stretch of text may be looked up under the name of a special token or a byte."""
    return {name[0] for name in tokenizer.file.special}


def _spelled(piece: VocabularyPiece) -> str:
    return _JOIN * piece.marked + piece.text + " " * piece.final


def _whole_unit(pieces: list[VocabularyPiece]) -> str:
    inner = _any_of(piece for piece in pieces if not piece.final)
    return rf"(?:{_any_of(piece for piece in pieces if piece.final)}|{inner}(?![\pM ]))"


def _any_of(pieces: Iterable[VocabularyPiece]) -> str:
    """Longest first, and grouped by their first character, which spares the engine most tries."""
    rests: dict[str, list[str]] = {}
    for text in sorted(map(_spelled, pieces), key=lambda text: (-len(text), text)):
        rests.setdefault(_literal(text[0]), []).append(_literal(text[1:]))
    groups = [f"{first}(?:{'|'.join(rest)})" for first, rest in rests.items()]
    return f"(?:{'|'.join(groups) or '(?!)'})"


def _outside(protected: str, character: str) -> str:
    return rf"\G(?:{protected}|[^{character}])*+\K{character}"


def _escaping(character: str) -> _HuggingFaceComponent:
    return {"type": "Replace", "pattern": {"String": character}, "content": escape(character)}


def _replace(pattern: str, content: str) -> _HuggingFaceComponent:
    return {"type": "Replace", "pattern": _pattern(pattern), "content": content}


def _split(pattern: str, behavior: str) -> _HuggingFaceComponent:
    return {"type": "Split", "pattern": _pattern(pattern), "behavior": behavior, "invert": False}


def _pattern(pattern: str) -> dict[str, str]:
    """Unicode's classes are spelled out, since Oniguruma may know another version of them."""
    return {"Regex": regex.sub(r"\\p[LMNZ]", lambda found: _ranges(found[0]), pattern)}


def _literal(text: str) -> str:
    return "".join(it if it.isalnum() else f"\\x{{{ord(it):x}}}" for it in text)


@cache
def _ranges(members: str) -> str:
    runs = regex.findall(f"{members}+", _all_characters())
    return f"[{''.join(f'{_literal(run[0])}-{_literal(run[-1])}' for run in runs)}]"


def _members(members: str) -> str:
    return "".join(regex.findall(f"[{members}]", _all_characters()))


@cache
def _all_characters() -> str:
    return "".join(map(chr, range(0x110000)))
