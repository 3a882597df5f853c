"""Which samples are of one person, and in what order they were taken."""

from collections.abc import Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from more_itertools import map_reduce

from morpipe.reports.clinical.reported_sample import ReportedSample
from morpipe.stream.messages import warn
from morpipe.stream.records import Record
from morpipe.stream.speakers import DAYS_IN_MONTH

_TERM = 3 * DAYS_IN_MONTH
_NO_CORPUS = {"sample", "change_corpus_later"}  # as text2chat and CLAN fill the field


class ReportedPerson(NamedTuple):
    samples: list[ReportedSample]  # the latest last
    order: str  # "date", "age", or "" where they stand as they were given

    @property
    def name(self) -> str:
        return next(filter(None, map(_name, self.samples)), "")

    @property
    def is_assumed(self) -> bool:
        """Whether some sample is taken for this person's without a name to show it."""
        return len(self.samples) > 1 and not all(map(_name, self.samples))


def people_of(samples: Sequence[ReportedSample]) -> list[ReportedPerson]:
    """Samples are of one person if they have the same whole name, or are a series in one folder,
    and if nothing else that they say of the speaker disagrees."""
    groups = _by_name([sample for sample in samples if _name(sample)])
    named = list(groups)
    unnamed = (sample for sample in samples if not _name(sample))
    for place, found in map_reduce(unnamed, _place).items():
        hosts = [group for group in named if place in map(_place, group)]
        if len(hosts) == 1 and _is_series([*hosts[0], *found]):
            hosts[0] += found
        else:  # where any two differ, nothing tells which of the rest belong together
            groups += [found] if _is_series(found) else [[sample] for sample in found]
    given = {sample.key: at for at, sample in enumerate(samples)}
    for group in groups:
        group.sort(key=lambda sample: given[sample.key])
    return [_in_order(group) for group in sorted(groups, key=lambda group: given[group[0].key])]


def _by_name(samples: Sequence[ReportedSample]) -> list[list[ReportedSample]]:
    namesakes: dict[str, list[list[ReportedSample]]] = {}
    for sample in samples:
        groups = namesakes.setdefault(_name(sample).casefold(), [])
        if own := next((group for group in groups if _agree([*group, sample])), None):
            own.append(sample)
            continue
        if groups:
            other = groups[0][0].profile.length.file
            problem = f"the name is as in {other}, but the sex, corpus or birthday is not"
            warn(f"{problem}, so this is taken for another person", sample.profile.length.file)
        groups.append([sample])
    return [group for groups in namesakes.values() for group in groups]


def _in_order(samples: list[ReportedSample]) -> ReportedPerson:
    if all("date" in sample.opening for sample in samples):
        samples.sort(key=lambda sample: (sample.opening["date"], sample.months or 0))
        return ReportedPerson(samples, "date")
    if all(sample.months is not None for sample in samples):
        return ReportedPerson(sorted(samples, key=lambda sample: sample.months or 0), "age")
    return ReportedPerson(samples, "")


def _name(sample: ReportedSample) -> str:
    return " ".join(sample.opening.get("name", "").replace("_", " ").split())


def _place(sample: ReportedSample) -> tuple[PurePosixPath, str]:
    return PurePosixPath(sample.opening.get("file", "")).parent, sample.profile.length.speaker


def _is_series(samples: Sequence[ReportedSample]) -> bool:
    """Whether something other than a name shows that these follow one person over time."""
    openings = [sample.opening for sample in samples]
    groups = {record["group"].casefold() for record in openings if "group" in record}
    if len(groups) > 1 or not _agree(samples):
        return False
    # Outside a corpus `cross` says nothing: text2chat writes it in order to state the task.
    if any(record.get("design") == "cross" and _corpus(record) for record in openings):
        return False
    times = {(record.get("date"), record.get("months")) for record in openings}
    if all(record.get("design") == "long" for record in openings):
        return 2 * len(times) > len(samples)  # a session may fill two files
    is_listed = all(sample.reading.is_listed for sample in samples)
    return (is_listed and len(times) == len(samples)) or _share_a_birthday(openings)


def _share_a_birthday(openings: Sequence[Record]) -> bool:
    """Of records that agree. Children of one age who are seen in one term agree too."""
    if all("born" in record for record in openings):
        return True
    if not all("date" in record and "months" in record for record in openings):
        return False
    days = [date.fromisoformat(record["date"]).toordinal() for record in openings]
    return max(days) - min(days) > _TERM and len({it["months"] for it in openings}) > 1


def _corpus(record: Record) -> str:
    return "" if (corpus := record.get("corpus", "").casefold()) in _NO_CORPUS else corpus


def _agree(samples: Sequence[ReportedSample]) -> bool:
    """Whether one person could have their sex, corpus and time of birth."""
    openings = [sample.opening for sample in samples]
    sexes = {record["sex"] for record in openings if "sex" in record}
    corpora = set(filter(None, map(_corpus, openings)))
    births = [span for record in openings if (span := _birth(record))]
    overlap = not births or max(first for first, _ in births) <= min(last for _, last in births)
    return len(sexes) < 2 and len(corpora) < 2 and overlap


def _birth(record: Record) -> tuple[float, float] | None:
    """The first and the last day on which the speaker can have been born."""
    if "born" in record:
        day = date.fromisoformat(record["born"]).toordinal()
        return day, day
    if "date" not in record or "months" not in record:
        return None
    latest = date.fromisoformat(record["date"]).toordinal() - record["months"] * DAYS_IN_MONTH
    # People round an age, and one in whole years may be most of a year short.
    short_by = 2 if record["months"] % 12 else 12
    return latest - short_by * DAYS_IN_MONTH, latest + DAYS_IN_MONTH
