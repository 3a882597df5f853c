"""The lines of a SALT transcript: its speakers, headers, pauses, comments and entries."""

import re
from collections.abc import Sequence

from morpipe.samples.clock import CLOCK, milliseconds
from morpipe.samples.sample import SpeakerTurn, TypedSample

_ENTRY = re.compile(r"([^\W_])(?::|\s|$)\s*(.*)")
_SPEAKERS = re.compile(r"\$\s*[^\W\d]")
_PAUSE = re.compile(r"[:;]\s*(\d{0,2}:\d{1,2})?")
_FINISHED = re.compile(r"(?:[.?!>^~…}]|\bX{1,3})[\"”'’\s]*(?:(?:\[[^\[\]]*\]|\{[^{}]*\})\s*)*$")
_MORPHEME = re.compile(r"\w/\*?(?:s|z|3s|ed|ing|n?['’]\w+)\b")


def looks_like_salt(lines: Sequence[str]) -> bool:
    """It names its speakers after a `$`, or has bare initials and slashed endings."""
    filled = [line for line in lines if line.strip()]
    if any(_SPEAKERS.match(line.strip()) for line in filled[:30]):
        return True
    entries = [line for line in filled if re.match(r"[A-Z] |[+=;:-]", line)]
    return 2 * len(entries) > len(filled) and any(map(_MORPHEME.search, entries))


def read_salt(lines: Sequence[str], name: str) -> TypedSample:
    sample = TypedSample(name, is_salt=True)
    speakers: dict[str, str] = {}
    above: SpeakerTurn | None = None
    pause, then, timed = "", None, above
    has_speakers = any(_SPEAKERS.match(line.strip()) for line in lines)
    for number, whole in enumerate(lines, 1):
        if not (line := whole.strip()):
            continue
        is_open = bool(above and above.text and not _FINISHED.search(above.text[-200:]))
        entry = _ENTRY.fullmatch(line)
        if _SPEAKERS.match(line):
            sample.declared = [
                part.strip() for part in re.split("[,;\t]", line[1:]) if part.strip()
            ]
            speakers = {speaker[0].upper(): speaker for speaker in reversed(sample.declared)}
        elif line[0] == "+" or (has_speakers and not speakers):
            sample.remark(number, line.lstrip("+ \t"))
        elif line[0] == "=" and above:
            above.notes.append(line[1:].strip())
        elif silence := _PAUSE.fullmatch(line):
            pause += f"{silence[1] or ':'} "
        elif line[0] in "=-;:":
            text = line[1:].strip()
            if line[0] == "-" and re.fullmatch(rf"{CLOCK}|:\d\d?", text):
                # Between two times with no speech, the clock was stopped.
                now = milliseconds(text) // 1000
                sample.seconds += (
                    max(now - then, 0) if then is not None and above is not timed else 0
                )
                then, timed = now, above
            sample.remark(number, f"Time: {text}" if line[0] == "-" else text)
        elif entry and _begins_entry(entry[1], whole, speakers, is_open):
            speaker = speakers.get(entry[1].upper(), entry[1].upper())
            sample.entries.append(above := SpeakerTurn(number, speaker, pause + entry[2]))
            pause = ""
        elif above and (is_open or not above.text or line[0] in "[{"):
            above.text += f" {line}"
        else:
            sample.remark(number, line)
    return sample


def _begins_entry(initial: str, line: str, speakers: dict[str, str], is_open: bool) -> bool:
    """Under an unfinished entry, `I want` and `a dog` go on with it."""
    if not is_open:
        return initial.upper() in speakers or initial not in "Ia"
    is_speaker = initial.upper() in speakers if speakers else initial not in "IA"
    return is_speaker and initial not in "ai" and not line[0].isspace()
