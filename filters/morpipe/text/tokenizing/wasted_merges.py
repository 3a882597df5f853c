"""Notice codes that were learned on words that were cut otherwise than they now will be."""

from dataclasses import replace

from morpipe.stream.messages import warn
from morpipe.subword.codes import MergeCodes
from morpipe.text.tokenizing.casing import lower
from morpipe.text.tokenizing.extra_cuts import ExtraCutter
from morpipe.text.tokenizing.letter_runs import is_run
from morpipe.text.tokenizing.splitting import LineSplitter
from morpipe.text.tokenizing.token_settings import TokenSettings, flag_of
from morpipe.text.tokenizing.tokens import OTHER, WORD, TextToken

# So few merges, or so small a share of them, are not worth learning the codes again for.
_FEW, _SMALL_SHARE = 2, 0.002
_SHAPING = (
    "case_feature",
    "case_markup",
    "segment_case",
    "segment_numbers",
    "segment_alphabet_change",
)


def warn_of_waste(codes: MergeCodes, options: TokenSettings) -> None:
    wasted = wasted_merges(codes, options)
    if len(wasted) <= max(_FEW, _SMALL_SHARE * len(codes.merges)):
        return
    flags = [f"--tok-mode {options.mode}"]
    flags += [flag_of(f"tok_{name}") for name in _SHAPING if getattr(options, name)]
    flags += [f"--tok-segment-alphabet {name}" for name in options.segment_alphabet]
    warn(
        f"{len(wasted):,} of {len(codes.merges):,} merges, such as that of {wasted[0]!r}, can "
        f"never apply, as no token is spelled so; learn the codes with {' '.join(flags)}"
    )


def wasted_merges(codes: MergeCodes, options: TokenSettings) -> list[str]:
    """The text of each merge that no token can hold, as none holds `said,` in the default mode."""
    split = LineSplitter(replace(options, lossless=False)).split
    segment = ExtraCutter(options).segment
    opening, closing = codes.markers.opening, codes.markers.closing

    def is_one_word(text: str) -> bool:
        return [token.kind != OTHER for token in split(text)] == [True]

    def can_occur(symbol: str, text: str) -> bool:
        if options.lowercases and lower(text, options.lang) != text:
            return False
        if options.segments and segment([TextToken(text, WORD)])[1:]:
            return False
        if options.mode != "char" and (is_run(text) or not text[1:]):
            return True
        before = not (opening and symbol.startswith(opening))
        after = not (closing and symbol.endswith(closing))
        return any(is_one_word(beside * before + text + beside * after) for beside in "a1")

    symbols = (left + right for left, right in codes.merges)
    texts = ((symbol, symbol.removeprefix(opening).removesuffix(closing)) for symbol in symbols)
    return [text for symbol, text in texts if not can_occur(symbol, text)]
