"""Classical Chinese."""

from morpipe.languages.parts.tagging import Tagging

CODES = ("lzh",)
TAGGING = Tagging(unspaced=True)
