"""Times as programs and people write them: `1:02.5`, `1 minute 2 seconds`, `62.5`."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from morpipe.samples.sample import SpeakerTurn

# With an editor's frames, or the tenth that f4 writes after a dash.
CLOCK = r"\d{1,3}(?::\d{1,2}){1,2}(?:[.,]\d{1,6}(?![\d:])|[:;]\d\d|-\d(?=#))?(?!\d)"
DECIMAL = r"\d{1,6}[.,]\d{1,17}"
_UNIT = r"\d{1,6}(?:\.\d{1,6})? ?(?i:hours?|hrs?|h|minutes?|mins?|ms|m|seconds?|secs?|s)(?![^\W\d])"
IN_UNITS = rf"{_UNIT}(?: ?{_UNIT}){{0,2}}"
_ONE_TIME = re.compile(rf"{CLOCK}|{IN_UNITS}|{DECIMAL}|\d{{1,9}}")
_MS = {"h": 3_600_000, "m": 60_000, "s": 1000}
_LONGEST_SAMPLE = 10_000_000  # in ms: nearly three hours
_LONGEST_TURN = 150_000


def is_time(text: str) -> bool:
    return bool(_ONE_TIME.fullmatch(text))


def times_in(text: str) -> list[str]:
    return _ONE_TIME.findall(text)


def milliseconds(time: str) -> int:
    """`1:02.5` is 62,500, and so are `62,5` and `1m 2.5s`."""
    if units := re.findall(r"([\d.]+) ?(ms|[hms])", time.lower()):
        return round(sum(float(number) * _MS.get(unit, 1) for number, unit in units))
    seconds = 0.0
    for part in re.split("[:;]", re.sub("[,-]", ".", time))[:3]:
        seconds = 60 * seconds + float(part or 0)
    return round(1000 * seconds)


def settle_unit(turns: Sequence[SpeakerTurn]) -> None:
    """Bare numbers were read as seconds. They were ms if no sample, or no turn, lasts so long."""
    times = sorted({time for turn in turns for time in (turn.start, turn.end) if time is not None})
    if len(times) < 2 or any(time % 1000 for time in times):
        return
    steps = (later - earlier for earlier, later in pairwise(times))
    if times[-1] >= _LONGEST_SAMPLE or median(steps) >= _LONGEST_TURN:
        divide_times(turns, 1000)


def divide_times(turns: Sequence[SpeakerTurn], divisor: int) -> None:
    for turn in turns:
        turn.start, turn.end = (time and time // divisor for time in (turn.start, turn.end))


def start_from_zero(turns: Sequence[SpeakerTurn]) -> None:
    """A meeting's transcript gives the time of day, and a bullet counts from the start."""
    first = min((turn.start for turn in turns if turn.start is not None), default=0)
    if first >= _LONGEST_SAMPLE:
        for turn in turns:
            turn.start, turn.end = (time and time - first for time in (turn.start, turn.end))
            turn.own_times = [(start - first, end - first) for start, end in turn.own_times]
