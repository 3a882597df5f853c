"""What the headers say about the utterances below them."""

import re
from dataclasses import dataclass, field

from morpipe.chat.transcript import Transcript
from morpipe.stream.languages import normal_language
from morpipe.stream.records import Record

DAYS_IN_MONTH = 365.25 / 12

_AGE = re.compile(r"~?(\d{1,3})\+?(?:;(\d{0,2})(?:\.(\d{0,2}))?)?")
_LANGUAGE = re.compile(r"\b(?:[A-Za-z]{3}|[a-z]{2})\b")


def months_of(age: str) -> float | None:
    """`2;06.` is 30 months, and `2;06.15` is 30.49."""
    if not (match := _AGE.fullmatch(age.strip())):
        return None
    years, months, days = (int(part or 0) for part in match.groups())
    return 12 * years + months + (round(days / DAYS_IN_MONTH, 2) if days else 0)


def languages_in(text: str) -> list[str]:
    return [normal_language(code, keep_variety=True) for code in _LANGUAGE.findall(text)]


@dataclass
class Setting:
    """The languages and speakers of a transcript."""

    languages: list[str] = field(default_factory=list)
    speakers: dict[str, Record] = field(default_factory=dict)  # by code, in upper case
    child_months: float | None = None
    ca: bool = False


def read_setting(transcript: Transcript) -> Setting:
    setting, spoken = Setting(), list[str]()

    def speaker(code: str) -> Record:
        return setting.speakers.setdefault(code.strip().upper(), {})

    def note_age(code: str, age: str) -> None:
        if (months := months_of(age)) is not None:
            speaker(code)["months"] = months

    for header in transcript.headers:
        text = transcript.text(header)
        if header.name in ("languages", "language"):
            setting.languages = setting.languages or languages_in(text)
        elif header.name == "options":
            setting.ca = setting.ca or "CA" in re.split(r"\W+", text.upper())
        elif header.name == "participants":
            for code, *rest in filter(None, map(str.split, text.split(","))):
                if rest:
                    speaker(code).setdefault("role", rest[-1])
        elif header.name == "id":
            fields = [part.strip() for part in text.split("|")] + [""] * 8
            languages, corpus, code, age, _, _, _, role = fields[:8]
            spoken = spoken or languages_in(languages)
            note_age(code, age)
            if corpus:
                speaker(code)["corpus"] = corpus
            if role:
                speaker(code)["role"] = role
        elif header.name.startswith("age of "):  # retired
            note_age(header.name.removeprefix("age of "), text)

    setting.languages = setting.languages or spoken
    children = (s for s in setting.speakers.values() if s.get("role", "").lower() == "target_child")
    setting.child_months = next(children, Record()).get("months")
    return setting


class Gems:
    """Follows @Bg, @Eg and @G down a transcript."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._ahead = [h for h in reversed(transcript.headers) if h.name in ("bg", "eg", "g")]
        self._open: dict[str, None] = {}  # labels, the innermost last
        self._lazy = ""  # an @G lasts until the next gem header

    def at(self, line: int) -> str:
        """The innermost gem that is open at a line, which is no earlier than the last asked."""
        while self._ahead and self._ahead[-1].start < line:
            header = self._ahead.pop()
            label = self._transcript.text(header)
            self._lazy = label if header.name == "g" else ""
            if header.name == "bg":
                self._open[label] = None
            elif header.name == "eg" and self._open:
                del self._open[label if label in self._open else next(reversed(self._open))]
        return self._lazy or next(reversed(self._open), "")
