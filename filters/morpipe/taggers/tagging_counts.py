"""What a tagger did with its records, counted so that it is told once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, place_of


@dataclass
class TaggingCounts:
    tagged: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by language
    fired: Counter[int] = field(default_factory=Counter)  # by the line of a rule of `--fixes`
    refused: Counter[str] = field(default_factory=Counter)  # by cause
    unnamed: dict[str, str] = field(default_factory=dict)  # where each new cause was first met

    def refuse(self, records: Iterable[Record], problem: str) -> None:
        """Fail records for a cause that they share."""
        for record in records:
            if "error" not in record:
                if problem not in self.refused:
                    self.unnamed[problem] = place_of(record)
                self.refused[problem] += 1
                record["error"] = problem

    def add(self, other: "TaggingCounts") -> None:
        """Take in the counts of another process, for records that came after ours."""
        self.unnamed |= {it: place for it, place in other.unnamed.items() if it not in self.refused}
        self.tagged += other.tagged
        self.skipped += other.skipped
        self.fired += other.fired
        self.refused += other.refused

    def name_refusals(self) -> None:
        for problem, place in self.unnamed.items():
            warn(problem, place)
        self.unnamed.clear()

    def report(self, lang: str) -> None:
        if (refused := self.refused.total()) > len(self.refused):
            warn(f"{counted(refused, 'utterance')} failed for want of a model")
        if self.skipped:
            others = ", ".join(f"{n:,} in {lang}" for lang, n in self.skipped.most_common())
            if self.tagged:
                warn(f"skipped {counted(self.skipped.total(), 'utterance')}: {others}")
            else:
                warn(f"nothing was tagged in {lang}; skipped {others}; drop --lang")
