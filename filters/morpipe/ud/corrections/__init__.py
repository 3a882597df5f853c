"""Moved to `morpipe.taggers.corrections`."""
