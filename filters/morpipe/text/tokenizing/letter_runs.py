"""Runs of letters, found quickly.

This serves shortcuts only, so it may miss what is rare: it stops at U+FFFF. Within that range
`re` tests a character by one table look-up, and is several times faster than `regex`.
"""

import re

import regex

from morpipe.text.tokenizing.splitting import RIDERS

_BASIC_PLANE = "".join(map(chr, range(0x10000)))


def _ranges(members: str) -> str:
    runs = regex.findall(f"[{members}]+", _BASIC_PLANE)
    return "".join(f"{run[0]}-{run[-1]}" for run in runs)


_LETTERS = _ranges(r"\pL")
_RUN = re.compile(f"([{_LETTERS}][{_LETTERS}{_ranges(RIDERS)}]*+)")

is_run = _RUN.fullmatch
split_at_runs = _RUN.split  # `(it's)` gives `(`, `it`, `'`, `s`, `)`: the runs are at odd places
