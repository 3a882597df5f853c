"""Moved."""

from morpipe.taggers.corrections.fix_tags import fix_tags

__all__ = ["fix_tags"]
