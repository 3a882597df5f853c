"""`chat-report`: from samples in any format to a page about the child."""

import os
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from morpipe.chat.corpus import Source, find_sources, read_bytes
from morpipe.chat.extract import transcript_records
from morpipe.chat.transcript import Transcript
from morpipe.measures.norms import read_norms
from morpipe.measures.profile import profiles
from morpipe.mor.mor2ud import read_tiers
from morpipe.reports.clinical.profile_page import ENOUGH_UTTERANCES, ReportedChild, children_page
from morpipe.samples.ages import age_in_months
from morpipe.samples.formats import is_chat
from morpipe.samples.speakers import CHILD, TARGET, means_the_child
from morpipe.samples.text2chat import Conversion, convert
from morpipe.stream.arguments import AnyPath, Paths, Strings, path_list, string_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.records import Record, is_settled
from morpipe.stream.writing import replace_file
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import fast_tag


class SampleReport(NamedTuple):
    html: str
    failed: int  # the files and the child's utterances that could not be read


@dataclass
class _ReadSample:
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


def chat_report(
    *paths: Paths,
    output: AnyPath | None = None,
    form: str | None = None,
    child: str | None = None,
    age: Strings | None = None,
    lang: str | None = None,
    norms: AnyPath | None = None,
    title: str = "",
    first: int | None = None,
    exclude: Strings = (),
    fixes: AnyPath | None = None,
) -> SampleReport:
    """The report on one child's samples, which is also written to `output` if that is given.

    `age` has one age for each file. A file's own tiers are used where they align, and the
    child's other utterances are tagged.
    """
    sources = find_sources(path_list(*paths))
    ages = _ages(string_list(age), len(sources))
    lang = lang and chosen_language(lang, keep_variety=True)
    table = read_norms(norms)
    _refuse_overwriting(output, [*(source.path for source in sources), norms, fixes])
    samples, unread = list[_ReadSample](), dict[str, str]()
    for source, its_age in zip(sources, ages, strict=True):
        try:
            samples.append(_read(source, form, child, its_age, lang))
        except MorpipeError as error:
            if isinstance(error, UsageError) or len(unread) == len(sources) - 1:
                raise
            warn(error)
            unread[source.name] = error.reason
    _tag(samples, fixes)

    children: dict[str, ReportedChild] = {}
    usual_name = next((sample.name for sample in samples if sample.name), "")
    for sample in samples:
        name = sample.name or usual_name
        about = children.setdefault(name.casefold().partition(" ")[0], ReportedChild(name))
        about.dates[sample.file], about.remarks[sample.file] = sample.date, sample.remarks
        for profile in profiles(
            sample.records, speaker=[sample.speaker], first=first, exclude=exclude
        ):
            about.profiles.append(profile)
            if (size := profile.length.utterances) < ENOUGH_UTTERANCES:
                warn(f"only {counted(size, 'utterance')} to count, too few to rely on", sample.file)
    if len(children) > 1:
        warn(f"the files name {len(children)} children, and each gets a report on the one page")
    html = children_page(list(children.values()), table, title=title, unread=unread)
    if output is not None:
        replace_file(output, html.encode())
    failed = sum("error" in record for sample in samples for record in sample.own)
    return SampleReport(html, len(unread) + failed)


def _ages(ages: list[str], files: int) -> list[str | None]:
    if not files:
        raise UsageError("no sample is named")
    if ages and len(ages) != files:
        problem = f"{counted(len(ages), 'age')} for {counted(files, 'file')}"
        raise UsageError(problem, "give --age once for each file, in their order")
    return list(ages) if ages else [None] * files


def _refuse_overwriting(output: AnyPath | None, inputs: list[AnyPath | None]) -> None:
    if output is None or not os.path.isfile(output):
        return
    is_input = any(it and os.path.exists(it) and os.path.samefile(it, output) for it in inputs)
    # As in `chat-report -o *.cha`, where the page's name was forgotten.
    if is_input or os.path.splitext(output)[1].lower() in (".cha", ".slt", ".txt", ".csv"):
        raise UsageError(f"the page would replace {output}", "give -o a name such as report.html")


def _read(
    source: Source, form: str | None, child: str | None, age: str | None, lang: str | None
) -> _ReadSample:
    data, conversion = read_bytes(source), None
    if form or not (is_chat(data) or source.path.suffix.lower() == ".cha"):
        conversion = convert(data, source.name, form=form, child=child, age=age, lang=lang)
        inform(conversion, source.name)
        data, child = conversion.text.encode(), CHILD
    records = list(transcript_records(Transcript(data, source.name), tiers=True))
    names = _names(data)
    sample = _ReadSample(source.name, records, _child_code(records, names, child, source.name))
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


def _remarks_on(conversion: Conversion) -> list[str]:
    remarks = []
    if not conversion.child:
        remarks.append("The file names no speakers, so every line was taken as the child's")
    if conversion.repeats:
        remarks.append(f"{counted(conversion.repeats, 'repeat')}, as in “I I want”, counted once")
    if conversion.unconverted:
        pieces = counted(conversion.unconverted, "piece")
        remarks.append(f"{pieces} of the file, such as notes in brackets, not counted as speech")
    return remarks


def _tag(samples: list[_ReadSample], fixes: AnyPath | None) -> None:
    """Give the child's records their analysis, from the file's tiers or else from the tagger."""
    untagged = []
    for sample in samples:
        spoken = [record for record in sample.own if record["words"] and not is_settled(record)]
        stale = [record for record in spoken if not _takes_own_tiers(record)]
        untagged += [record for record in stale if bundled_model(record["lang"])]
        if kept := len(spoken) - len(stale):
            sample.remarks.append(f"The file's own tags were used for {counted(kept, 'utterance')}")
        if unfit := sum("old_mor" in record for record in stale):
            remark = f"{counted(unfit, 'utterance')} had tiers that do not fit, or are not UD's"
            sample.remarks.append(f"{remark}, so those were not used")
            warn(f"{remark}; they are not used", sample.file)
    for record, tagged in zip(untagged, list(fast_tag(untagged, fixes=fixes)), strict=True):
        record.update(tagged)


def _takes_own_tiers(record: Record) -> bool:
    try:
        read_tiers(record)
    except MorpipeError:
        return False
    return True
