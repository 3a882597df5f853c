"""An utterance on its way to being a main tier."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple


class PartKind(Enum):
    """What a part is, with the sign that CHAT puts before it."""

    WORD = ""
    FILLER = "&-"
    FRAGMENT = "&+"
    EVENT = "&="
    OMITTED = "0"
    UNCLEAR = "xxx"
    UNSPELLED = "www"
    PAUSE = "("
    COMMA = ","
    QUOTE = "“"
    UNQUOTE = "”"


@dataclass(slots=True)
class DraftPart:
    kind: PartKind
    text: str = ""
    codes: str = ""  # all that follows it, up to the next part
    opens: int = 0  # the groups that begin with it
    dash: str = ""  # what a word ends in that may have been cut off
    is_retraced: bool = False

    @property
    def key(self) -> str:
        return self.text.casefold()

    def __str__(self) -> str:
        return f"{'<' * self.opens}{self.kind.value}{self.text}{self.codes}"


class Maze(NamedTuple):
    """Parts that the transcriber set apart."""

    start: int
    stop: int
    code: str  # empty if the words must show which it is


@dataclass
class UtteranceDraft:
    parts: list[DraftPart] = field(default_factory=list)
    end: str = ""
    mazes: list[Maze] = field(default_factory=list)
    postcodes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    language: str = ""  # if it is not the transcript's first
    first_word: int = 0  # how many of its turn's words, as typed, come before it

    def main_tier(self) -> str:
        parts = _with_sound_quotes(_with_sound_commas(self.parts))
        text = " ".join(map(str, parts)).replace("“ ", "“").replace(" ”", "”")
        text = f"[- {self.language}] {text}" if self.language and text else text or "0"
        return " ".join([text, self.end or ".", *(f"[+ {code}]" for code in self.postcodes)])


def apply_code(parts: list[DraftPart], code: str) -> None:
    """Put a code after these parts, as a group if they are several, less any outer commas."""
    if scope := [part for part in parts if part.kind not in (*_PUNCTUATION, PartKind.PAUSE)]:
        is_group = len(scope) > 1
        scope[0].opens += is_group
        scope[-1].codes += f"{'>' * is_group} [{code}]"


def retrace(parts: list[DraftPart], code: str) -> None:
    apply_code(parts, code)
    for part in parts:
        part.is_retraced = True


_QUOTES = (PartKind.QUOTE, PartKind.UNQUOTE)
_PUNCTUATION = (PartKind.COMMA, *_QUOTES)
_HESITATIONS = (PartKind.FILLER, PartKind.FRAGMENT)


def _with_sound_commas(parts: list[DraftPart]) -> list[DraftPart]:
    """A comma stands between words. Those that set off a filler or a repeat go with it."""
    last = max((at for at, part in enumerate(parts) if part.kind not in _PUNCTUATION), default=0)
    kept: list[DraftPart] = []
    may_follow = False
    for at, part in enumerate(parts):
        if part.kind is not PartKind.COMMA:
            kept.append(part)
            if part.kind is PartKind.WORD or part.kind in _HESITATIONS:
                may_follow = part.kind is PartKind.WORD and not part.is_retraced
        elif may_follow and at < last and parts[at + 1].kind is not PartKind.FILLER:
            kept.append(part)
            may_follow = False
    return kept


def _with_sound_quotes(parts: list[DraftPart]) -> list[DraftPart]:
    """CHAT's quotation marks pair up around words, within an utterance and outside groups."""
    kept: list[DraftPart] = []
    opening, depth = None, 0
    for part in parts:
        if part.kind is PartKind.QUOTE:
            opening = None if depth else len(kept)
        elif part.kind is not PartKind.UNQUOTE:
            kept.append(part)
            depth += part.opens - part.codes.count("> [")
        elif opening is not None and not depth:
            if any(inner.kind is PartKind.WORD for inner in kept[opening:]):
                comma = [kept.pop()] if kept[-1].kind is PartKind.COMMA else []
                kept[opening:] = [DraftPart(PartKind.QUOTE), *kept[opening:], part, *comma]
            opening = None
    is_all_quoted = kept and (kept[0].kind, kept[-1].kind) == _QUOTES
    return [part for part in kept if part.kind not in _QUOTES] if is_all_quoted else kept
