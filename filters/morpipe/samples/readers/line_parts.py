"""A typed line's number and times, as far as the file shows that it has such."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from morpipe.samples.clock import CLOCK, DECIMAL, IN_UNITS, milliseconds, times_in
from morpipe.samples.glossary import meaning
from morpipe.samples.labels import MOST_WORDS

_WORD = r"[^\W_][\w.'’#&/@-]{0,29}?"
NAME = rf"(?P<label>{_WORD}(?:,? [#&]?{_WORD}){{0,{MOST_WORDS - 1}}}?|\?{{1,3}})"
LONGEST_PART = 150  # characters of a label or of times

_TO = r" ?(?:-+>?|[–—→,/]|to|\] ?\[|\t| {1,9}) {0,2}"
_DAY = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},?[ T]"
_OF_DAY = r" ?[AaPp]\.?[Mm]\b\.?"
_TIME = rf"(?:[a-z]{{3,5}}=)?(?:{_DAY})?(?:{CLOCK}(?:{_OF_DAY})?|{IN_UNITS})"
_SECONDS = r"\d{1,6}(?:\.\d{1,17})?"
_TIMES = rf"{_TIME}(?:(?:{_TO})?{_TIME})?|(?<=[\[(]){_SECONDS}{_TO}{_SECONDS}(?=[\])])"
_WHOLE = r"(?:0|\d{3,9})"
_BARE_TIMES = rf"{DECIMAL}(?:{_TO}{DECIMAL}){{0,2}}|{_WHOLE}{_TO}\d{{3,9}}|{_WHOLE}"
_BARE = re.compile(rf"(?<![\w:.,$])(?:{DECIMAL}|{_WHOLE}{_TO}\d{{3,9}}|^\d{{4,9}})(?![\w:])")
_AFTER_TIME = r"(?:\s{0,9}[:|,–—-](?!\d))?\s*"
_NUMBER = re.compile(r"(?:#|([^\W\d]+) )?[(\[]?(\d{1,5})(?:[.:)\]]+(?!\d)|\s|$)\s*")
_KEY = re.compile(r"([^\W\d]+)[:\t]\s*(?=\S)")
_COUNT = re.compile(r"(?:(?<=[.?!])\s+\(?|\s*=\s*|\s+\(|\t)(\d\d?)\)?$")
_BULLET = re.compile(r"(?:[-–—•·▪◦>*#]+\s+|>>|[-–—](?=\w)|\(?\d{1,4}[.)](?!\d))\s*")


@dataclass(slots=True, eq=False)
class TypedLine:
    number: int
    whole: str
    text: str  # less its number, its times and its label
    label: str = ""
    aside: str = ""  # in brackets after the label
    time: str = ""
    is_listed: bool = False  # whether it has a bullet or a number
    is_outside: bool = False  # of the speech

    @property
    def indent(self) -> int:
        return len(self.whole) - len(self.whole.lstrip())

    @property
    def span(self) -> tuple[int | None, int | None]:
        """A time of day to the minute is too rough to keep."""
        if re.search(_OF_DAY, self.time) and self.time.count(":") < 2:
            return None, None
        start, end, *_ = *map(milliseconds, times_in(re.sub(_DAY, "", self.time))), None, None
        return start, end if start is not None and end is not None and end > start else None


def take_numbers(lines: list[TypedLine]) -> None:
    """`3 dogs` keeps its number, unless the lines count up."""
    found = [_number(line.text) for line in lines]
    numbers = [int(number[2]) for number in found if number]
    steps = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    # Three speakers may be numbered too, and take turns in order.
    is_long = len({*numbers}) > min(len(numbers) - 1, 3) > 1
    count_up = is_long and 2 * steps >= len(numbers) and 6 * steps >= len(lines)
    for line, number in zip(lines, found, strict=True):
        if mark := (count_up and number) or _BULLET.match(line.text):
            line.text, line.is_listed = line.text[mark.end() :], True


def _number(text: str) -> re.Match[str] | None:
    """`3`, `Turn 3` or `Utterance 3`; but not `Speaker 3`."""
    found = _NUMBER.match(text)
    is_of_lines = found and (not found[1] or meaning("columns", found[1]) in ("number", "text"))
    return found if is_of_lines else None


def take_keys(lines: list[TypedLine]) -> None:
    """Where each turn has lines such as `Speaker: Mom`, `Time: 0:03` and `Text: Hi.`"""
    keyed = [(line, key) for line in lines if (key := _KEY.match(line.text))]
    uses = Counter(meaning("columns", key[1]) for _, key in keyed)
    usual = {kind for kind in ("start", "text") if uses[kind] > 1 and 5 * uses[kind] >= len(lines)}
    for line, key in keyed:
        kind = meaning("columns", key[1])
        if kind in usual or (kind == "speaker" and "text" in usual):
            line.text = line.text[key.end() :] + ":" * (kind == "speaker")


def take_counts(lines: list[TypedLine]) -> None:
    """Students put the number of its morphemes after each utterance."""
    found = [(line, count) for line in lines if (count := find_at_end(_COUNT, line.text))]
    if len(found) > 1 and 3 * len(found) >= len(lines):
        for line, count in found:
            line.text, line.aside = line.text[: count.start()], f"{line.aside} {count[1]}".strip()


def time_pattern(lines: list[TypedLine]) -> str:
    """A bare number is a time only in a file where many lines have one, and they differ."""
    bare = {found[0] for line in lines if (found := _BARE.search(line.text))}
    times = f"{_TIMES}|{_BARE_TIMES}" if len(bare) > 1 and 6 * len(bare) >= len(lines) else _TIMES
    return rf"(?P<time>(?:[\[(] ?|[<{{#])?(?<![\w.])(?:{times})(?: ?[\])]|[>}}#]|(?![\w.]|:\d)))"


def take_leading_times(lines: list[TypedLine], time: str) -> None:
    """`3:30 is snack time` is speech, unless many lines open so, or a label follows."""
    found = _matches(lines, re.compile(time + _AFTER_TIME))
    is_usual = len(found) > 1 and 4 * len(found) > len(lines)
    for line, match in found:
        rest = line.text[match.end() :]
        is_apart = not rest or (":" in match["time"] and ":" in rest[:LONGEST_PART])
        if is_usual or _is_bracketed(match) or (is_apart and not match["time"].isdecimal()):
            line.text, line.time = rest, match["time"]


def take_later_times(lines: list[TypedLine], time: str) -> None:
    """After the label or at the end. `at 3:30` is speech, unless most turns have a time there."""
    labelled = [line for line in lines if line.label]
    after_label = _matches(labelled, re.compile(time + _AFTER_TIME))
    at_end = _matches(lines, re.compile(rf"[\s|–—-]{{1,9}}{time}$"), at_end=True)
    for found in (after_label, at_end):
        is_usual = len(found) > 1 and 2 * len(found) > len(labelled or lines)
        for line, match in found:
            if not line.time and (is_usual or _is_bracketed(match)):
                line.text = line.text[: match.start()] + line.text[match.end() :]
                line.time = match["time"]


def _matches(
    lines: list[TypedLine], shape: re.Pattern[str], *, at_end: bool = False
) -> list[tuple[TypedLine, re.Match[str]]]:
    found = (
        (line, find_at_end(shape, line.text) if at_end else shape.match(line.text))
        for line in lines
        if not line.time
    )
    return [(line, match) for line, match in found if match]


def find_at_end(shape: re.Pattern[str], text: str) -> re.Match[str] | None:
    return shape.search(text, max(len(text) - LONGEST_PART, 1))


def _is_bracketed(match: re.Match[str]) -> bool:
    """Not `(3 sec)`, which is a pause."""
    return not match["time"][0].isdecimal() and ":" in match["time"]
