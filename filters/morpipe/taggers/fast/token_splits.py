"""Rules that cut a written token into UD words: `didn't`, `l'eau`, `au`."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from morpipe.taggers.fast.word_spelling import fold


class SplitRule(NamedTuple):
    """Words that stand for a token's start and end. What lies between is a word of its own."""

    start: str = ""
    before: tuple[str, ...] = ()
    end: str = ""
    after: tuple[str, ...] = ()

    def fits(self, folded: str) -> bool:
        """Whether the token has these ends, and something between them."""
        has_ends = folded.endswith(self.end) and folded.startswith(self.start)
        return has_ends and len(folded) > len(self.start) + len(self.end)

    def apply(self, token: str) -> list[str]:
        """The words, in the token's own letters if they spell it."""
        if self == WHOLE:
            return [token]
        folded = fold(token)
        source = token if len(token) == len(folded) else folded
        stem = source[len(self.start) : len(source) - len(self.end)]
        words = [*self.before, *([stem] if stem else []), *self.after]
        if fold("".join(words)) != folded:
            return words
        return [source[a:b] for a, b in pairwise([0, *accumulate(map(len, words))])]


WHOLE = SplitRule()
