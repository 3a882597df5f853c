"""Our first cuts of a line, and their undoing, in the components of a `tokenizer.json`.

    the line         Go (now)!
    normalized       Go$ ($~ now$~)$~!$      $ is END, ~ is _TOUCH, and the space is _GAP
    pre-tokenized    Go$  (  now$  <)$  <!$  < is JOIN

The normalizer spells a token alike wherever it stands, so that it finds the tokens that a user
adds. JOIN comes from the pre-tokenizer, which alone can give it the offset of what follows.
"""

from collections.abc import Iterator

from morpipe.text.ids.code_points import END, JOIN
from morpipe.text.ids.huggingface.components import (
    Component,
    any_of,
    members,
    prefix,
    replace,
    split,
    substitute,
)
from morpipe.text.tokenizing.placeholders import PROTECTED_PATTERN
from morpipe.text.tokenizing.reserved import ESCAPE, LOOK_ALIKES, escape
from morpipe.text.tokenizing.splitting import COMPOUND, SPACES, UNPRINTABLE
from morpipe.text.tokenizing.token_printing import INVISIBLE
from morpipe.text.tokenizing.token_settings import TokenSettings

ESCAPED = f"{ESCAPE}[0-9a-f]{{4}}"
# Control characters, which by then have been dropped from the text or escaped.
_CUT, _GAP, _TOUCH, _START = "\x01", "\x02", "\x03", "\x04"
_STOP = "[.,;:!?।॥]"
_RESERVED = [character for character in LOOK_ALIKES if character != ESCAPE]


def normalizers(settings: TokenSettings) -> Iterator[Component]:
    yield from _lossless_cuts() if settings.lossless else _cuts()
    yield from _joins()
    if not settings.lossless:
        for reserved, look_alike in LOOK_ALIKES.items():
            yield replace(_outside(f"｟[^{_CUT}]*+", reserved), look_alike)
        yield replace(r"｟[^：｟｠]*+\K：[^｟｠]*+(?=｠)", "")  # a placeholder's value
    yield from map(_escaping, " " if settings.lossless else members(SPACES))
    yield substitute(_CUT, END)


def pre_tokenizers() -> Iterator[Component]:
    """A token takes a JOIN unless a gap or the start of a text comes before it.

    What follows a special token starts a text, but for a stop, as in `He <mask>.`
    """
    yield from (prefix(_GAP, "first"), prefix(_START))
    stop = rf"{_STOP}{END}(?:{_GAP}|\z)"
    token = f"[^{END}{_GAP}{_TOUCH}{_START}]+(?:{END}(?!{_TOUCH}{_GAP}))?"
    yield split(f"(?:{_GAP}|{_START}(?!{stop}))?{token}", "Removed", invert=True)
    yield prefix(JOIN)
    yield split(f"{JOIN}[{_GAP}{_START}]", "Removed")


def decoders(special: list[str], mask: str | None) -> Iterator[Component]:
    """A mask stands for a word. Other special tokens touch the text on both sides."""
    yield replace(f"{END}{_TOUCH}{_GAP}?|{_GAP}", "")  # within a token that was added
    yield from ({"type": "ByteFallback"}, {"type": "Fuse"})
    if mask:
        yield substitute(mask, mask + END)
    touching = any_of(name for name in special if name != mask)
    yield replace(rf"{END}?{JOIN}|{END}(?={touching}|\z)", "")
    yield substitute(END, " ")
    for character in *members(INVISIBLE), "m", *_RESERVED, ESCAPE:
        yield substitute(escape(character), character)


def _cuts() -> Iterator[Component]:
    gap = rf"(?:[{SPACES}](?!\pM))++"
    # If its first character is dropped, a text is no longer seen to be the first.
    yield replace(rf"\A{UNPRINTABLE.pattern}++(?={_STOP})", " ")
    yield replace(UNPRINTABLE.pattern, "")
    yield replace(rf"(?:{PROTECTED_PATTERN}|{gap}|{COMPOUND}|(?m:.)\pM*+)\K", _CUT)
    yield replace(f"(?<![^{_CUT}]){gap}{_CUT}", _GAP)


def _lossless_cuts() -> Iterator[Component]:
    yield from map(_escaping, [ESCAPE, *members(INVISIBLE).replace(" ", "")])
    for reserved in _RESERVED:
        yield replace(_outside("｟[^｠]*+｠", reserved), escape(reserved))
    yield replace(rf"(?:{PROTECTED_PATTERN}|{COMPOUND}|(?:{ESCAPED}|(?m:.))\pM*+)\K", _CUT)
    yield replace(rf"(?<![^{_CUT}])｟\Km(?=rk_[^｠]*+｠)", escape("m"))
    yield replace(f"(?<={_CUT}) {_CUT}(?=[^ ])", _GAP)


def _joins() -> Iterator[Component]:
    """A word or a placeholder takes no JOIN. The symbol before it loses its END instead.

    Between two of them stands a JOIN of its own.
    """
    word = rf"(?:[\pL\pN_｟]|(?<=[｠{JOIN}]{_CUT}{_TOUCH})-|[.,]\pM*+[\pL\pN])"
    yield replace(rf"{_CUT}\K(?!{_GAP}|\z)", _TOUCH)
    before = f"(?<![^{_TOUCH}{_GAP}]){word}[^{_TOUCH}{_GAP}]*+{_TOUCH}"
    yield replace(rf"{before}\K(?={word})", JOIN + _CUT + _TOUCH)
    yield replace(rf"{_TOUCH}\K(?={word})", _GAP)


def _outside(protected: str, character: str) -> str:
    return rf"\G(?:{protected}|[^{character}])*+\K{character}"


def _escaping(character: str) -> Component:
    return substitute(character, escape(character))
