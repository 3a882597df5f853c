"""How a file sets its labels apart: of the ways to do so, the one that explains the most lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from morpipe.samples.glossary import fits, meaning
from morpipe.samples.labels import is_field, is_like_a_name, is_never_speech, is_speakers
from morpipe.samples.readers.line_parts import (
    NAME,
    TypedLine,
    find_at_end,
    take_later_times,
    take_leading_times,
    take_numbers,
    time_pattern,
)
from morpipe.samples.sample import is_finished, squeezed
from morpipe.samples.stage_directions import direction

_CLOSE = r"[*_\])>}]{0,3}"
_ASIDE = r"(?: ?(?P<aside>[(\[][^\d()\[\]][^()\[\]]{0,60}[)\]]))?"
_LABEL = rf"[*_\[(<{{]{{0,3}}{NAME}{_CLOSE}{_ASIDE}"
# In the order of preference. TIME stands for the pattern of the file's times.
_MARKED_WAYS = {
    "time": rf"{_LABEL}[\s,|·•@–-]{{0,20}}TIME{_CLOSE}(?:\s{{0,9}}[:|–—-](?!\d))?",
    "colon": rf"{_LABEL} {{0,9}}(?!(?<=\d):\d\d|://)[:：][*_]{{0,3}}(?=[^*_]|\*\w|$)",
    "brackets": rf"[*_]{{0,2}}[\[(<{{]{NAME}[\])>}}][*_]{{0,2}}(?: ?[–—-] )?",
    "tab": rf"{_LABEL}(?: {{0,9}}[\t|]| {{2}}|(?<=\*\*) )",
    "dash": rf"{_LABEL}(?: {{1,9}}[–—-]+>?|[–—-]+(?= )|[–—])",
    "sign": rf"{_LABEL} ?(?:[;=>)»~]+|/ )",
}
_WAYS = {
    **_MARKED_WAYS,
    "alone": rf"{_LABEL}$",
    "last": rf"(?:[(\[]|\t|\| ?| [–—-]+ ?){NAME}[)\]]?$",
    "blank": r"(?P<label>[^\W\d_]\w{0,24}(?! TIME)(?: \d\d?(?= )| [A-H](?= [A-Z]))?)[.,]? ",
}
_UNMARKED_WAYS = ("last", "blank")

_Readings = Sequence[TypedLine | None]  # each line as it reads if it has a label in one way


def read_parts(
    numbered: Iterable[tuple[int, str]], *, are_captions: bool = False
) -> list[TypedLine]:
    """Each line's number, times, label and text. A caption may open or end with any word."""
    lines = [TypedLine(number, text, text.strip()) for number, text in numbered]
    take_numbers(lines)
    time = time_pattern(lines)
    take_leading_times(lines, time)
    ways = (way for way in _WAYS if not (are_captions and way in _UNMARKED_WAYS))
    lines = _with_labels(lines, {way: _readings(lines, way, time) for way in ways})
    take_later_times(lines, time)
    return lines


def _with_labels(lines: list[TypedLine], readings: dict[str, _Readings]) -> list[TypedLine]:
    speakers = {way: _speakers(way, found, lines) for way, found in readings.items()}
    explained = {
        way: [it if it and squeezed(it.label) in speakers[way] else None for it in found]
        for way, found in readings.items()
    }
    # A mark is better evidence than a blank, which any line has.
    weights = {way: 0.6 if way in _UNMARKED_WAYS else 1 for way in readings}
    own = max(explained, key=lambda way: weights[way] * sum(map(bool, explained[way])))
    if own == "blank":
        _complete_names([line for line in explained[own] if line])
    parted: list[TypedLine] = []
    for at, line in enumerate(lines):
        awaits_text = bool(parted and parted[-1].label and not parted[-1].text)
        known = set() if awaits_text else speakers[own]
        slips = (
            it for way, found in readings.items() if (it := found[at]) and _is_slip(it, way, known)
        )
        parted.append(explained[own][at] or (next(slips, line) if speakers[own] else line))
    return parted


def _is_slip(line: TypedLine, way: str, speakers: set[str]) -> bool:
    """Whether a label that is set apart in another way than the file's is one all the same."""
    label, is_known = line.label, squeezed(line.label) in speakers
    if way in _MARKED_WAYS:
        return (is_known or is_never_speech(label)) and not is_field(label)
    return way != "last" and is_known and is_never_speech(label) and label[0].isupper()


def _readings(lines: list[TypedLine], way: str, time: str) -> _Readings:
    shape = re.compile(_WAYS[way].replace("TIME", time))
    readings: list[TypedLine | None] = []
    for line in lines:
        found = find_at_end(shape, line.text) if way == "last" else shape.match(line.text)
        if not found or (way == "time" and line.time):
            readings.append(None)
            continue
        parts, text = found.groupdict(""), line.text[: found.start()] + line.text[found.end() :]
        label, aside = parts["label"].rstrip("-_"), parts.get("aside", "")
        when = parts.get("time") or line.time
        readings.append(replace(line, text=text.strip(), label=label, aside=aside, time=when))
    return _in_place(lines, readings) if way == "alone" else readings


def _in_place(lines: list[TypedLine], found: _Readings) -> _Readings:
    """A label on a line of its own has text below it, and stands by the time if there are times."""
    found = [it if it and _may_stand_alone(it.label) else None for it in found]
    timed = [at for at, line in enumerate(lines) if line.time]
    if 5 * len(timed) >= len(lines):
        sides = [
            {at + side for at in timed if not side or not lines[at].text} for side in (1, -1, 0)
        ]
        places = max(
            sides, key=lambda side: _recurring([it for at, it in enumerate(found) if at in side])
        )
        found = [it if at in places else None for at, it in enumerate(found)]
    last = max((at for at, line in enumerate(lines) if line.text), default=0)
    kept: list[TypedLine | None] = []
    awaits_text = False
    for at, (line, reading) in enumerate(zip(lines, found, strict=True)):
        is_text = reading and (awaits_text or at == last) and not is_never_speech(reading.label)
        kept.append(None if is_text else reading)
        awaits_text = bool(kept[-1]) or (awaits_text and not line.text)
    return kept


def _may_stand_alone(label: str) -> bool:
    is_sentence = is_finished(label) and not re.search(r"\b[A-Z]\.$", label)
    return not is_sentence and (is_like_a_name(label) or is_speakers(label))


def _recurring(found: _Readings) -> int:
    uses = Counter(line.label for line in found if line)
    return sum(count for label, count in uses.items() if count > 1 or is_speakers(label))


def _speakers(way: str, found: _Readings, lines: list[TypedLine]) -> set[str]:
    """The labels that this way finds, squeezed, or none if it cannot be the file's way.

    In `well - I don't know`, `well` is no speaker: it is no role, and labels no other line.
    """
    uses: dict[str, list[TypedLine]] = {}
    for line in filter(None, found):
        if not is_field(line.label) and not direction(line.label.strip("?")):
            uses.setdefault(squeezed(line.label), []).append(line)
    labels = {key: used[0].label for key, used in uses.items()}
    plain = {key for key, label in labels.items() if is_never_speech(label) or not key}
    sure = plain | {key for key, used in uses.items() if _recurs(way, used)}
    in_lower_case = way != "alone" and any(labels[key].islower() for key in sure)
    named = sure | {
        key
        for key, label in labels.items()
        if way not in _UNMARKED_WAYS
        and is_like_a_name(label.capitalize() if in_lower_case and " " not in label else label)
    }
    size = sum(bool(line.text) for line in lines) or 1
    share = sum(len(uses[key]) for key in sure) / size
    is_dialogue, is_timed = len(sure) > 1, any(line.time for line in lines)
    if way == "alone":
        # A list of a child's single words has names that come again, too.
        has_proof = (
            plain or is_timed or _have_stops(lines, found) or any(" " in labels[it] for it in sure)
        )
        is_own = bool(has_proof and (plain or len(named) > 1)) and share >= 1 / 6
    elif way in _UNMARKED_WAYS:
        is_own = share > 1 / 2 or (is_dialogue and bool(plain or is_timed) and share >= 1 / 4)
    else:
        is_own = share >= 1 / 4 or 2 * sum(len(uses[key]) for key in named) > size
        is_own = is_own or (is_dialogue and bool(plain)) or (way in ("colon", "time") and share > 0)
    return named if is_own else set()


def _recurs(way: str, used: list[TypedLine]) -> bool:
    label = used[0].label
    if way == "blank":  # `Sam He fell`, but not `And I fell` or `Mommy go`
        opens = sum(line.text[:1].isupper() for line in used if not re.match(r"I\b", line.text))
        return opens > 1 and 2 * opens >= len(used)
    if meaning("roles", label):
        return True
    if len(used) < 2 or (fits("replies", label) and len(label) > 1):
        return False
    if label.islower() and label.count(" ") < 2 and way != "brackets":
        label = label.title()
    return is_like_a_name(label) or (
        " " not in label and way in _MARKED_WAYS and any(it.text for it in used)
    )


def _have_stops(lines: list[TypedLine], labels: _Readings) -> bool:
    texts = [line.text for line, label in zip(lines, labels, strict=True) if not label]
    return 2 * sum(map(is_finished, texts)) > len(texts)


def _complete_names(lines: list[TypedLine]) -> None:
    """With only a blank after the label, a surname is the word that always comes next."""
    by_label: dict[str, list[TypedLine]] = {}
    for line in lines:
        by_label.setdefault(line.label, []).append(line)
    for label, used in by_label.items():
        surname, *others = {line.text.partition(" ")[0] for line in used}
        rests = [line.text.partition(" ")[2] for line in used]
        is_name = (
            surname.istitle() and not is_speakers(label) and any(it[:1].isupper() for it in rests)
        )
        if used[1:] and is_name and not others:
            for line, rest in zip(used, rests, strict=True):
                line.label, line.text = f"{label} {surname}", rest
