"""The lines of a SALT transcript: its speakers, headers, pauses, times, comments and entries."""

import re
from collections.abc import Sequence

from morpipe.samples.clock import CLOCK, milliseconds
from morpipe.samples.sample import SpeakerTurn, TypedSample
from morpipe.stream.errors import MorpipeError

# Some programs put a time before the initial, and some people type the whole name.
_ENTRY = re.compile(rf"(?:\[({CLOCK})\] *)?(?:([^\W_])(?::|\s|$)|(\w+):)\s*(.*)")
_SPEAKERS = re.compile(r"\$\s*[^\W\d]")
_PAUSE = re.compile(r"[:;]\s*(\d{0,2}:\d{1,2})?")
_TIME = re.compile(rf"-\s*({CLOCK}|:\d\d?)")
_FINISHED = re.compile(r"(?:[.?!>^~…}]|\bX{1,3})[\"”'’\s]*(?:(?:\[[^\[\]]*\]|\{[^{}]*\})\s*)*$")
_MORPHEME = re.compile(r"\w/\*?(?:s|z|3s|ed|ing|n?['’]\w+)\b")


def looks_like_salt(lines: Sequence[str]) -> bool:
    """It names its speakers after a `$`, or has bare initials and slashed endings."""
    filled = [line for line in lines if line.strip()]
    if any(_SPEAKERS.match(line.strip()) for line in filled[:30]):
        return True
    entries = [line for line in filled if re.match(r"[A-Z]\s|[+=;:-]", line)]
    return 2 * len(entries) > len(filled) and any(map(_MORPHEME.search, entries))


def read_salt(lines: Sequence[str], name: str) -> TypedSample:
    reader = _SaltLines(name)
    first = next((at for at, line in enumerate(lines) if _SPEAKERS.match(line.strip())), 0)
    for at, line in enumerate(lines):
        if line.strip() and at < first:
            reader.sample.remark(at + 1, line.lstrip("+ \t"))
        elif line.strip():
            reader.read(at + 1, line)
    return reader.sample


class _SaltLines:
    def __init__(self, name: str) -> None:
        self.sample = TypedSample(name, is_salt=True)
        self._above: SpeakerTurn | None = None
        self._pause = ""  # that opens the next entry
        self._clock: tuple[int, SpeakerTurn | None] | None = None  # and the entry above it

    def read(self, number: int, whole: str) -> None:
        line, above = whole.strip(), self._above
        is_open = above is not None and not _FINISHED.search(above.text[-200:])
        if _SPEAKERS.match(line):
            names = (part.rpartition("=")[2].strip() for part in re.split("[,;\t]", line[1:]))
            self.sample.declared = list(filter(None, names))
        elif line[0] == "=" and above:
            above.notes.append(line[1:].strip())
        elif silence := _PAUSE.fullmatch(line):
            self._pause += f"{silence[1] or ':'} "
        elif time := _TIME.fullmatch(line):
            self._read_clock(milliseconds(time[1]) // 1000)
            self.sample.remark(number, f"Time: {time[1]}")
        elif line[0] in "+=-;:":
            self.sample.remark(number, line[1:].strip())
        elif turn := self._entry(number, whole, is_open=is_open and bool(above and above.text)):
            self.sample.entries.append(turn)
            self._above, self._pause = turn, ""
        elif above and (is_open or line[0] in "[{"):
            above.text += f" {line}"
        else:
            self.sample.remark(number, line)

    def _read_clock(self, seconds: int) -> None:
        """Between two times with no speech, the clock was stopped."""
        if self._clock and self._clock[1] is not self._above:
            self.sample.seconds += max(seconds - self._clock[0], 0)
        self._clock = seconds, self._above

    def _entry(self, number: int, line: str, *, is_open: bool) -> SpeakerTurn | None:
        """Under an unfinished entry, `I want` and `a dog` go on with it."""
        if not (entry := _ENTRY.fullmatch(line.strip())):
            return None
        time, initial, name, text = entry.groups("")
        declared = self.sample.declared
        named = [
            it for it in declared if (it if name else it[0]).upper() == (name or initial).upper()
        ]
        if (
            is_open
            and initial
            and (initial in "ai" or line[0].isspace() or (declared and not named))
        ):
            return None
        if not named and (
            name or initial in ("I", "a") or (initial == "A" and (declared or is_open))
        ):
            return None
        if named[1:]:
            problem = f"{initial} may be {named[0]} or {named[1]}"
            remedy = "give the speakers on the $ line names with different initials"
            raise MorpipeError(problem, remedy, place=self.sample.place(number))
        speaker, start = (
            named[0] if named else initial.upper(),
            milliseconds(time) if time else None,
        )
        return SpeakerTurn(number, speaker, self._pause + text, start)
