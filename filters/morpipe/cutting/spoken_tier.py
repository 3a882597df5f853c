"""A main tier as a row of elements, between which it can be cut and around which it can retrace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from morpipe.chat.main_tier_tokens import COUNTED_MARKS, TOKEN
from morpipe.chat.scanner import scan_in_full
from morpipe.stream.speech import UNINTELLIGIBLE


class Kind(Enum):
    WORDS = auto()  # a word that counts, or a <group> of them, with its codes
    COMMA = auto()
    QUOTE = auto()
    UNQUOTE = auto()
    UNCLEAR = auto()
    OTHER = auto()  # a filler, a pause, or what is retraced already


@dataclass
class Element:
    kind: Kind
    start: int
    stop: int
    is_coded: bool = False


_KINDS = {"mark": Kind.COMMA, "quote": Kind.QUOTE, "unquote": Kind.UNQUOTE}
_PRECODE = re.compile(r"\[- [^\]]*\] ")
_QUOTES = (Kind.QUOTE, Kind.UNQUOTE)
_PUNCTUATION = (Kind.COMMA, *_QUOTES)


class SpokenTier:
    """Its `words` are those that count, commas among them, as in a record."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.scanned = scan_in_full(text, ca=False)
        self.words, self.end = self.scanned.words, self.scanned.end
        self.elements, self._closing = _elements(text)
        self._homes: list[int] = []  # the element of each word
        at = 0
        for word in self.scanned.written:
            while self.elements[at].stop <= word.start:
                at += 1
            self._homes.append(at)
            if word.text not in COUNTED_MARKS:
                self.elements[at].kind = Kind.WORDS

    def can_cut_before(self, word: int) -> bool:
        is_comma = self.words[word] in COUNTED_MARKS
        return not is_comma and self._homes[word - 1] < self._homes[word]

    def counted_in(self, unit: range) -> range:
        """The words that a unit keeps: a comma at a cut gives way to the terminator."""
        while unit.stop < len(self.words) and self.words[unit[-1]] in COUNTED_MARKS:
            unit = unit[:-1]
        return unit

    def can_retrace(self, maze: range) -> bool:
        """Words must follow. A transcriber's marks prevail, and `xxx` may be what seems to lack."""
        if all(word in COUNTED_MARKS for word in self.words[maze.stop : maze.stop + 2]):
            return False
        first, last, following = (self._homes[word] for word in (maze[0], maze[-1], maze.stop))
        inside, up_to_next = self.elements[first : last + 1], self.elements[first:following]
        return (
            inside[0].kind is Kind.WORDS
            and not any(it.kind is Kind.UNCLEAR for it in up_to_next)
            and not any(
                it.kind in _QUOTES or (it.kind is Kind.WORDS and it.is_coded) for it in inside
            )
            and not any(word.form for word in self.scanned.written[maze.start : maze.stop])
        )

    def units(self, cuts: dict[int, str], mazes: dict[range, str]) -> Iterator[str]:
        """The text of each unit. `cuts` has the terminator to put before a word."""
        texts = self._retraced(mazes)
        precode = found[0] if (found := _PRECODE.search(self.text)) else ""
        bounds = [0, *map(self._opening, cuts), len(texts)]
        reopened = ""
        for (first, stop), end in zip(
            pairwise(bounds), [*cuts.values(), self._closing], strict=True
        ):
            unit = [at for at in range(first, stop) if texts[at]]
            unit = self._without_last_comma(unit) if stop < len(texts) else unit
            text = reopened + "".join(self._spaced(at, texts[at]) for at in unit).strip()
            reopened = "“" if text.count("“") > text.count("”") else ""
            yield f"{precode if first else ''}{text}{'”' * len(reopened)} {end}".strip()

    def _opening(self, word: int) -> int:
        """Hesitations go with the unit that follows them, and commas with the one before."""
        between = range(self._homes[word - 1] + 1, self._homes[word])
        ends = [at for at in between if self._ends_unit(self.elements[at])]
        return ends[-1] + 1 if ends else between.start

    def _ends_unit(self, element: Element) -> bool:
        return element.kind is Kind.UNQUOTE or self.text[element.start] == "\x15"

    def _retraced(self, mazes: dict[range, str]) -> list[str]:
        texts = [self.text[element.start : element.stop] for element in self.elements]
        for maze, code in mazes.items():
            first, last = self._homes[maze[0]], self._homes[maze[-1]]
            for at in range(first, self._homes[maze.stop] + 1):
                if self.elements[at].kind is Kind.COMMA:
                    texts[at] = ""
            while not texts[last]:
                last -= 1
            is_group = first < last
            texts[first] = "<" * is_group + texts[first]
            texts[last] += f"{'>' * is_group} [{code}]"
        return texts

    def _without_last_comma(self, unit: list[int]) -> list[int]:
        kinds = [self.elements[at].kind for at in unit]
        last = max(place for place, kind in enumerate(kinds) if kind not in _PUNCTUATION)
        return unit[: last + 1] + [
            at for at in unit[last + 1 :] if self.elements[at].kind is not Kind.COMMA
        ]

    def _spaced(self, at: int, text: str) -> str:
        return self.text[self.elements[at - 1].stop if at else 0 : self.elements[at].start] + text


def _elements(text: str) -> tuple[list[Element], str]:
    """What stands before the terminator, and the text from there on."""
    elements: list[Element] = []
    depth = 0
    for token in TOKEN.finditer(text):
        name = token.lastgroup or ""
        is_last_bullet = name == "bullet" and token.end() == len(text)
        if not depth and (name == "end" or is_last_bullet):
            return elements, text[token.start() :]
        if depth or (name == "code" and elements):
            elements[-1].stop, elements[-1].is_coded = token.end(), True
        else:
            kind = Kind.UNCLEAR if token[0] in UNINTELLIGIBLE else _KINDS.get(name, Kind.OTHER)
            elements.append(Element(kind, *token.span()))
        depth += (name == "open") - (name == "close")
    return elements, ""
