"""What the headers say about the utterances below them."""

import re
from collections.abc import Iterator
from typing import Literal, get_args

from morpipe.chat.dates import date_readings
from morpipe.chat.lines import ChatLine
from morpipe.chat.transcript import ChatUtterance, LineFault, Transcript
from morpipe.stream.languages import normal_language
from morpipe.stream.records import Record, StudyDesign
from morpipe.stream.speakers import DAYS_IN_MONTH, dialect_of, known_dialect, sex_of
from morpipe.stream.tasks import task_of

_AGES = [
    re.compile(r"~?(\d{1,3})\+?(?: *[;:] *(\d{0,2})(?: *[.;:,] *(\d{0,2})\.?)?)?"),
    re.compile(
        r"P?(?=\d)(?:(\d{1,3}) *y(?:ears?|rs?)?[ ,;.]*)?"
        r"(?:(\d{1,3}) *m(?:onths?|os?|ths?)?[ ,;.]*)?"
        r"(?:(\d{1,2}) *d(?:ays?)?)?",
        re.IGNORECASE,
    ),
]
# A child's age of one number from here up is as likely in months as in years.
_LEAST_UNCLEAR_AGE = 10
_LANGUAGE = re.compile(r"(?<![\w-])(?:[A-Za-z]{3,}|[a-z]{2})\b")  # not the CA of `eng, CA`
_CODE = re.compile(r"[\w'+-]+")
_DIALECT = re.compile(r"dialect(?: of ([\w'+-]+))? *[:=](.*)", re.IGNORECASE)
_CLOCK = r"(\d\d?):(\d\d):(\d\d)"  # with seconds, as 10:30 may be hours or minutes
_STRETCH = re.compile(rf"(?:{_CLOCK} *- *)?{_CLOCK}")
_DESIGNS = {design: design for design in get_args(StudyDesign)}
_NO_GROUP = ("", "unspecified", "unknown")
_OPENING = ("languages", "participants", "id")
_GEMS = ("bg", "eg", "g")


def months_of(age: str) -> float | None:
    """`2;06.` is 30 months, as are `2:06` and `2y6m`. `2;06.15` is 30.49, and `2.6` is unclear."""
    for shape in _AGES:
        if match := shape.fullmatch(age.strip()):
            years, months, days = (int(part or 0) for part in match.groups())
            return 12 * years + months + (round(days / DAYS_IN_MONTH, 2) if days else 0)
    return None


def languages_in(text: str) -> list[str]:
    """Of a list of codes, or of names such as `English, Spanish`."""
    return [normal_language(name, keep_variety=True) for name in _LANGUAGE.findall(text)]


class HeaderState:
    """Follows the headers down a file. A transcript that is joined to another starts afresh."""

    def __init__(self, names: bool = False) -> None:
        self._names = names
        self._part = 1
        self._inherited: list[str] = []
        self._begin()

    def _begin(self) -> None:
        self.ca = False
        self.languages = self._inherited
        self._languages_from = ""  # the header that gave them
        self._speakers: dict[str, Record] = {}  # by code, in upper case
        self._sample: Record = {}  # what holds whoever speaks
        self._participant: Record = {}  # what is said of the one under study, by no code
        self._declared: dict[str, list[str]] = {}  # the spellings of each code
        self._spelled: dict[str, str] = {}
        self._open_gems: dict[str, None] = {}  # labels, the innermost last
        self._lazy_gem = ""  # an @G lasts until the next gem header
        self._facts: dict[str, Record] = {}
        self._has_speech = self._has_ended = False

    def follow(self, transcript: Transcript) -> Iterator[ChatUtterance | LineFault]:
        """The utterances and the faults of other lines. The headers above each are taken in."""
        for part in transcript.walk():
            if isinstance(part, ChatUtterance):
                self._has_speech = True
                yield part
            elif isinstance(part, ChatLine):
                problems = self._read(part, transcript.text(part))
                yield from (LineFault(part.number, problem) for problem in problems)
            else:
                yield part

    def facts_of(self, code: str) -> Record:
        """The keys that the headers so far give to an utterance by this speaker."""
        if facts := self._facts.get(code):
            return facts
        facts = self._facts[code] = {"speaker": self._one_spelling(code)}
        if self._part > 1:
            facts["part"] = self._part
        speaker = self._speakers.get(code.upper(), {})
        if _is_under_study(code, speaker):
            facts.update(self._participant)
        facts.update(speaker)
        facts.update(self._sample)
        if not facts.get("dialect"):
            facts.pop("dialect", None)
        child = next(filter(_is_target_child, self._speakers.values()), Record())
        if "months" in child:
            facts["child_months"] = child["months"]
        if gem := self._lazy_gem or next(reversed(self._open_gems), ""):
            facts["gem"] = gem
        return facts

    def _read(self, header: ChatLine, text: str) -> list[str]:
        """Take a header in, and say what is wrong with it."""
        name, problems = header.name, []
        self._facts = {}
        # A file without its last line end leaves `@End@Begin`.
        if self._has_speech and (name.endswith("begin") or (self._has_ended and name in _OPENING)):
            self._part, self._inherited = self._part + 1, self.languages
            self._begin()
            problem = "another transcript starts here, and is read by its own headers"
            problems.append(f"{problem}; CHAT wants a file for each")
        if text and not header.has_colon and name in (*_OPENING, "options", *_GEMS):
            problems.append("the header has no colon; write it as in @ID: and a tab")
        if name in ("languages", "language"):
            self._note_languages(text, "languages")
        elif name == "options":
            self.ca = self.ca or "CA" in re.split(r"\W+", text.upper())
        elif name == "participants":
            self._note_participants(text)
        elif name == "id":
            problems += self._note_id(text)
        elif name.startswith("age of "):  # retired
            problems += self._note_age(name.removeprefix("age of "), text)
        elif name == "date":
            problems += _note_date(self._sample, "date", text)
        elif name.startswith("birth of ") and self._names:
            problems += _note_date(self._speaker(name.removeprefix("birth of ")), "born", text)
        elif name == "time duration":
            self._note_duration(text)
        elif name in ("types", "type"):
            self._note_types(text)
        elif name == "comment" and (stated := _DIALECT.fullmatch(text)):
            whose = self._speaker(stated[1]) if stated[1] else self._participant
            whose["dialect"] = dialect_of(stated[2])
        elif name in _GEMS:
            self._note_gem(name, text)
        elif name.partition("@")[0].strip("\ufeff") == "end":
            self._has_ended = True
        return problems

    def _one_spelling(self, code: str) -> str:
        """`*chi:` is `CHI`, unless @Participants has both."""
        declared = self._declared.get(code.upper(), [code])
        usual = self._spelled.setdefault(code.upper(), code if code.isupper() else declared[0])
        return code if code in declared and len(set(declared)) > 1 else usual

    def _speaker(self, code: str) -> Record:
        return self._speakers.setdefault(code.strip().upper(), {})

    def _note_languages(self, text: str, header: str) -> None:
        """The first @Languages counts, or else the first @ID."""
        if self._languages_from not in ("languages", header) and (found := languages_in(text)):
            self.languages, self._languages_from = found, header

    def _note_participants(self, text: str) -> None:
        for code, *rest in filter(None, map(str.split, text.split(","))):
            self._declared.setdefault(code.upper(), []).append(code)
            if rest:
                self._speaker(code).setdefault("role", rest[-1])
            if self._names and rest[:-1]:
                self._speaker(code)["name"] = " ".join(rest[:-1]).replace("_", " ")

    def _note_id(self, text: str) -> list[str]:
        fields = [part.strip() for part in text.split("|")] + [""] * 8
        languages, corpus, code, age, sex, group, _, role = fields[:8]
        self._note_languages(languages, "id")
        if not _CODE.fullmatch(code):
            problem = "the @ID is ignored, as its third field is no speaker's code"
            return [f"{problem}; write it as eng|corpus|CHI|2;06.|female|||Target_Child|||"]
        speaker = self._speaker(code)
        if role:
            speaker["role"] = role
        problems = self._note_age(code, age)
        if corpus:
            speaker["corpus"] = corpus
        if known := sex_of(sex):
            speaker["sex"] = known
        speaker.update(_group_facts(group))
        return problems

    def _note_duration(self, text: str) -> None:
        """Each stretch adds to the sample's length."""
        for stretch in filter(None, map(_STRETCH.fullmatch, re.split(" *[,;] *", text))):
            clock = [int(part or 0) for part in stretch.groups()]
            start, end = (3600 * h + 60 * m + s for h, m, s in (clock[:3], clock[3:]))
            if end > start:
                self._sample["duration"] = self._sample.get("duration", 0) + end - start

    def _note_types(self, text: str) -> None:
        """`cross, narrative, SLI` gives the design, the activity and the group."""
        fields = []
        for part in re.findall(r"[^\s,;|]+", text):
            if design := _DESIGNS.get(part.lower()):
                self._sample["design"] = design
            else:
                fields.append(part)
        group = fields.pop() if fields[1:] and task_of(fields[-1]) in (None, "other") else ""
        if fields:
            self._sample["task"] = task_of(" ".join(fields)) or "other"
        self._participant.update(_group_facts(group))

    def _note_age(self, code: str, age: str) -> list[str]:
        speaker, months = self._speaker(code), months_of(age)
        is_bare = months is not None and age.isdecimal() and _is_target_child(speaker)
        if months is not None and not (is_bare and int(age) >= _LEAST_UNCLEAR_AGE):
            speaker["months"] = months
        elif age:
            cause = "may be years or months" if is_bare else "cannot be read"
            problem = f"the age {age[:30]!r} of {code.upper()} {cause}, and is left out"
            return [f"{problem}; write years;months.days, as 2;06. or 2;06.15"]
        return []

    def _note_gem(self, kind: str, label: str) -> None:
        gems = self._open_gems
        self._lazy_gem = label if kind == "g" else ""
        if kind == "bg":
            gems[label] = None
        elif kind == "eg" and gems:
            del gems[label if label in gems else next(reversed(gems))]


def _note_date(facts: Record, key: Literal["date", "born"], text: str) -> list[str]:
    days = set(date_readings(text).values())
    facts.pop(key, None)
    if len(days) == 1:
        facts[key] = days.pop().isoformat()
    elif text:
        cause = "may have the day or the month first" if days else "cannot be read"
        return [f"the date {text[:30]!r} {cause}, and is left out; write it as 04-MAR-2021"]
    return []


def _group_facts(group: str) -> Record:
    if group.lower() in _NO_GROUP:
        return {}
    dialect = known_dialect(group)
    return {"group": group, "dialect": dialect} if dialect else {"group": group}


def _is_under_study(code: str, speaker: Record) -> bool:
    role = speaker.get("role", "").lower()
    return role in ("target_child", "target_adult", "participant") or code.upper() in ("CHI", "PAR")


def _is_target_child(speaker: Record) -> bool:
    return speaker.get("role", "").lower() == "target_child"
