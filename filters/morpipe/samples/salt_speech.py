"""What SALT writes within an utterance, where it differs from ordinary spelling."""

import re
from collections.abc import Sequence

import regex

from morpipe.samples.capitals import NameCapitals
from morpipe.samples.clock import milliseconds
from morpipe.samples.speech import SpeechReader
from morpipe.samples.speech_tokens import LETTER, SALT_TOKENS
from morpipe.samples.utterance_draft import DraftPart, PartKind, UtteranceDraft, apply_code

_ENDS = {">": "+...", "^": "+/.", "~": "+..."}

# A word that a stutter broke: `b_ _oy`, or `ab_ (s* s*) _sent`.
_BROKEN_WORD = re.compile(r"(?<![\w'])([^\W_]+)_ *((?:\([^()]*\) *){0,9})(?<=[ )])_([^\W_])")


class SaltReader(SpeechReader):
    shapes = SALT_TOKENS
    endings = rf"3s|{LETTER}*+'{LETTER}++|{LETTER}++"
    unclear = re.compile("x+|y{2,3}", re.IGNORECASE)

    def __init__(self, lang: str, capitals: NameCapitals, languages: Sequence[str]) -> None:
        super().__init__(lang, capitals, languages)
        self._overlap: tuple[UtteranceDraft, int] | None = None  # where an open < stands
        self._overlaps: list[list[DraftPart]] = []
        self._awaits_overlap = False

    def read(self, text: str) -> tuple[list[UtteranceDraft], list[str]]:
        self._overlap, self._overlaps = None, []
        text = self.habits.respell_salt(_BROKEN_WORD.sub(r"\2 \1\3", text))
        # A parenthesis that touches a word is a maze all the same.
        result = super().read(re.sub(r"(?<=\w)\(", " (", re.sub(r"\)(?=\w)", ") ", text)))
        for parts in self._overlaps:
            if not any(part.is_retraced for part in parts):  # groups must not cross
                apply_code(parts, "<" if self._awaits_overlap else ">")
        self._awaits_overlap = bool(self._overlaps) and not self._awaits_overlap
        return result

    def on_pause(self, token: regex.Match[str]) -> None:
        seconds = milliseconds(token[0]) // 1000
        self.add(PartKind.PAUSE, f"{seconds}.)" if seconds else ".)")

    def on_parenthetical(self, token: regex.Match[str]) -> None:
        self.add_maze(token[0][2:-2], "e")

    def on_maze(self, token: regex.Match[str]) -> None:
        filler = "_".join(re.findall(r"[^\s,]+", token[0][1:-1].lower().replace("[fp]", "")))
        if filler in self.habits.maze_fillers:
            self.add(PartKind.FILLER, filler)
        else:
            self.add_maze(token[0][1:-1])

    def on_comment(self, token: regex.Match[str]) -> None:
        self.draft.comments.append(token[0][1:-1].strip())

    def on_overlap(self, token: regex.Match[str]) -> None:
        self._overlap = self.open_draft(), len(self.draft.parts)

    def on_stop(self, token: regex.Match[str]) -> None:
        if token[0] == ">" and self._overlap:
            draft, start = self._overlap
            self._overlaps.append(draft.parts[start:])
            self._overlap = None
        elif not self.in_maze:
            self.draft.end = self.draft.end or _ENDS[token[0]]

    def on_unknown_code(self, token: regex.Match[str]) -> None:
        """Users have codes of their own: on a word if they touch it, and else on the utterance."""
        code, parts = token[0][1:-1].strip(), self.draft.parts
        is_after_word = bool(parts) and parts[-1].kind is PartKind.WORD
        if not re.fullmatch(r"\w[\w :=/'-]*", code):
            self.keep(token[0])
        elif is_after_word and token.start() and token.string[token.start() - 1] not in " .?!>^~":
            apply_code(parts[-1:], f"% {code}")
        else:
            self.draft.postcodes.append(code)
