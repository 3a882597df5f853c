"""Lexical variety: types against tokens."""

from collections import Counter, deque
from collections.abc import Iterable
from math import comb, sqrt

VOCD_TOKENS = 50
_VOCD_SIZES = range(35, VOCD_TOKENS + 1)


class WordVariety:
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


def vocd(frequencies: Iterable[int]) -> float | None:
    """The D of Malvern and Richards, from how often each type occurs.

    VOCD fits a curve to the mean TTR of random samples. We fit it to their expected TTR, which
    gives the same figure without the noise. Too few tokens have no D, nor have tokens that
    all differ.
    """
    types_by_count = Counter(frequencies)
    tokens = sum(count * types for count, types in types_by_count.items())
    if tokens < VOCD_TOKENS or types_by_count[1] == tokens:
        return None
    ratios = {size: _expected_types(types_by_count, tokens, size) / size for size in _VOCD_SIZES}

    def misfit(d: float) -> float:
        return sum((d / n * (sqrt(1 + 2 * n / d) - 1) - ttr) ** 2 for n, ttr in ratios.items())

    # Each size alone gives a D, and the best for all lies among them.
    each = [size * ratio**2 / (2 * (1 - ratio)) for size, ratio in ratios.items()]
    low, high = min(each), max(each)
    while high - low > 1e-6 * high:
        third = (high - low) / 3
        if misfit(low + third) < misfit(high - third):
            high -= third
        else:
            low += third
    return (low + high) / 2


def _expected_types(types_by_count: Counter[int], tokens: int, size: int) -> float:
    samples = comb(tokens, size)
    return sum(
        types * (1 - comb(tokens - count, size) / samples)
        for count, types in types_by_count.items()
    )
