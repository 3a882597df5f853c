"""Learn a closed vocabulary, and make a tokenizer of it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Unpack

from more_itertools import constrained_batches

from morpipe.stream.arguments import AnyPath, Strings, name_list
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import writes
from morpipe.stream.messages import counted, warn
from morpipe.stream.writing import replace_file
from morpipe.subword.codes_file import format_codes
from morpipe.subword.respelling import respelled
from morpipe.subword.splitter import SubwordSplitter
from morpipe.text.ids.code_points import CodePointMerges, halves
from morpipe.text.ids.piece_fallback import BYTES, LONE_MARK, PieceFallback, VocabularyPiece
from morpipe.text.ids.tokenizer import Tokenizer
from morpipe.text.ids.tokenizer_file import (
    MAX_IDS,
    TOKENIZER,
    TokenizerFile,
    format_tokenizer_file,
    is_plain,
    stored_options,
)
from morpipe.text.ids.vocabulary import STANDARD_SPECIALS, is_reserved_name
from morpipe.text.tokenizing.corpus import TextSource, texts_of
from morpipe.text.tokenizing.line_tokenizer import BATCH_CHARACTERS, LineTokenizer
from morpipe.text.tokenizing.normal_forms import compose
from morpipe.text.tokenizing.pieces import codes_of
from morpipe.text.tokenizing.reserved import BEGIN_UPPER, CAPITAL, END_UPPER, ESCAPE, SPACER
from morpipe.text.tokenizing.token_settings import PieceOptions, TokenSettings, flag_of
from morpipe.text.tokenizing.wasted_merges import warn_of_waste

SIZE = 8000
# Lines do not show what a model's documents and prompts hold, and lossless ids spell out: line
# breaks, and spaces beside special tokens. Each way to meet them counts as a share of the tokens.
_WHITE_SPACE, _WHITE_SPACE_SHARE = " a\na\n\na ", 1e-4
_RARER_TWIN = 0.2  # below 1, more morphs stay whole, for a few more ids of text


@writes(output=TOKENIZER)
def learn_vocab(
    source: TextSource,
    *,
    size: int = SIZE,
    special: Strings = (),
    output: AnyPath | None = None,
    from_form: str | None = None,
    **options: Unpack[PieceOptions],
) -> Tokenizer:
    """Give a tokenizer of exactly `size` ids, and save it as `output` if that is given.

    `source` is text files or records. The options are those of `tokenize`.
    """
    settings = _settings(options)
    specials = _specials(special, settings)
    lines = LineTokenizer(settings)
    fallback = PieceFallback(settings, lines.pipeline.subwords)
    markup = (CAPITAL, BEGIN_UPPER, END_UPPER) if settings.case_markup else ()
    needed = [LONE_MARK, *map(fallback.piece_of, markup)]
    room = size - len(specials) - len(BYTES)
    if room < len(needed) or size > MAX_IDS:
        limits = f"{size - room + len(needed)} to {MAX_IDS:,}"
        raise UsageError(f"--size must be from {limits}, as it counts special tokens and 256 bytes")

    tokens = _count_tokens(texts_of(source, from_form, exact=settings.lossless), lines)
    counts = _count_with_parts(tokens, fallback, needed)
    ranked = [
        piece
        for piece in sorted(counts, key=lambda it: (-_worth(it, counts, fallback), _extent(it), it))
        if fallback.can_be_entry(piece) and not is_reserved_name(fallback.printed(piece), specials)
    ]
    chosen = _first(list(dict.fromkeys(needed + ranked)), room, fallback)
    if unused := room - len(chosen):
        problem = f"the text has too few pieces, so {counted(unused, 'id')} of {size:,} stay unused"
        warn(f"{problem}; give a smaller --size, more text or more merges")
    file = TokenizerFile(
        options=stored_options(settings),
        special=specials,
        pieces=[(fallback.printed(piece), counts[piece]) for piece in chosen],
        unused=unused,
        codes=_codes_lines(fallback, chosen),
    )
    tokenizer = Tokenizer(file)
    if output:
        replace_file(output, format_tokenizer_file(file).encode())
    return tokenizer


def _count_with_parts(
    tokens: Mapping[str, int], fallback: PieceFallback, whole: list[VocabularyPiece]
) -> Counter[VocabularyPiece]:
    """How often each piece occurs, alone or as a part of one that is not sure to stay `whole`.

    So merges and aksharas compete on equal terms, and no part is rarer than what it is part of:
    a piece that is left out falls into pieces that are likely to be in.
    """
    splitter = _plain_splitter(fallback)
    counts: Counter[VocabularyPiece] = Counter()
    for token, count in tokens.items():
        waiting = [fallback.piece_of(token)]
        while waiting:
            counts[piece := waiting.pop()] += count
            if piece not in whole:
                steps = halves(piece, splitter.codes.units) if splitter else []
                waiting += steps[0] if steps else fallback.parts(piece)
    return counts


def _first(
    ranked: list[VocabularyPiece], room: int, fallback: PieceFallback
) -> list[VocabularyPiece]:
    """The pieces that fill the room. One that its code points would not reach gives way."""
    splitter = _plain_splitter(fallback)
    while splitter and (unmade := CodePointMerges(ranked[:room], splitter).unmade()):
        ranked = [piece for piece in ranked if piece not in unmade]
    return ranked[:room]


def _plain_splitter(fallback: PieceFallback) -> SubwordSplitter | None:
    return fallback.splitter if is_plain(fallback.options) else None


def _settings(options: PieceOptions) -> TokenSettings:
    for name in options.keys() - PieceOptions.__optional_keys__:
        raise UsageError(f"a tokenizer file cannot hold {flag_of(name)}")
    if not options.get("spacer_annotate"):
        options = options | {"joiner_annotate": True}  # or ids could not be decoded
    options.setdefault("compose", not options.get("lossless"))
    settings = TokenSettings(**options)
    if not settings.bpe_model:
        return settings
    warn_of_waste(codes := codes_of(settings), settings)
    return replace(settings, bpe_model=respelled(codes, compose) if settings.compose else codes)


def _specials(given: Strings, settings: TokenSettings) -> list[str]:
    specials = list(dict.fromkeys([*STANDARD_SPECIALS, *name_list(given)]))
    taken = {settings.joiner, SPACER, CAPITAL, BEGIN_UPPER, END_UPPER}
    for name in specials:
        if name.split() != [name] or name in taken or is_reserved_name(name, ()):
            raise UsageError(f"{name!r} cannot be a special token", "choose one such as <mask>")
    return specials


def _count_tokens(texts: Iterable[str], lines: LineTokenizer) -> Counter[str]:
    batches = constrained_batches(texts, BATCH_CHARACTERS, strict=False)
    counts = Counter(chain.from_iterable(chain.from_iterable(map(lines.token_lists, batches))))
    unseen = {token for token in lines.tokens(_WHITE_SPACE) if ESCAPE in token}
    return counts + Counter(dict.fromkeys(unseen, int(counts.total() * _WHITE_SPACE_SHARE)))


def _worth(
    piece: VocabularyPiece, counts: Counter[VocabularyPiece], fallback: PieceFallback
) -> float:
    """Of twins the commoner can stand in for the other, which then only saves an id each time."""
    if not (twin := fallback.twin(piece)):
        return counts[piece]
    own, other = counts[piece], counts[twin[0]]
    return own + other if (own, piece.final) > (other, twin[0].final) else own * _RARER_TWIN


def _extent(piece: VocabularyPiece) -> int:
    """Less for a part than for its whole, so that of two with one count the part is kept."""
    return len(piece.text) + piece.marked + piece.final


def _codes_lines(fallback: PieceFallback, chosen: list[VocabularyPiece]) -> list[str]:
    """Where each symbol of the codes is one piece, a merge that has no id is dropped.

    Its parts are then free to merge otherwise, which makes fewer ids than undoing it would.
    """
    if not (splitter := fallback.splitter):
        return []
    codes = splitter.codes
    if codes.is_plain and fallback.options.joiner_annotate:
        symbols = {text + codes.markers.end * final for text, marked, final in chosen if not marked}
        merges = [(a, b) for a, b in splitter.merges if symbols.issuperset([a, b, a + b])]
        codes = replace(codes, merges=merges)
    return format_codes(codes).split("\n")[:-1]
