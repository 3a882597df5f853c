"""Which words a language's speakers say twice on purpose."""

from typing import NamedTuple

from morpipe.languages import part


class Doubling(NamedTuple):
    # None if repeats are not to be marked at all, since many languages double words as a
    # matter of grammar.
    meant: frozenset[str] | None = None
    # Nobody stresses these by saying them twice, so `I, I want` is a repeat and `Mom, Mom` is not.
    small: frozenset[str] = frozenset()
    counting: frozenset[str] = frozenset()  # `one two three one two three`


doubling_of = part("doubling", Doubling())
