"""Learning the rules that cut written tokens into UD words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from morpipe.taggers.fast.token_splits import WHOLE, SplitRule

_PRODUCTIVE_TOKENS = 5  # a rule seen on so many different tokens may be tried on any...
_PRODUCTIVE_SHARE = 0.15  # ...if they are not too few among those that it fits
_FAMILIAR_COUNT = 3  # a token seen so often is only ever cut as it was in training
_NOISE_SHARE = 0.03


def readings(token: str, words: Sequence[str]) -> Iterator[SplitRule]:
    """The rules that would cut a folded token so: one for each word that could be the stem."""
    for n, word in enumerate(words):
        at = token.find(word) if n < len(words) - 1 else token.rfind(word)
        if at >= 0:
            yield SplitRule(
                token[:at], tuple(words[:n]), token[at + len(word) :], tuple(words[n + 1 :])
            )
    yield SplitRule(token, tuple(words))


class SplitTable(NamedTuple):
    rules: dict[tuple[str, tuple[str, ...]], SplitRule]  # of each folded token with its words
    productive: list[SplitRule]
    familiar: dict[str, list[SplitRule]]  # the only choices for these tokens


def learn_splits(cuts: Iterable[tuple[str, tuple[str, ...]]], known: list[SplitRule]) -> SplitTable:
    """Explain each folded token's words by the rule that explains the most tokens."""
    counts = Counter(cuts)
    support = Counter(rule for cut in counts if len(cut[1]) > 1 for rule in readings(*cut))
    support.update(dict.fromkeys(known, _PRODUCTIVE_TOKENS))
    rules = {
        cut: max(readings(*cut), key=support.__getitem__) if len(cut[1]) > 1 else WHOLE
        for cut in counts
    }
    used = Counter(rule for rule in rules.values() if rule != WHOLE)
    common = [
        rule
        for rule, count in used.items()
        if count >= _PRODUCTIVE_TOKENS
        and count >= _PRODUCTIVE_SHARE * sum(rule.fits(token) for token, _ in counts)
    ]
    productive = list(dict.fromkeys([*known, *common]))

    by_token: dict[str, Counter[SplitRule]] = defaultdict(Counter)
    for cut, count in counts.items():
        by_token[cut[0]][rules[cut]] += count
    familiar = {
        token: [rule for rule, n in seen.items() if n >= _NOISE_SHARE * seen.total()] or [*seen]
        for token, seen in by_token.items()
        if seen.total() >= _FAMILIAR_COUNT or seen.keys() - {WHOLE, *productive}
    }
    return SplitTable(rules, productive, familiar)
