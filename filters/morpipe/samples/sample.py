"""A sample as every reader gives it: who said what, in the transcriber's own spelling."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from morpipe.cutting.dependent_tiers import Span, shared_time
from morpipe.stream.terminators import TEXT_TERMINATORS

STOPS = "".join(stop for stop in TEXT_TERMINATORS if len(stop) == 1)

# A stop, perhaps inside a quotation or before a note in brackets.
_FINISHED = re.compile(f"[{STOPS}]" + r"""["'”’»\s]*(?:[(\[{][^()\[\]{}]*[)\]}]\s*)*$""")
# A soft hyphen, marks of direction and width, a BOM, and a terminal's colours.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xa0\u2028\u2029\u202f\ud800-\udfff]")


@dataclass(slots=True)
class SpeakerTurn:
    """What one speaker said in one line, row or caption."""

    line: int
    speaker: str  # empty if the file does not say
    text: str
    start: int | None = None  # in ms
    end: int | None = None
    notes: list[str] = field(default_factory=list)
    is_carried: bool = False  # whether it has its speaker from the turn above
    own_times: list[Span] = field(default_factory=list)  # of each word, if pieces were joined

    def word_times(self) -> list[Span]:
        """Words without times of their own share the turn's. Empty if it has none."""
        if self.own_times or self.start is None or self.end is None:
            return self.own_times
        return shared_time((self.start, self.end), [1] * (len(self.text.split()) or 1))


class SampleRemark(NamedTuple):
    """A line that nobody said, such as a title."""

    line: int
    text: str


SampleEntry = SpeakerTurn | SampleRemark


@dataclass
class TypedSample:
    name: str
    entries: list[SampleEntry] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)  # SALT's speakers, the target first
    aliases: dict[str, str] = field(default_factory=dict)  # what else a label's speaker is called
    is_salt: bool = False
    # Whether it follows a recording, which holds whoever was in the room.
    is_recorded: bool = False
    seconds: int = 0  # how long it lasted, if it says so
    unit: str = "line"  # what the entries' places count

    @property
    def turns(self) -> list[SpeakerTurn]:
        return [entry for entry in self.entries if isinstance(entry, SpeakerTurn)]

    @property
    def remarks(self) -> list[SampleRemark]:
        return [entry for entry in self.entries if isinstance(entry, SampleRemark)]

    def place(self, line: int) -> str:
        return f"{self.name}:{line}"

    def replace_turns(self, turns: Sequence[SpeakerTurn]) -> None:
        entries: list[SampleEntry] = [*self.remarks, *turns]
        self.entries = sorted(entries, key=lambda entry: entry.line)

    def remark(self, line: int, text: str) -> None:
        self.entries.append(SampleRemark(line, text))


def clean(text: str) -> str:
    """Without what cannot be seen, and with one spelling for each accented letter."""
    return unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))


def evened(text: str) -> str:
    """Clean, and with one blank between words."""
    return " ".join(clean(text).split())


def squeezed(label: str) -> str:
    """A label as it is compared: `Child's name` is `childsname`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", label).casefold())


def most(signs: Iterable[object]) -> bool:
    """Whether over half are true."""
    return sum(1 if sign else -1 for sign in signs) > 0


def are_timed(turns: Iterable[SpeakerTurn]) -> bool:
    return most(turn.start is not None for turn in turns)


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-200:]))


def is_punctuated(texts: Sequence[str]) -> bool:
    """Whether this transcriber ends sentences, so that a line without a stop may go on."""
    return 3 * sum(map(is_finished, texts)) >= len(texts)
