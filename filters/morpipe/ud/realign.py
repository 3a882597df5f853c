"""Moved."""

from morpipe.taggers.realign import realign

__all__ = ["realign"]
