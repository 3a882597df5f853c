"""Moved to `morpipe.languages.parts.tiers`."""

from morpipe.languages.parts.tiers import tiers_of as language_of

__all__ = ["language_of"]
