"""A file in any format as records, of which the child's get an analysis."""

import re
from dataclasses import dataclass, field

from morpipe.chat.corpus import TranscriptSource, read_bytes
from morpipe.chat.extract import transcript_records
from morpipe.chat.transcript import Transcript
from morpipe.mor.mor2ud import OldStyleTiers, read_tiers
from morpipe.samples.ages import age_in_months
from morpipe.samples.participants import CHILD, TARGET, means_the_child
from morpipe.samples.sample_formats import is_chat
from morpipe.samples.text2chat import ChatConversion, convert
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.records import Record, drop_stale, is_settled, place_of
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import fast_tag


@dataclass
class ChildSample:
    """One file's records, with the child's among them."""

    file: str
    records: list[Record]
    speaker: str = CHILD
    name: str = ""
    date: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def own(self) -> list[Record]:
        return [record for record in self.records if record["speaker"] == self.speaker]


def read_child_sample(
    source: TranscriptSource, form: str | None, child: str | None, age: str | None, lang: str | None
) -> ChildSample:
    data, conversion = read_bytes(source), None
    if form or not (is_chat(data) or source.path.suffix.lower() == ".cha"):
        conversion = convert(data, source.name, form=form, child=child, age=age, lang=lang)
        inform(conversion, source.name)
        data, child = conversion.text.encode(), CHILD
    records = list(transcript_records(Transcript(data, source.name), tiers=True))
    names = _names(data)
    sample = ChildSample(source.name, records, _child_code(records, names, child, source.name))
    sample.name = names.get(sample.speaker.upper(), "")
    sample.date = _header(data, "Date").replace("-", " ").title()
    if conversion:
        sample.remarks += _remarks_on(conversion)
        for record, line in zip(records, conversion.origins, strict=True):
            record["line"] = line
    for record in sample.own:
        if age is not None:
            record["months"] = age_in_months(age)
        record.setdefault("lang", lang or "eng")
    return sample


def _header(data: bytes, name: str) -> str:
    """Records say nothing of a name or a date, which only this page shows."""
    found = re.search(rf"(?i)[\r\n]@{name}:((?:[^\r\n]|[\r\n]+\t)*)", data.decode())
    return found[1].strip() if found else ""


def _names(data: bytes) -> dict[str, str]:
    """Of the participants who have one, by their codes."""
    entries = map(str.split, _header(data, "Participants").split(","))
    return {it[0].upper(): " ".join(it[1:-1]).replace("_", " ") for it in entries if len(it) > 2}


def _child_code(records: list[Record], names: dict[str, str], child: str | None, file: str) -> str:
    """Who has this code, name or role; or else the target child."""
    roles = {record["speaker"]: record.get("role", "") for record in records}
    if not roles:
        raise MorpipeError("the transcript has no utterance", place=file)
    usual = [TARGET, CHILD] if not child or means_the_child(child) else []
    for wanted in [child.strip("*: "), *usual] if child else usual:
        found = [
            code
            for code, role in roles.items()
            if wanted.casefold() in map(str.casefold, (code, role, names.get(code.upper(), "")))
        ]
        if len(found) == 1:
            return found[0]
    problem = f"no one speaker is {child!r}" if child else "cannot tell which speaker is the child"
    raise MorpipeError(problem, f"give --child with one of {', '.join(roles)}", place=file)


def _remarks_on(conversion: ChatConversion) -> list[str]:
    remarks = []
    if not conversion.child:
        remarks.append("The file names no speakers, so every line was taken as the child's")
    if conversion.repeats:
        remarks.append(f"{counted(conversion.repeats, 'repeat')}, as in “I I want”, counted once")
    if conversion.unconverted:
        pieces = counted(conversion.unconverted, "piece")
        remarks.append(f"{pieces} of the file, such as notes in brackets, not counted as speech")
    return remarks


def analyse(samples: list[ChildSample], fixes: AnyPath | None) -> None:
    """From the file's tiers, or else from the tagger. Words can be counted without either."""
    lacking = [record for sample in samples for record in _take_own_tiers(sample)]
    untagged = [record for record in lacking if bundled_model(record["lang"])]
    for record, tagged in zip(untagged, list(fast_tag(untagged, fixes=fixes)), strict=True):
        record.update(tagged)


def _take_own_tiers(sample: ChildSample) -> list[Record]:
    """Give back the records that are left without an analysis."""
    spoken = [record for record in sample.own if record["words"] and not is_settled(record)]
    lacking, old_style = [], 0
    for record in spoken:
        try:
            read_tiers(record)
        except MorpipeError as error:
            lacking.append(record)
            old_style += isinstance(error, OldStyleTiers)
    kept = len(spoken) - len(lacking)
    if old_style > kept:  # so the rest are CLAN's too, and only look like UD's
        sample.remarks.append("The file's tiers are in CLAN's old style, and were not used")
        for record in spoken:
            drop_stale(record, "model")
        return spoken
    if kept:
        sample.remarks.append(f"The file's own tags were used for {counted(kept, 'utterance')}")
    if unfit := [record for record in lacking if "old_mor" in record]:
        remark = f"{counted(len(unfit), 'utterance')} had tiers that do not fit the words"
        sample.remarks.append(f"{remark}, so those were not used")
        warn(f"{remark}, so those are not used", place_of(unfit[0]))
    return lacking
