"""The children that norms are learned from, each with her samples."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from morpipe.measures.comparison import SampleFacts
from morpipe.measures.length import wording_of
from morpipe.measures.profile import SpeakerProfile
from morpipe.stream.records import Record

_DAYS_IN_MONTH = 30.44
_AGE_SLACK = 1.5  # months, since an age is often given without its days


class ReferenceSample(NamedTuple):
    opening: Record
    facts: SampleFacts
    speech: int  # a hash, which a copy of the transcript shares

    @classmethod
    def of(cls, profile: SpeakerProfile) -> "ReferenceSample":
        speech = tuple(wording_of(record) for _, record in profile.utterances)
        return cls(profile.opening, profile.facts(), hash((profile.length.months, speech)))


Child = list[ReferenceSample]


def children_of(samples: Iterable[ReferenceSample], *, by_folder: bool) -> list[Child]:
    """A file is a child, unless the records show that several files are of one.

    They do so by a name, or by a folder in which the ages rise with the dates.
    """
    folders: dict[Hashable, Child] = defaultdict(list)
    for sample in {sample.speech: sample for sample in samples}.values():
        parent = PurePosixPath(sample.opening.get("file", "")).parent
        folders[parent, sample.opening.get("speaker")].append(sample)
    children: dict[Hashable, Child] = defaultdict(list)
    for folder, held in folders.items():
        is_one_child = by_folder or _grows_up(held)
        for sample in held:
            children[folder if is_one_child else _identity(sample)].append(sample)
    return list(children.values())


def _identity(sample: ReferenceSample) -> Hashable:
    opening = sample.opening
    if "name" in opening:
        return opening["name"].casefold(), *map(opening.get, ("corpus", "born", "sex"))
    return opening.get("file"), opening.get("part"), opening.get("speaker"), opening.get("months")


def _grows_up(samples: Sequence[ReferenceSample]) -> bool:
    dated = [sample.opening for sample in samples if "date" in sample.opening]
    if 2 * len(dated) <= len(samples) or len({opening.get("sex") for opening in dated}) > 1:
        return False
    ages = [opening["months"] for opening in dated]
    dates = [date.fromisoformat(opening["date"]).toordinal() / _DAYS_IN_MONTH for opening in dated]
    births = [when - age for when, age in zip(dates, ages, strict=True)]
    return max(births) - min(births) <= _AGE_SLACK < max(ages) - min(ages)
