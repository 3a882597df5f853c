"""Moved."""

from morpipe.taggers.corrections.rules import read_rules

__all__ = ["read_rules"]
