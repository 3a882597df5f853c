"""The page's words for what records and profiles hold as codes and numbers."""

from collections.abc import Iterator, Sequence
from datetime import date

from morpipe.reports.clinical.reported_sample import ReportedSample
from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.messages import counted
from morpipe.stream.records import Record

TASKS = {
    "conversation": "conversation or play",
    "narrative": "telling stories",
    "other": "neither conversation nor a story",
}
SUBSCALES = {
    "N": "Noun phrases",
    "V": "Verb phrases",
    "Q": "Questions and negation",
    "S": "Sentence structure",
}
# Why an utterance is left out, after "it" or "they".
LEFT_OUT = {
    "unintelligible": "could not be fully made out",
    "unfinished": "broke off or trailed away",
    "wordless": "had no word, or only fillers such as “um”",
    "excluded": "lay outside the part that counts, or had a code that is set aside",
    "untagged": "could not be analysed",
}


def age_of(sample: ReportedSample) -> str:
    """Nobody counts an adult's months."""
    years, months = divmod(int(sample.months or 0), 12)
    parts = [counted(years, "year")] if years else []
    parts += [counted(months, "month")] if months and sample.is_child else []
    return ", ".join(parts) or "under a month"


def long_date(iso: str) -> str:
    day = date.fromisoformat(iso)
    return f"{day.day} {day:%B %Y}"


def speaker_label(sample: ReportedSample, record: Record) -> str:
    """By role, since a code is often a name."""
    if sample.is_own(record):
        return "Child" if sample.is_child else "Speaker"
    role = record.get("role", "").removeprefix("Target_")
    return {"": "Other", "Child": "Other child", "Investigator": "Examiner"}.get(role, role)


def task_conflict(sample: ReportedSample) -> str:
    """Empty unless the user's task is not the file's, which decides what norms it meets."""
    stated, given = sample.own[0].get("task"), sample.profile.task
    if not stated or stated == given:
        return ""
    return f"The file gives its task as {TASKS[stated]}, but it was treated as {TASKS[given]}."


def why_unread(sample: ReportedSample, gem: Strings) -> str:
    """What became of the utterances that no measure read."""
    first = sample.profile.counting.first
    size = f"the first {counted(first, 'utterance')} that count" if first else ""
    part = f"the part named {' or '.join(name_list(gem))}" if gem else ""
    return f"the report is on only {', in '.join(filter(None, (size, part)))}"


def remarks_on(sample: ReportedSample) -> Iterator[str]:
    """Sentences on how the file was read and how its utterances were counted."""
    for remark in sample.reading.remarks:  # a conversion calls any main speaker the child
        yield remark if sample.is_child else remark.replace("the child", "the speaker")
    counting = sample.profile.counting
    if counting.rules == "salt":
        yield "Length is counted by the rules of the program SALT, as the norms for this task were."
    if counting.gems:
        yield f"As in the norms, only the parts {', '.join(counting.gems)} count."
    yield from (f"{note}." for note in sample.profile.length.note.split(". ") if note)


def span_of(sample: ReportedSample, records: Sequence[Record]) -> str:
    """`lines 7 to 140`: where the utterances that a score read begin and end."""
    if not (lines := [record["line"] for record in records if "line" in record]):
        return ""
    unit = sample.reading.unit
    return f"{unit} {lines[0]}" if lines[0] == lines[-1] else f"{unit}s {lines[0]} to {lines[-1]}"
