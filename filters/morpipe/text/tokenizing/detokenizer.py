"""Tokens back into a line: joiners, spacers, case and escapes undone."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from morpipe.text.tokenizing.casing import restore
from morpipe.text.tokenizing.placeholders import value_of
from morpipe.text.tokenizing.reserved import (
    BEGIN_UPPER,
    CAPITAL,
    CLOSE,
    END_UPPER,
    FEATURE,
    OPEN,
    SPACER,
    unescape,
)
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import LONGEST_REMEMBERED, REMEMBERED_TOKENS

_LABELS = frozenset("CULMN")
_TOKEN = re.compile("(?:｟[^｟｠]*+｠|[^ ])++")
_TOKEN_OR_SEPARATOR = re.compile(r"([^ ]+| +\Z| +(?= ))(?: |\Z)")


class TokenParts(NamedTuple):
    text: str
    joins_left: bool
    joins_right: bool
    label: str  # the last feature, if it is a case label


class Detokenizer:
    """Each line shows how it was annotated, so options are needed only to overrule that."""

    def __init__(self, options: TokenSettings, restore_placeholders: bool = False) -> None:
        self.options = options
        self._restores = restore_placeholders
        self._remembered = lru_cache(REMEMBERED_TOKENS)(self.parse)

    def split(self, line: str) -> list[str]:
        """The tokens of a printed line."""
        if self.options.with_separators:
            return _TOKEN_OR_SEPARATOR.findall(line)
        return _TOKEN.findall(line) if OPEN in line else list(filter(None, line.split(" ")))

    def join(self, tokens: Sequence[str], values: Mapping[str, str] | None = None) -> str:
        """`values` is for the placeholders that have lost theirs, as in a translation."""
        are_short = max(map(len, tokens), default=0) <= LONGEST_REMEMBERED
        parts = list(map(self._remembered if are_short else self.parse, tokens))
        spacers = self._has_spacers(parts)
        labelled = self.options.case_feature or all(part.label for part in parts)
        gap = "" if spacers or self.options.with_separators else " "
        line: list[str] = []
        joined = True
        region = capital = ""
        for text, joins_left, joins_right, label in parts:
            if text == CAPITAL:
                capital = "C"
                continue
            if text in (BEGIN_UPPER, END_UPPER):
                region = "U" if text == BEGIN_UPPER else ""
                continue
            if spacers and text.startswith(SPACER):
                text = text[1:]
                line.append(" " if line else "")
            elif not (joined or joins_left):
                line.append(gap)
            joined = joins_right
            if text:
                line.append(self._text(text, region or capital or label * labelled, values))
                capital = ""
        return "".join(line)

    def _has_spacers(self, parts: list[TokenParts]) -> bool:
        if self.options.spacer_annotate or self.options.joiner_annotate:
            return self.options.spacer_annotate
        if not any(part.text.startswith(SPACER) for part in parts):
            return False
        return not any(part.joins_left or part.joins_right for part in parts)

    def _text(self, text: str, label: str, values: Mapping[str, str] | None) -> str:
        if not text.startswith(OPEN):
            return unescape(restore(text, label, self.options.lang) if label else text)
        if not self._restores:
            return unescape(text)
        return values[text] if values and text in values else value_of(text)

    def parse(self, token: str) -> TokenParts:
        joiner, label = self.options.joiner, ""
        protected = token.find(CLOSE) + 1 if OPEN in token else 0
        if (end := token.find(FEATURE, protected)) > 0:
            token, label = token[:end], token.rpartition(FEATURE)[2]
        label = label if label in _LABELS else ""
        if self.options.spacer_annotate:
            return TokenParts(token, False, False, label)
        if token == joiner:
            return TokenParts("", True, True, label)
        text = token.removeprefix(joiner)
        return TokenParts(text.removesuffix(joiner), text != token, text.endswith(joiner), label)
