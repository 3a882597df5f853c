"""The extra cuts of the segment options: at changes of case or script, and between digits."""

from collections.abc import Iterator
from itertools import pairwise
from unicodedata import category

import regex

from morpipe.text.tokenizing.casing import case_of, label_after
from morpipe.text.tokenizing.scripts import script_named, script_of
from morpipe.text.tokenizing.splitting import RIDERS
from morpipe.text.tokenizing.token_settings import TokenSettings
from morpipe.text.tokenizing.tokens import NUMBER, WORD, TextToken

_CHARACTER = regex.compile(f".[{RIDERS}]*+")
_NO_LETTER = "no letter"  # the script of the digits, hyphens and stops within a word


class ExtraCutter:
    def __init__(self, options: TokenSettings) -> None:
        self.options = options
        self._by_case = options.segment_case or options.case_markup
        self._alphabets = {script_named(name) for name in options.segment_alphabet}
        self._by_script = bool(self._alphabets) or options.segment_alphabet_change

    def segment(self, tokens: list[TextToken]) -> list[TextToken]:
        return [part for token in tokens for part in self._parts(token)]

    def _parts(self, token: TextToken) -> list[TextToken]:
        cuts = list(self._cuts(token.text)) if token.kind in (WORD, NUMBER) else []
        if not cuts:
            return [token]
        alone = self.options.preserve_segmented_tokens
        spans = pairwise([0, *cuts, None])
        parts = [TextToken(token.text[a:b], token.kind, False, True, alone) for a, b in spans]
        parts[0].joins_left = token.joins_left
        parts[-1].joins_right = token.joins_right
        parts[-1].stands_alone = False
        return parts

    def _cuts(self, text: str) -> Iterator[int]:
        start = offset = 0
        label, script, was_number = "N", "", False
        for character in _CHARACTER.findall(text):
            base, previous = character[0], script
            is_number = category(base)[0] == "N"
            label = label_after(label, offset - start, case_of(base))
            if self._by_script:
                script = script_of(base, previous) if base.isalpha() else _NO_LETTER
            if offset and (
                (self._by_case and label == "M")
                or (self.options.segment_numbers and was_number and is_number)
                or (self.options.segment_alphabet_change and script != previous)
                or (script == previous and script in self._alphabets)
            ):
                yield offset
                start, label = offset, label_after("N", 0, case_of(base))
            offset += len(character)
            was_number = is_number
