"""How often two coders gave the same label, and how much more often than by chance."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from morpipe.measures.counting import ratio


@dataclass
class Agreement:
    same: int = 0
    first: Counter[Hashable] = field(default_factory=Counter)
    second: Counter[Hashable] = field(default_factory=Counter)
    unmarked: int = 0  # of the same labels, those that are False

    def add(self, first: Hashable, second: Hashable) -> None:
        self.same += first == second
        self.unmarked += first is second is False
        self.first[first] += 1
        self.second[second] += 1

    def __iadd__(self, other: "Agreement") -> "Agreement":
        self.same += other.same
        self.unmarked += other.unmarked
        self.first.update(other.first)
        self.second.update(other.second)
        return self

    @property
    def share(self) -> float | None:
        """Places that neither marks are left out, or to mark no mazes at all would score 0.9."""
        return ratio(self.same - self.unmarked, self.first.total() - self.unmarked)

    @property
    def kappa(self) -> float | None:
        """Cohen's. It is undefined where both always give one label."""
        total = self.first.total()
        by_chance = sum(count * self.second[label] for label, count in self.first.items())
        return ratio(total * self.same - by_chance, total * total - by_chance)
