"""`text2chat`: a sample in any of the formats, as a CHAT transcript."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path, PurePath

from morpipe.chat.corpus import STDIN
from morpipe.chat.transcript import Transcript
from morpipe.cutting.cut_transcript import ChangedUnit, cut_transcript
from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE
from morpipe.samples.ages import age_in_months, chat_age, stated_date, stated_months
from morpipe.samples.chat_body import chat_body
from morpipe.samples.formats import read_sample
from morpipe.samples.headings import Headings
from morpipe.samples.participants import CHILD, UNKNOWN, Cast, cast_of
from morpipe.samples.sample import SampleRemark, TypedSample, evened
from morpipe.samples.sample_languages import (
    chosen_languages,
    language_name,
    stated_languages,
    told_language,
    with_marked,
)
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.saved_files import MAX_BYTES, read_start
from morpipe.stream.speakers import dialect_of
from morpipe.stream.tasks import chosen_task

_PROSE = re.compile(r"[^\W\d][^:=]*")


@dataclass
class ChatConversion:
    """A transcript, and what was decided in making it. Utterances go by their index in it."""

    name: str
    child: str  # the label that became CHI; empty if the sample has no labels
    text: str
    origins: list[int]  # each utterance's place in the sample
    unit: str  # what those places count: lines, rows, segments or intervals
    mazes: dict[int, list[str]]  # those that we marked, and not the transcriber
    unconverted: int
    cuts: set[int] = field(default_factory=set)  # utterances cut off from the one before
    assumed: list[str] = field(default_factory=list)  # in whole sentences, which name nobody
    why_no_age: str = ""  # if the heading has an age or dates that settle none

    def __str__(self) -> str:
        who = f"{self.child} is the child" if self.child else "all taken as the child's"
        counts = (
            (len(self.cuts), "cut", "made between clauses"),
            (sum(map(len, self.mazes.values())), "maze", "marked"),
            (self.unconverted, "piece", "kept in comments"),
        )
        done = (f"{counted(count, noun)} {what}" for count, noun, what in counts if count)
        return "; ".join([f"{counted(len(self.origins), 'utterance')}, {who}", *done])


def text2chat(
    path: AnyPath = STDIN,
    *,
    form: str | None = None,
    child: str | None = None,
    age: str | None = None,
    lang: str | None = None,
    task: str | None = None,
    dialect: str | None = None,
    cut: bool = True,
) -> str:
    """The CHAT transcript of typed lines, SALT, a table, captions, annotations or a document.

    `child` is a speaker's label, or `all`; `age` is such as `4;02`, and `lang` such as `spa,eng`.
    What is not given is told from the file. With `cut`, sentences are cut into C-units.
    """
    if Path(path).is_dir():
        raise MorpipeError("a folder", "give one sample at a time", place=str(path))
    name = "stdin" if path == STDIN else str(path)
    data = read_start(path, MAX_BYTES + 1)  # of a long recording, enough to say that it is one
    conversion = convert(
        data, name, form=form, child=child, age=age, lang=lang, task=task, dialect=dialect, cut=cut
    )
    for sentence in conversion.assumed:
        warn(sentence, name)
    inform(conversion, name)
    return conversion.text


def convert(
    data: bytes,
    name: str,
    *,
    form: str | None = None,
    child: str | None = None,
    age: str | None = None,
    lang: str | None = None,
    task: str | None = None,
    dialect: str | None = None,
    cut: bool = True,
) -> ChatConversion:
    """The options are checked first, and prevail over what the file says."""
    months = None if age is None else age_in_months(age)
    languages = chosen_languages(lang) if lang else []
    task, dialect = task and chosen_task(task), dialect and evened(dialect)
    sample = read_sample(data, name, form)
    if not any(turn.text for turn in sample.turns):
        remedy = "each line should have a speaker and what they said, as in C: more juice."
        raise MorpipeError("no utterance found", remedy, place=name)
    headings = Headings(sample)
    cast = cast_of(sample, child, headings.name())
    assumed = list(_assumed(sample, cast))
    languages = languages or _languages(sample, cast, headings, assumed)
    languages = with_marked(languages, (turn.text for turn in sample.turns), name)
    body = chat_body(sample, cast, languages, cut=cut)

    months, why_no_age = stated_months(headings) if months is None else (months, "")
    lines = ["@UTF8", "@Begin", *_speaker_headers(cast, languages, months, headings.sex())]
    has_bullets = any(line.endswith("\x15") for line in body.lines)
    if task and (stated := headings.task()) not in (None, task):
        warn(f"the heading's task is {stated}, and {task} was given in its place", name)
    task, dialect = task or headings.task(), headings.dialect() if dialect is None else dialect
    about = {
        "@Media": has_bullets and f"{_media_name(name)}, audio",
        "@Date": stated_date(headings),
        "@Time Duration": sample.seconds and f"00:00:00-{_clock(sample.seconds)}",
        "@Types": task and f"cross, {task}, unspecified",
        "@Comment": dialect and f"Dialect of {CHILD}: {dialect_of(dialect) or 'none'}",
    }
    lines += (f"{header}:\t{value}" for header, value in about.items() if value)
    text = "".join(f"{line}\n" for line in [*lines, *body.lines, "@End"])
    conversion = ChatConversion(
        name,
        cast.child,
        text,
        body.origins,
        sample.unit,
        body.repeats,
        body.unconverted,
        assumed=assumed,
        why_no_age=why_no_age,
    )
    if cut and not sample.is_salt:  # whose transcriber has cut it
        _cut_into_c_units(conversion)
    return conversion


def _languages(
    sample: TypedSample, cast: Cast, headings: Headings, assumed: list[str]
) -> list[str]:
    own: list[str] = []
    others: list[str] = []
    for turn in filter(lambda turn: turn.text, sample.turns):
        (own if cast.code_of(turn) == CHILD else others).append(turn.text)
    if stated := stated_languages(headings, own):
        return stated
    if (told := told_language(own, others, sample.name)) != ASSUMED_LANGUAGE:
        spoken = language_name(told)
        assumed.append(f"The sample names no language, and its words show it to be {spoken}.")
    return [told]


def _assumed(sample: TypedSample, cast: Cast) -> Iterator[str]:
    """What the reader of a report should know of how the sample was read."""
    if not cast.child:
        yield "The sample names no speaker, so all of it is taken as the child's."
    turns = [turn for turn in sample.turns if turn.text]
    below = dropwhile(lambda entry: isinstance(entry, SampleRemark), sample.entries)
    found = {
        "Speech with no label is taken as that of the speaker above": [
            turn.line for turn in turns if turn.is_carried
        ],
        "Speech with no known speaker is not counted as the child's": [
            turn.line for turn in turns if cast.code_of(turn) == UNKNOWN
        ],
        "Text with no label is taken for a note, and is not counted": [
            it.line for it in below if isinstance(it, SampleRemark) and _PROSE.fullmatch(it.text)
        ],
    }
    yield from (f"{what}: {_places(lines, sample)}." for what, lines in found.items() if lines)


def _places(lines: list[int], sample: TypedSample) -> str:
    """`lines 3, 9, 12 and 40 more`."""
    lines = list(dict.fromkeys(lines))
    more = f" and {len(lines) - 5:,} more" if lines[5:] else ""
    return f"{sample.unit}{'s' if lines[1:] else ''} {', '.join(map(str, lines[:5]))}{more}"


def _speaker_headers(
    cast: Cast, languages: list[str], months: float | None, sex: str
) -> Iterator[str]:
    speakers = dict.fromkeys(cast.speakers.values())
    yield f"@Languages:\t{', '.join(languages)}"
    yield "@Participants:\t" + ", ".join(" ".join(filter(None, who)) for who in speakers)
    for code, _, role in speakers:
        about = f"{'' if months is None else chat_age(months)}|{sex}" if code == CHILD else "|"
        yield f"@ID:\t{', '.join(languages)}|sample|{code}|{about}|||{role}|||"


def _media_name(name: str) -> str:
    """A recording is called as its transcript is."""
    return re.sub(r"[^\w.-]+", "_", PurePath(name).stem) or "sample"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _cut_into_c_units(conversion: ChatConversion) -> None:
    """Each unit keeps the place of its sentence."""
    cut = cut_transcript(Transcript(conversion.text.encode(), conversion.name))
    units = [
        (origin, unit)
        for at, origin in enumerate(conversion.origins)
        for unit in cut.changes.get(at + 1, [ChangedUnit(False, conversion.mazes.get(at, []))])
    ]
    conversion.text = cut.data.decode()
    conversion.origins = [origin for origin, _ in units]
    conversion.cuts = {at for at, (_, unit) in enumerate(units) if unit.is_cut_off}
    conversion.mazes = {at: unit.mazes for at, (_, unit) in enumerate(units) if unit.mazes}
