"""Lexical variety, measured as the words go by."""

from collections import Counter, deque


class Variety:
    """Types, tokens, their ratio, and its mean over every run of `window` tokens (MATTR)."""

    def __init__(self, window: int) -> None:
        self.tokens = 0
        self._window = window
        self._seen: set[str] = set()
        self._recent: deque[str] = deque()
        self._recent_counts: Counter[str] = Counter()
        self._types_in_windows = 0

    def add(self, token: str) -> None:
        self.tokens += 1
        self._seen.add(token)
        self._recent.append(token)
        self._recent_counts[token] += 1
        if len(self._recent) == self._window:
            self._types_in_windows += len(self._recent_counts)
            oldest = self._recent.popleft()
            self._recent_counts[oldest] -= 1
            if not self._recent_counts[oldest]:
                del self._recent_counts[oldest]

    @property
    def types(self) -> int:
        return len(self._seen)

    @property
    def ttr(self) -> float | None:
        return self.types / self.tokens if self.tokens else None

    @property
    def mattr(self) -> float | None:
        windows = self.tokens - self._window + 1
        return self._types_in_windows / (windows * self._window) if windows > 0 else None
