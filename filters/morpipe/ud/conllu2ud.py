"""Moved."""

from morpipe.taggers.conllu2ud import conllu2ud, put_back

__all__ = ["conllu2ud", "put_back"]
