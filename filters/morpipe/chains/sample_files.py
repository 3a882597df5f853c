"""A file in any format as records, of which the main speaker's get an analysis."""

from dataclasses import dataclass
from typing import Any

from morpipe.chat.corpus import TranscriptSource, read_bytes
from morpipe.chat.extract import transcript_records
from morpipe.chat.transcript import Transcript
from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE
from morpipe.mor.mor2ud import OldStyleTiers, read_tiers
from morpipe.reports.clinical.reported_sample import FileReading, main_speakers
from morpipe.samples.ages import age_in_months
from morpipe.samples.participants import CHILD, means_the_child
from morpipe.samples.sample_formats import is_chat
from morpipe.samples.text2chat import convert
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.records import Record, drop_stale, is_settled, place_of
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import fast_tag


@dataclass
class SampleFile:
    name: str
    records: list[Record]  # everyone's
    reading: FileReading

    @property
    def own(self) -> list[Record]:
        return [record for record in self.records if record.get("speaker") == self.reading.speaker]

    @property
    def failures(self) -> int:
        return sum("error" in record for record in self.own or self.records)


def read_sample_file(source: TranscriptSource, **options: Any) -> SampleFile:
    """`options` are those of `convert`."""
    data = read_bytes(source)
    if options["form"] or not (is_chat(data) or source.path.suffix.lower() == ".cha"):
        return _converted(data, source.name, options)
    records = _records(data, source.name)
    speaker = _speaker(records, options["child"], source.name)
    file = SampleFile(source.name, records, FileReading(speaker))
    for record in file.own:
        if options["age"] is not None:
            record["months"] = age_in_months(options["age"])
    if untold := [record for record in file.own if "lang" not in record]:
        lang = chosen_language(
            (options["lang"] or ASSUMED_LANGUAGE).split(",")[0], keep_variety=True
        )
        for record in untold:
            record["lang"] = lang
        if not options["lang"]:
            file.reading.remarks.append("The file states no language, so English was assumed.")
    return file


def unread_file(source: TranscriptSource, error: MorpipeError) -> SampleFile:
    return SampleFile(source.name, [{"file": source.name, "error": error.reason}], FileReading())


def _converted(data: bytes, name: str, options: dict[str, Any]) -> SampleFile:
    conversion = convert(data, name, **options)
    inform(conversion, name)
    records = _records(conversion.text.encode(), name)
    for record, line in zip(records, conversion.origins, strict=True):
        record["line"] = line
    reading = FileReading(_speaker(records, CHILD, name))
    if not conversion.child:
        reading.remarks.append(
            "The file names no speakers, so every line was taken as the child’s."
        )
    return SampleFile(name, records, reading)


def _records(data: bytes, name: str) -> list[Record]:
    if records := list(transcript_records(Transcript(data, name), tiers=True, names=True)):
        return records
    raise MorpipeError("the transcript has no utterance", place=name)


def _speaker(records: list[Record], wanted: str | None, file: str) -> str:
    """Who has this code, name or role; or else whom the sample was taken of."""
    speakers = {record["speaker"]: record for record in records}
    found = [code for code, record in speakers.items() if wanted and _is_called(record, wanted)]
    if not found and (not wanted or means_the_child(wanted)):
        found = main_speakers(records)
    if len(found) == 1:
        return found[0]
    problem = f"no one speaker is {wanted!r}" if wanted else "cannot tell whose sample this is"
    raise MorpipeError(problem, f"give --child with one of {', '.join(speakers)}", place=file)


def _is_called(record: Record, wanted: str) -> bool:
    labels = record["speaker"], record.get("role", ""), record.get("name", "")
    return wanted.strip("*: ").casefold() in map(str.casefold, labels)


def analyse(files: list[SampleFile], fixes: AnyPath | None) -> None:
    """From the files' tiers, or else from the tagger. Words can be counted without either."""
    lacking = [record for file in files for record in _take_own_tiers(file)]
    untagged = [record for record in lacking if bundled_model(record["lang"])]
    for record, tagged in zip(untagged, list(fast_tag(untagged, fixes=fixes)), strict=True):
        record.update(tagged)


def _take_own_tiers(file: SampleFile) -> list[Record]:
    """Give back the records that are left without an analysis."""
    spoken = [record for record in file.own if record["words"] and not is_settled(record)]
    lacking, old_style, remarks = [], 0, file.reading.remarks
    for record in spoken:
        try:
            read_tiers(record)
        except MorpipeError as error:
            lacking.append(record)
            old_style += isinstance(error, OldStyleTiers)
    kept = len(spoken) - len(lacking)
    if old_style > kept:  # so the rest are CLAN's too, and only look like UD's
        remarks.append("The file’s own tags are in CLAN’s old style, and were not used.")
        for record in spoken:
            drop_stale(record, "model")
        return spoken
    if kept:
        remarks.append(f"The file’s own tags were used for {counted(kept, 'utterance')}.")
    if stale := [record for record in lacking if "old_mor" in record]:
        remark = f"{counted(len(stale), 'utterance')} had tags that do not fit the words"
        remarks.append(f"{remark}, so those were made again.")
        warn(f"{remark}, so those are made again", place_of(stale[0]))
    return lacking
