"""Unicode's normal forms, in time that grows with the text."""

import re
import unicodedata
from itertools import groupby
from typing import Literal

import regex

NormalForm = Literal["NFC", "NFD", "NFKC", "NFKD"]

# Python sorts a run of combining marks in quadratic time, unless they are in order already.
_MANY = 100
_MANY_MARKS = regex.compile(rf"[\pM\uff9e\uff9f]{{{_MANY},}}")
# The marks that came after Unicode 9, and the letters that compose in the scripts that did.
_RECENT = re.compile(
    "([\u05c8\u05c9\u07fd\u0897-\u089f\u08ca-\u08d3\u09fe\u0c3c\u0d3b\u0d3c\u0eba\u1715"
    "\u1abf-\u1aff\u1df6-\u1dfa\ua82c\U000105c0-\U000105ff\U00010d00-\U00010fff\U00011070"
    "\U0001133b\U00011380-\U000113ff\U0001145e\U00011800-\U00011aff\U00011d00-\U00011fff"
    "\U00016100-\U0001613f\U00016d40-\U00016d7f\U00016ff0\U00016ff1\U0001d127\U0001d128"
    "\U0001d250-\U0001d28f\U0001e030-\U0001e6ff]+)"
)


def in_form(form: NormalForm, text: str) -> str:
    if len(text) > 10 * _MANY:
        apart: NormalForm = "NFKD" if "K" in form else "NFD"
        text = _MANY_MARKS.sub(lambda marks: _in_order(apart, marks[0]), text)
    return unicodedata.normalize(form, text)


def compose(text: str) -> str:
    """NFC as Unicode 9 has it, so that ids are the same in every Python and in Hugging Face."""
    if (composed := in_form("NFC", text)) == text or not _RECENT.search(text):
        return composed
    parts = _RECENT.split(text)
    parts[::2] = [in_form("NFC", part) for part in parts[::2]]
    return "".join(parts)


def _in_order(form: NormalForm, marks: str) -> str:
    apart = "".join(unicodedata.normalize(form, mark) for mark in marks)
    runs = groupby(apart, lambda mark: unicodedata.combining(mark) > 0)
    return "".join(mark for _, run in runs for mark in sorted(run, key=unicodedata.combining))
