"""`text2chat`: a sample in any of the formats, as a CHAT transcript."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path, PurePath

from morpipe.chat.corpus import STDIN, find_sources, read_bytes
from morpipe.samples.ages import age_in_months, chat_age, stated_date, stated_months
from morpipe.samples.capitals import NameCapitals
from morpipe.samples.participants import CHILD, Participant, cast_of
from morpipe.samples.salt_speech import SaltReader
from morpipe.samples.sample import SampleRemark, SpeakerTurn, TypedSample, squeezed
from morpipe.samples.sample_formats import read_sample
from morpipe.samples.speech import SpeechReader
from morpipe.samples.utterance_draft import UtteranceDraft
from morpipe.stream.arguments import AnyPath, path_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted, inform, warn

_SEXES = {
    **dict.fromkeys(("m", "male", "boy"), "male"),
    **dict.fromkeys(("f", "female", "girl"), "female"),
}


@dataclass
class ChatConversion:
    """A transcript, and what was decided in making it."""

    name: str
    child: str  # the label that became CHI; empty if the sample has no labels
    lines: list[str] = field(default_factory=list)
    origins: list[int] = field(default_factory=list)  # each utterance's line in the sample
    repeats: int = 0
    unconverted: int = 0

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def __str__(self) -> str:
        who = f"{self.child} is the child" if self.child else "all taken as the child's"
        said = [f"{counted(len(self.origins), 'utterance')}, {who}"]
        if self.repeats:
            said.append(f"{counted(self.repeats, 'repeat')} marked as retraced")
        if self.unconverted:
            said.append(f"{counted(self.unconverted, 'piece')} kept in comments")
        return "; ".join(said)


def text2chat(
    path: AnyPath = STDIN,
    *,
    form: str | None = None,
    child: str | None = None,
    age: str | None = None,
    lang: str | None = None,
) -> str:
    """The CHAT transcript of a file of typed lines, SALT, a table or subtitles.

    `child` is a speaker's label, and `age` such as `4;02`. These, `lang` and the `form` are
    told from the file if they are not given.
    """
    if Path(path).is_dir():
        raise MorpipeError("a folder", "give one sample at a time", place=str(path))
    [source] = find_sources(path_list(path))
    conversion = convert(
        read_bytes(source), source.name, form=form, child=child, age=age, lang=lang
    )
    inform(conversion, source.name)
    return conversion.text


def convert(
    data: bytes,
    name: str,
    *,
    form: str | None = None,
    child: str | None = None,
    age: str | None = None,
    lang: str | None = None,
) -> ChatConversion:
    months = None if age is None else age_in_months(age)
    lang = lang and chosen_language(lang, keep_variety=True)
    form, sample = read_sample(data, name, form)
    if not any(turn.text for turn in sample.turns):
        remedy = "each line should have a speaker and what they said, as in C: more juice."
        raise MorpipeError("no utterance found", remedy, place=name)
    lang = lang or _stated_language(sample)
    label, cast = cast_of(sample, child)
    if not label:
        warn("the lines name no speaker; label them if an adult speaks too", name)
    names = (word for who in cast.values() for word in who.name.split("_"))
    capitals = NameCapitals((turn.text for turn in sample.turns), names, lang)
    reader = (SaltReader if form == "salt" else SpeechReader)(lang, capitals)

    conversion = ChatConversion(name, label)
    body = list(_body(sample, cast, reader, conversion))
    conversion.repeats = reader.repeats
    head = _headers(sample, cast, lang, stated_months(sample) if months is None else months)
    has_bullets = any(line.endswith("\x15") for line in body)
    media = [f"@Media:\t{_media_name(name)}, audio"] if has_bullets else []
    date = [f"@Date:\t{day}"] if (day := stated_date(sample)) else []
    conversion.lines = ["@UTF8", "@Begin", *head, *media, *date, *body, "@End"]
    return conversion


def _stated_language(sample: TypedSample) -> str:
    if stated := sample.facts.get("language"):
        try:
            return chosen_language(re.split(r"\W", stated.text)[0] or "?", keep_variety=True)
        except UsageError:
            problem = f"{stated.text!r} is not a language that we know, so English is assumed"
            warn(f"{problem}; give --lang", sample.place(stated.line))
    return "eng"


def _headers(
    sample: TypedSample, cast: dict[str, Participant], lang: str, months: float | None
) -> Iterator[str]:
    yield f"@Languages:\t{lang}"
    yield "@Participants:\t" + ", ".join(" ".join(filter(None, who)) for who in cast.values())
    sex = _SEXES.get(sample.facts["sex"].text.lower(), "") if "sex" in sample.facts else ""
    for code, _, role in cast.values():
        about = f"{'' if months is None else chat_age(months)}|{sex}" if code == CHILD else "|"
        yield f"@ID:\t{lang}|sample|{code}|{about}|||{role}|||"


def _media_name(name: str) -> str:
    """A recording is called as its transcript is."""
    return re.sub(r"[^\w.-]+", "_", PurePath(name).stem) or "sample"


def _body(
    sample: TypedSample,
    cast: dict[str, Participant],
    reader: SpeechReader,
    conversion: ChatConversion,
) -> Iterator[str]:
    _supply_ends(sample.turns)
    clock = _BulletClock()
    for entry in sample.entries:
        if isinstance(entry, SampleRemark):
            yield from _comment("@Comment", [entry.text])
            continue
        drafts, unconverted = reader.read(entry.text)
        for text in unconverted:
            warn(
                f"{text[:60]!r} has no form in CHAT, and is kept in a comment",
                sample.place(entry.line),
            )
        conversion.unconverted += len(unconverted)
        if not drafts:
            yield from _comment("@Comment", entry.notes)
            continue
        drafts[-1].comments += entry.notes
        code = cast[squeezed(entry.speaker)].code
        for draft, bullet in zip(drafts, clock.bullets(entry, code, drafts), strict=True):
            conversion.origins.append(entry.line)
            yield f"*{code}:\t{draft.main_tier()}{bullet}"
            yield from _comment("%com", draft.comments)


def _comment(tier: str, texts: list[str]) -> Iterator[str]:
    if text := "; ".join(filter(None, (" ".join(text.split()) for text in texts))):
        yield f"{tier}:\t{text}"


def _supply_ends(turns: list[SpeakerTurn]) -> None:
    """A turn that has only a start lasts until the next one."""
    for turn, following in pairwise(turns):
        if turn.end is None:
            turn.end = following.start


class _BulletClock:
    """Bullets as CHAT wants them: they never go back, and nobody overlaps with themselves."""

    def __init__(self) -> None:
        self._latest = 0
        self._free: dict[str, int] = {}

    def bullets(self, turn: SpeakerTurn, code: str, drafts: list[UtteranceDraft]) -> Iterator[str]:
        """A turn's utterances share its time by their length."""
        if turn.start is None or turn.end is None:
            yield from [""] * len(drafts)
            return
        lengths = [len(draft.parts) or 1 for draft in drafts]
        first, span, total, done = turn.start, turn.end - turn.start, sum(lengths), 0
        for length in lengths:
            start = max(first + span * done // total, self._latest, self._free.get(code, 0))
            end = first + span * (done := done + length) // total
            if start < end:
                self._latest, self._free[code] = start, end
            yield f" \x15{start}_{end}\x15" if start < end else ""
