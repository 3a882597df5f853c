"""A sample as every reader gives it: who said what, in the transcriber's own spelling."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from morpipe.stream.terminators import TEXT_TERMINATORS

STOPS = "".join(stop for stop in TEXT_TERMINATORS if len(stop) == 1)
CLOCK = r"\d{1,3}(?::\d{1,2}){1,2}(?:[.,]\d{1,3})?"

# A stop, perhaps inside a quotation or before a note in brackets.
_FINISHED = re.compile(f"[{STOPS}]" + r"""["'”’»\s]*(?:[(\[{][^()\[\]{}]*[)\]}]\s*)*$""")
# A soft hyphen, marks of direction and width, and a BOM.
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_FACT = re.compile(r"(\w[\w .'’()/-]{0,30}?)\s*[:=\t]\s*(.+)")
_NEXT_FIELD = re.compile(r"(?<![:\s])(?:\s{2,}|\t|\s?[,;|]\s)(?=[^\W\d][\w '’]{1,20}:)")
_STATED_CHILD = re.compile(r"(?:child|client|student) ?: ?([^\W\d_][\w'’-]+)", re.IGNORECASE)
_STATED_AGE = re.compile(r"\b(?:aged?|CA)\b\W{0,3}(\d{1,2}[;:]\d{1,2}(?:\.\d{1,2})?)\b", re.I)
_FACTS = {
    **dict.fromkeys(("age", "ca", "chronologicalage", "childage", "childsage"), "age"),
    **dict.fromkeys(("âge", "edad", "età"), "age"),
    **dict.fromkeys(("dob", "dateofbirth", "birthdate", "birthday", "born"), "born"),
    **dict.fromkeys(("doe", "date", "sampledate", "dateofsample", "dateofevaluation"), "date"),
    **dict.fromkeys(("name", "childname", "childsname", "clientname", "studentname"), "name"),
    **dict.fromkeys(("sex", "gender"), "sex"),
    **dict.fromkeys(("language", "languages"), "language"),
}


@dataclass(slots=True)
class SpeakerTurn:
    """What one speaker said in one line, row or caption."""

    line: int
    speaker: str  # empty if the file does not say
    text: str
    start: int | None = None  # in ms
    end: int | None = None
    notes: list[str] = field(default_factory=list)


class SampleRemark(NamedTuple):
    """A line that nobody said, such as a title."""

    line: int
    text: str


@dataclass
class TypedSample:
    name: str
    entries: list[SpeakerTurn | SampleRemark] = field(default_factory=list)
    facts: dict[str, SampleRemark] = field(default_factory=dict)  # by the values of `_FACTS`
    declared: list[str] = field(default_factory=list)  # SALT's speakers, the target first

    @property
    def turns(self) -> list[SpeakerTurn]:
        return [entry for entry in self.entries if isinstance(entry, SpeakerTurn)]

    def place(self, line: int) -> str:
        return f"{self.name}:{line}"

    def add_heading(self, line: int, text: str) -> None:
        """Keep a line from above the speech, and take note if it is such as `Age: 4;2`."""
        self.entries.append(SampleRemark(line, text))
        for name, value in facts_in(text).items():
            self.facts.setdefault(name, SampleRemark(line, value))
        if child := _STATED_CHILD.match(text):
            self.facts.setdefault("name", SampleRemark(line, child[1]))
        if age := _STATED_AGE.search(text):
            self.facts["age"] = SampleRemark(line, age[1])


def facts_in(text: str) -> dict[str, str]:
    """`{"name": "Sam", "born": "2020-03-01"}` for `Name: Sam   DOB: 2020-03-01`."""
    fields = filter(None, map(_FACT.fullmatch, _NEXT_FIELD.split(text[:500].strip())))
    return {name: it[2] for it in fields if (name := _FACTS.get(squeezed(it[1])))}


def clean(text: str) -> str:
    """Without what cannot be seen, and with one spelling for each accented letter."""
    return unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))


def squeezed(label: str) -> str:
    """A label as it is compared: `Child's name` is `childsname`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", label).casefold())


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-200:]))


def is_punctuated(turns: list[SpeakerTurn]) -> bool:
    """Whether this transcriber ends sentences, so that a line without a stop goes on."""
    return 3 * sum(is_finished(turn.text) for turn in turns) >= len(turns)


def milliseconds(clock: str) -> int:
    """`1:02.5` is 62,500, and so is `62,5`."""
    seconds = 0.0
    for part in clock.replace(",", ".").split(":"):
        seconds = 60 * seconds + float(part or 0)
    return round(1000 * seconds)
