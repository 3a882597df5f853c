"""A file in any format as records, of which the main speaker's get an analysis."""

from dataclasses import dataclass
from typing import NamedTuple

from morpipe.chat.corpus import MAX_FILE_BYTES, TranscriptSource, read_bytes
from morpipe.chat.extract import transcript_records
from morpipe.chat.transcript import Transcript
from morpipe.languages.parts.measuring import ASSUMED_LANGUAGE
from morpipe.mor.mor2ud import OldStyleTiers, read_tiers
from morpipe.reports.clinical.reported_sample import FileReading, main_speakers
from morpipe.samples.ages import age_in_months
from morpipe.samples.formats import is_chat
from morpipe.samples.participants import CHILD, EVERYONE, means_the_child
from morpipe.samples.sample_languages import chosen_languages
from morpipe.samples.text2chat import convert
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.records import Record, drop_stale, is_settled, place_of
from morpipe.stream.saved_files import MAX_BYTES, read_start
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import fast_tag


class FileOptions(NamedTuple):
    """What the user says of a file, as `convert` takes it. Records keep the file's own task."""

    form: str | None
    child: str | None
    age: str | None
    lang: str | None
    dialect: str | None
    cut: bool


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


def read_sample_file(source: TranscriptSource, options: FileOptions) -> SampleFile:
    is_named_chat = source.path.suffix.lower() == ".cha"
    if not is_named_chat and source.path.is_file() and source.path.stat().st_size > MAX_FILE_BYTES:
        # It is too long to be read, and its start tells whether it is a recording.
        return _converted(read_start(source.path, MAX_BYTES + 1), source.name, options)
    data = read_bytes(source)
    is_transcript = not options.form and (is_named_chat or is_chat(data))
    file = (_transcribed if is_transcript else _converted)(data, source.name, options)
    has_time = options.age is not None or "date" in file.records[0]
    file.reading.is_listed = has_time and not source.in_folder
    return file


def unread_file(source: TranscriptSource, error: MorpipeError) -> SampleFile:
    return SampleFile(source.name, [{"file": source.name, "error": error.reason}], FileReading())


def _transcribed(data: bytes, name: str, options: FileOptions) -> SampleFile:
    records = _records(data, name)
    file = SampleFile(name, records, FileReading(_speaker(records, options.child, name)))
    if not options.lang and any("lang" not in record for record in file.own):
        file.reading.remarks.append("The file states no language, so English was assumed.")
    lang, *_ = chosen_languages(options.lang or ASSUMED_LANGUAGE)
    for record in file.own:
        record.setdefault("lang", lang)
        if options.age is not None:
            record["months"] = age_in_months(options.age)
    return file


def _converted(data: bytes, name: str, options: FileOptions) -> SampleFile:
    conversion = convert(data, name, **options._asdict())
    for sentence in conversion.assumed:
        warn(sentence, name)
    inform(conversion, name)
    records = _records(conversion.text.encode(), name)
    for record, line in zip(records, conversion.origins, strict=True):
        record["line"] = line
    reading = FileReading(
        _speaker(records, CHILD, name),
        conversion.unit,
        list(conversion.assumed),
        cuts={index + 1 for index in conversion.cuts},
        mazes={index + 1: mazes for index, mazes in conversion.mazes.items()},
        why_no_age=conversion.why_no_age,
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
    if not found and (not wanted or wanted.casefold() == EVERYONE or means_the_child(wanted)):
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
