"""Typed lines: `C: he goed to the store.`, under any labels and any title."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from morpipe.samples.participants import names_a_role
from morpipe.samples.sample import (
    CLOCK,
    SampleRemark,
    SpeakerTurn,
    TypedSample,
    facts_in,
    is_finished,
    is_punctuated,
    milliseconds,
    squeezed,
)
from morpipe.stream.messages import counted, warn

_TIME = rf"[\[(]?(?P<start>{CLOCK})(?: ?(?:-+>?|–) ?(?P<end>{CLOCK}))?[\])]?"
_NAME = r"(?P<label>[^\W\d_][\w.'’]{0,24}(?:[ -][\w.'’#]{1,24}){0,2})"
_ASIDE = r"(?P<aside>\([^()]{1,60}\))"
# A list's bullet or number, and a time.
_LEAD = re.compile(r"(?P<item>[-–—•·▪◦>*]+\s+|\(?\d{1,4}(?:[.)]\s*(?!\d)|\t|\s(?=\w+:)))?\s*")
_LEADING_TIME = re.compile(rf"{_TIME}(?:\s+[-–]\s|\s|(?<=[\])])|$)\s*")
_LABELS = {
    way: re.compile(pattern)
    for way, pattern in {
        ":": rf"[*\[]*{_NAME}[*\]]* *(?:{_TIME} *|{_ASIDE} *)?(?!:\d\d)[:：]\**",
        "time": rf"{_NAME} +{_TIME}$",
        "-": rf"{_NAME}(?: +[-–—]+|[-–—]+(?= )|[–—])",
        "\t": rf"{_NAME} *\t",
        "[": rf"[\[(]{_NAME}[\])]",
        ";": rf"{_NAME} ?[;=>)]",
        " ": r"(?P<label>[^\W\d_]+)\.?(?: |$)",
    }.items()
}
_TITLE = re.compile(
    r"\b(?:samples?|transcript(?:ion)?|session|recording|context|setting|activity|notes?|school"
    r"|grade|location|time|duration|transcriber|topic|id|participants|speakers|page \d+)\b",
    re.IGNORECASE,
)
_NOT_SPEECH = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|#.*|[\W_]*|(?i:page \d+(?: of \d+)?)")
_MOST_HEADINGS = 30
_WRAPPED = 60  # characters, from which a line was probably broken by the margin


class TypedLine(NamedTuple):
    turn: SpeakerTurn  # as it reads if its label is one
    way: str  # of `_LABELS`
    whole: str
    listed: bool  # whether it has a bullet or a number


def read_typed(lines: Sequence[str], name: str) -> TypedSample:
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    typed = read_labels(numbered)
    sample, start = TypedSample(name), _count_headings(typed)
    for line in typed[:start]:
        sample.add_heading(line.turn.line, line.whole)
    _add_speech(sample, typed[start:])
    return sample


def read_labels(numbered: Iterable[tuple[int, str]]) -> list[TypedLine]:
    """Each line with its speaker, if it opens with what this file uses as a label.

    In `well - I don't know`, `well` is no speaker: it is no role, and labels no other line.
    """
    readings = [_readings(number, text) for number, text in numbered]
    ways = _usual_ways(readings)
    firsts = [next(line for line in found if line.way in ways) for found in readings]
    uses = Counter((line.way, squeezed(line.turn.speaker)) for line in firsts)
    spread = Counter(line.way for line in firsts)

    def is_label(line: TypedLine) -> bool:
        label = line.turn.speaker
        if (
            not label
            or names_a_role(label)
            or (len(label) == 1 and label.isupper() and label != "I")
        ):
            return True
        is_usual = 4 * spread[line.way] >= len(firsts)
        if uses[line.way, squeezed(label)] > 1:
            return is_usual or (line.way == ":" and label[0].isupper())
        is_name = " " not in label or not any(word[0].islower() for word in label.split())
        return is_usual and is_name and line.way != " "

    return [
        line if is_label(line) else found[-1] for line, found in zip(firsts, readings, strict=True)
    ]


def _readings(number: int, whole: str) -> list[TypedLine]:
    """Each way in which the line may have a label, and last the line without one."""
    lead = _LEAD.match(whole)
    assert lead  # it may be empty
    text = whole[lead.end() :]
    if time := _LEADING_TIME.match(text):
        text = text[time.end() :]

    def reading(way: str, label: re.Match[str] | None) -> TypedLine:
        parts = label.groupdict() if label else {}
        clock = parts if parts.get("start") else time.groupdict() if time else {}
        start, end = (milliseconds(clock[at]) if clock.get(at) else None for at in ("start", "end"))
        said = text[label.end() :].strip() if label else text
        notes = [parts["aside"]] if parts.get("aside") else []
        turn = SpeakerTurn(number, parts.get("label", ""), said, start, end, notes)
        return TypedLine(turn, way, whole, bool(lead["item"]))

    labels = ((way, pattern.match(text)) for way, pattern in _LABELS.items())
    return [*(reading(way, label) for way, label in labels if label), reading("", None)]


def _usual_ways(readings: list[list[TypedLine]]) -> set[str]:
    """A bare `C` or a `[Mom]` is a label only where many lines have one, as speech has them too."""
    ways = {":", "time", "-", "\t", ""}
    for way in ("[", ";", " "):
        labels = [line.turn.speaker for found in readings for line in found if line.way == way]
        if way == " ":
            labels = [label for label in labels if _is_initial(label) or names_a_role(label)]
            labels = labels if any(map(_is_initial, labels)) else []
        if 2 * len(labels) > len(readings):
            ways.add(way)
    return ways


def _is_initial(label: str) -> bool:
    return label == "CHI" or (len(label) == 1 and label.upper() not in "IAY")


def _count_headings(lines: list[TypedLine]) -> int:
    """The lines above the speech. Some look like it: `Child: Sam`, `Date: 3 May`."""
    uses = Counter(squeezed(line.turn.speaker) for line in lines)
    if 4 * uses[""] > 3 * len(lines) and not any(names_a_role(key) for key in uses):
        return _count_unlabelled_headings(lines)
    count = 0
    for index, line in enumerate(lines[:_MOST_HEADINGS]):
        label, text = line.turn.speaker, line.turn.text
        is_rare = uses[squeezed(label)] == 1
        if facts_in(line.whole) or (is_rare and _TITLE.search(label)):
            count = index + 1
        elif not label or (is_rare and len(lines) > 10 and text and _is_detail(text)):
            count += count == index
        elif is_finished(text) or not text or not text[0].isupper():
            break
    return count


def _is_detail(text: str) -> bool:
    """`Sam Jones` or `3 May`, as a form is filled in."""
    return not is_finished(text) and not text[0].islower()


def _count_unlabelled_headings(lines: list[TypedLine]) -> int:
    if 2 * sum(line.listed for line in lines) > len(lines):
        return next(index for index, line in enumerate(lines) if line.listed)
    count = 0
    for index, line in enumerate(lines[:_MOST_HEADINGS]):
        is_title = index == count and _TITLE.search(line.whole) and not is_finished(line.whole)
        if is_title or facts_in(line.whole):
            count = index + 1
    stands_apart = [line.turn.line - lines[0].turn.line for line in lines[1:3]] == [2, 3]
    return count or int(stands_apart and not is_finished(lines[0].whole))


def _add_speech(sample: TypedSample, lines: list[TypedLine]) -> None:
    """A line without a label goes on with the speaker above."""
    punctuated = is_punctuated([line.turn for line in lines])
    above: SpeakerTurn | None = None
    last = 0  # the line that `above` ends on
    guessed = []
    for turn, _, whole, listed in lines:
        if not turn.speaker and _NOT_SPEECH.fullmatch(whole) and not (above and not above.text):
            sample.entries.append(SampleRemark(turn.line, whole))
            continue
        if above and above.speaker and not turn.speaker:
            may_go_on = (punctuated or len(above.text) > _WRAPPED) and turn.line == last + 1
            if not above.text or (may_go_on and not listed and not is_finished(above.text)):
                above.text, last = f"{above.text} {turn.text}".strip(), turn.line
                continue
            turn.speaker = above.speaker
            guessed.append(turn.line)
        sample.entries.append(above := turn)
        last = turn.line
    if guessed:
        problem = f"{counted(len(guessed), 'line')} without a label given to the speaker above"
        warn(f"{problem}; put what nobody said in [brackets]", sample.place(guessed[0]))
