"""The old name of `formats`."""

from morpipe.samples.formats import is_chat as is_chat
