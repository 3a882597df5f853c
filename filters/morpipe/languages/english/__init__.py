"""English."""

CODES = ("eng",)
