"""The first cuts: a line into words, numbers, other characters and protected sequences."""

import regex

from morpipe.stream.errors import MorpipeError
from morpipe.text.tokenizing.placeholders import PROTECTED_PATTERN
from morpipe.text.tokenizing.reserved import LOOK_ALIKES
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import (
    CHUNK,
    NUMBER,
    OTHER,
    PROTECTED,
    SEPARATOR,
    WORD,
    TextToken,
)

# Each token is an object while it is cut, so a character takes up to 200 bytes.
MAX_AT_ONCE = 1_000_000

# What rides on a letter: marks, and the ZWNJ and ZWJ of Indic and Persian spelling.
RIDERS = r"\pM\u200c\u200d"
SPACES = r"\pZ\t-\r"

_LETTERS = rf"\pL[\pL{RIDERS}]*+"
_ALPHANUMERIC = rf"[\pL\pN_\-{RIDERS}]*+"
INNER_STOP = r"[.,]\pM*+(?=[\pL\pN])"
COMPOUND = (
    rf"(?:[\pL\pN_]|(?<=｠)(?:-|{INNER_STOP})){_ALPHANUMERIC}(?:{INNER_STOP}{_ALPHANUMERIC})*+"
)
_SYMBOL = r".\pM*+"

# Of a run of spaces only the last is a gap. Lossless tokens spell out all other white space.
_ONE_SPACE = r"(?<=.) (?=[^ \pM])"
_ONE_SPACE_BEFORE_ANYTHING = r"(?<=.) (?=[^ ])"

UNPRINTABLE = regex.compile(r"[\x00-\x08\x0e-\x1f\ufeff]")
_RESERVED = regex.compile(f"[{''.join(LOOK_ALIKES)}]")
_JOINS_ON_THE_RIGHT = {(WORD, NUMBER), (WORD, PROTECTED), (NUMBER, PROTECTED)}


class LineTooLong(MorpipeError):
    """Whoever knows the line's place adds it."""


def check_length(text: str) -> None:
    if len(text) > MAX_AT_ONCE:
        problem = f"over {MAX_AT_ONCE:,} characters would have to be cut at once"
        raise LineTooLong(problem, "break the line")


class LineSplitter:
    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self._pattern = _pattern(options)
        self._drops = not (options.lossless or options.keeps_words_whole)
        self._substitutes = not (options.lossless or options.no_substitution)
        self._shows_separators = options.with_separators and options.mode != "space"

    def split(self, text: str) -> list[TextToken]:
        check_length(text)
        if self._drops and not text.isprintable():
            text = UNPRINTABLE.sub("", text)
        substitutes = self._substitutes and _RESERVED.search(text)
        tokens: list[TextToken] = []
        word = 0  # where the tokens since the last gap start
        bound = False  # whether the input has a joiner before this token
        for match in self._pattern.finditer(text):
            kind = match.lastgroup or OTHER
            if kind == SEPARATOR:
                if self._shows_separators:
                    tokens.append(TextToken(match[0], kind))
                word = len(tokens)
            elif kind == "features":
                for token in tokens[word:]:
                    token.features = match[0]
            elif kind == "joiner":
                bound = len(tokens) == word or tokens[-1].joins_right
                if not bound:
                    tokens[-1].joins_right = True
            else:
                token = TextToken(match[0], kind, bound)
                if kind == PROTECTED:
                    token.stands_alone = self.options.preserve_placeholders
                elif substitutes:
                    token.text = _RESERVED.sub(lambda found: LOOK_ALIKES[found[0]], token.text)
                if len(tokens) > word and not tokens[-1].joins_right:
                    self._join(tokens[-1], token)
                tokens.append(token)
                bound = False
        if tokens:
            tokens[-1].joins_right = False
        return tokens

    def places(self, text: str) -> list[list[int]]:
        """Where the characters of each token stand in the text."""
        dropped = {found.start() for found in UNPRINTABLE.finditer(text)} if self._drops else ()
        kept = [at for at in range(len(text)) if at not in dropped]
        matches = self._pattern.finditer(UNPRINTABLE.sub("", text) if dropped else text)
        between = (SEPARATOR, "features", "joiner")
        return [kept[slice(*it.span())] for it in matches if it.lastgroup not in between]

    def _join(self, left: TextToken, right: TextToken) -> None:
        """Put the joiner on the token that matters less."""
        if right.kind == OTHER or (left.kind, right.kind) in _JOINS_ON_THE_RIGHT:
            right.joins_left = True
        elif not self.options.keeps_words_whole:
            left.joins_right = True
        elif self.options.lossless or not (left.text[-1].isspace() or right.text[0].isspace()):
            left.joins_right = True
            left.stands_alone |= self.options.preserve_segmented_tokens


def _pattern(options: TokenSettings) -> regex.Pattern[str]:
    """One named alternative for each kind of token; the first that matches wins."""
    kinds = {PROTECTED: PROTECTED_PATTERN}
    joiner = regex.escape(options.joiner) if options.support_prior_joiners else ""
    if joiner:
        kinds["joiner"] = joiner
    if options.keeps_words_whole:
        kinds |= _chunks(options, f"(?!{joiner})" if joiner else "")
    else:
        kinds[SEPARATOR] = _ONE_SPACE if options.lossless else rf"(?:[{SPACES}](?!\pM))++"
        if options.mode == "conservative":
            kinds |= {WORD: COMPOUND, OTHER: _SYMBOL}
        elif options.mode == "aggressive":
            kinds |= {WORD: _LETTERS, NUMBER: r"\pN[\pN\pM]*+", OTHER: _SYMBOL}
        else:
            kinds[OTHER] = rf"\pL[{RIDERS}]*+|{_SYMBOL}"
    return regex.compile("|".join(f"(?P<{k}>{p})" for k, p in kinds.items()), regex.DOTALL)


def _chunks(options: TokenSettings, no_joiner: str) -> dict[str, str]:
    if options.mode == "none":
        return {CHUNK: f"(?:{no_joiner}[^｟])++"}
    if options.lossless:
        gap = _ONE_SPACE_BEFORE_ANYTHING
        return {SEPARATOR: gap, CHUNK: f"(?:(?!{gap})[^｟])++"}
    ink = r"[^\pZ\n]"
    return {
        SEPARATOR: r"[\pZ\n]++",
        "features": f"(?<={ink})￨{ink}++",
        CHUNK: f"{ink}(?:{no_joiner}(?!｟|￨{ink}){ink})*+",
    }
