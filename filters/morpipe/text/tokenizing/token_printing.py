"""Tokens as they are printed: with escapes, joiners or spacers, case markup and features."""

import regex

from morpipe.text.tokenizing.casing import case_of, restore
from morpipe.text.tokenizing.reserved import CLOSE, FEATURE, LOOK_ALIKES, SPACER, escape
from morpipe.text.tokenizing.splitting import SPACES
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import OTHER, PROTECTED, TextToken

_SPACE = regex.compile(f"[{SPACES}]")
INVISIBLE = r"\pZ\x00-\x1f\ufeff"
# A protected sequence must not pass for case markup, nor its text for an escape.
_UNSAFE_IF_PROTECTED = regex.compile(f"[{INVISIBLE}％]|(?<=^｟)m(?=rk_)")


class TokenPrinter:
    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self._unsafe = _unsafe_characters(options)
        self._escapes_spaces = not options.no_substitution

    def spell(self, tokens: list[TextToken], *, opens_line: bool) -> list[str]:
        """The printed tokens. No spacer stands before those that open a line."""
        options = self.options
        printed = []
        joined = opens_line
        for token in tokens:
            text, left, right = self._text_of(token), "", ""
            if options.joiner_annotate:
                left = options.joiner if token.joins_left else ""
                right = options.joiner if token.joins_right else ""
            elif options.spacer_annotate and not (joined or token.joins_left):
                left = SPACER
            joined = token.joins_right
            features = caseless = token.features
            if options.case_feature:
                features, caseless = f"{features}{FEATURE}{token.case}", f"{features}{FEATURE}N"
            if token.before:
                printed.append(token.before)
            if token.stands_alone or options.joiner_new or options.spacer_new:
                parts = (left and left + caseless, text + features, right and right + caseless)
                printed.extend(filter(None, parts))
            else:
                printed.append(left + text + right + features)
            if token.after:
                printed.append(token.after)
        return printed

    def _text_of(self, token: TextToken) -> str:
        if self.options.lossless:
            return self._exact_text_of(token)
        if token.kind in (OTHER, PROTECTED) and self._escapes_spaces and len(token.text) > 1:
            return _SPACE.sub(_escaped, token.text)
        return token.text

    def _exact_text_of(self, token: TextToken) -> str:
        text = token.text
        if token.kind == PROTECTED and text.endswith(CLOSE):
            return _UNSAFE_IF_PROTECTED.sub(_escaped, text)
        # `restore` reads escapes, so it is shown no text that looks like one.
        restored = restore(text.replace("％", "%"), token.case) if token.original else ""
        if restored == token.original:
            return self._unsafe.sub(_escaped, text)
        return "".join(
            escape(original)
            if original != back and case_of(original) != "N"
            else self._unsafe.sub(_escaped, lowered)
            for original, lowered, back in zip(token.original, text, restored, strict=True)
        )


def _unsafe_characters(options: TokenSettings) -> regex.Pattern[str]:
    """What would be lost, or taken for an annotation, if a lossless token held it as it is."""
    marks = regex.escape("".join(LOOK_ALIKES) + options.joiner[0] + options.joiner[-1])
    unsafe = f"[{INVISIBLE}{marks}]"
    if options.mode == "none" and not (options.case_feature or options.spacer_annotate):
        # Here a space within a token reads the same as a space between two.
        unsafe = f"(?!(?<=[^ ]) [^ ]){unsafe}"
    return regex.compile(unsafe)


def _escaped(match: regex.Match[str]) -> str:
    return escape(match[0])
