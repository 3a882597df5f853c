"""The words by which a language joins clauses, and by which a speaker takes words back."""

from typing import NamedTuple

from morpipe.languages import part


class Clauses(NamedTuple):
    """A language is cut only if it has coordinators, so give them once its cuts are measured."""

    coordinators: frozenset[str] = frozenset()
    sequencers: frozenset[str] = frozenset()  # *then*, which also joins main clauses
    # One that subordinates before these modals: *I knelt so I could see*.
    purpose_marker: str = ""
    purpose_modals: frozenset[str] = frozenset()
    # Verbs whose clause is a frame or an aside, and no unit by itself: *she said*, *you know*.
    framing_verbs: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()  # that may end a clause: *but he couldn't*
    editing_terms: tuple[tuple[str, ...], ...] = ()

    @property
    def links(self) -> frozenset[str]:
        return self.coordinators | self.sequencers


clauses_of = part("clauses", Clauses())
