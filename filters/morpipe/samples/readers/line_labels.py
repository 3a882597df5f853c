"""How a file sets its labels apart: of the ways to do so, the one that explains the most lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from more_itertools import map_reduce

from morpipe.samples.glossary import fits, is_of_the_sample, meaning
from morpipe.samples.labels import (
    is_field,
    is_like_a_name,
    is_namesake,
    is_never_speech,
    is_speakers,
)
from morpipe.samples.readers.line_parts import (
    NAME,
    TypedLine,
    find_at_end,
    take_counts,
    take_keys,
    take_later_times,
    take_leading_times,
    take_numbers,
    time_pattern,
)
from morpipe.samples.sample import is_finished, most, squeezed
from morpipe.samples.stage_directions import direction

_CLOSE = r"[*_\])>}]{0,3}"
_ASIDE = r"(?: ?(?P<aside>[(\[](?:[^\d()\[\]]|\d\d?;)[^()\[\]]{0,60}[)\]]))?"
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
# What people call themselves in a meeting: `Pat | Sunny Clinic`, a telephone number.
_ANY_LABEL = re.compile(r"(?P<label>[^:?!\t]{1,80}?) ?[:：](?= |$)")
_NUMBERED = re.compile(r"(\D+?) ?\d+")

_Uses = dict[str, list[TypedLine]]  # the lines of each label
_Readings = Sequence[TypedLine | None]  # each line as it reads if it has a label in one way


def read_parts(
    numbered: Iterable[tuple[int, str]], *, are_captions: bool = False
) -> list[TypedLine]:
    """Each line's number, times, label and text. A caption may open or end with any word."""
    lines = [TypedLine(number, text, text.strip()) for number, text in numbered]
    take_numbers(lines)
    take_keys(lines)
    time = time_pattern(lines)
    take_leading_times(lines, time)
    ways = (way for way in _WAYS if not (are_captions and way in _UNMARKED_WAYS))
    lines = _with_labels(lines, {way: _readings(lines, way, time) for way in ways})
    take_later_times(lines, time)
    take_counts(lines)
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
    if way in ("colon", "time"):
        return (is_known or is_never_speech(label)) and not is_field(label)
    # Not `C- cat`, a word broken off, nor `C is the clinician`.
    is_fragment = way == "dash" and line.text[:1].islower()
    if way == "last" or not is_known or is_fragment or is_of_the_sample(line.text):
        return False
    return way in _MARKED_WAYS or (is_never_speech(label) and label[0].isupper())


def _readings(lines: list[TypedLine], way: str, time: str) -> _Readings:
    shape = re.compile(_WAYS[way].replace("TIME", time))
    readings: list[TypedLine | None] = []
    for line in lines:
        found = find_at_end(shape, line.text) if way == "last" else shape.match(line.text)
        found = found or (_ANY_LABEL.match(line.text) if way == "colon" else None)
        if not found or (way == "time" and line.time):
            readings.append(None)
            continue
        parts, text = found.groupdict(""), line.text[: found.start()] + line.text[found.end() :]
        label, aside = parts["label"].rstrip("-_"), parts.get("aside", "")
        when = parts.get("time") or line.time
        readings.append(replace(line, text=text.strip(), label=label, aside=aside, time=when))
    _drop_numbers([reading for reading in readings if reading])
    return _in_place(lines, readings) if way == "alone" else readings


def _drop_numbers(lines: list[TypedLine]) -> None:
    """`E1`, `C1`, `C2`, `E2`: these count each speaker's utterances."""
    numbered = [(line, found[1]) for line in lines if (found := _NUMBERED.fullmatch(line.label))]
    stems = Counter(stem for _, stem in numbered)
    is_each_new = len({line.label for line, _ in numbered}) == len(numbered)
    if is_each_new and 2 * len(numbered) > len(lines) and sum(n > 1 for n in stems.values()) > 1:
        for line, stem in numbered:
            line.label = stem


def _in_place(lines: list[TypedLine], found: _Readings) -> _Readings:
    """A label on a line of its own has text below it, and stands by the time if there are times."""
    found = [it if it and _may_stand_alone(it.label) else None for it in found]
    if most(it.label[1:] for it in found if it):
        found = [it if it and it.label[1:] else None for it in found]  # a letter that was said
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
    is_sentence = is_finished(label) and not re.search(r".\b[A-Z]\.$", label)
    return not is_sentence and (is_like_a_name(label) or is_speakers(label))


def _recurring(found: _Readings) -> int:
    uses = Counter(line.label for line in found if line)
    return sum(count for label, count in uses.items() if count > 1 or is_speakers(label))


def _speakers(way: str, found: _Readings, lines: list[TypedLine]) -> set[str]:
    """The labels that this way finds, squeezed, or none if it cannot be the file's way.

    In `well - I don't know`, `well` is no speaker: it is no role, and labels no other line.
    """
    labelled = map_reduce(filter(None, found), lambda line: squeezed(line.label))
    uses = {key: used for key, used in labelled.items() if _may_be_somebody(used)}
    size = sum(bool(line.text) for line in lines) or 1
    has_colons = way == "colon" and 2 * sum(map(len, uses.values())) >= size
    sure = {
        key: used
        for key, used in uses.items()
        if not key
        or is_never_speech(used[0].label)
        or _recurs(way, used)
        or (has_colons and used[1:])
    }
    in_lower_case = way != "alone" and any(used[0].label.islower() for used in sure.values())
    likely = sure | {
        key: used
        for key, used in uses.items()
        if way not in _UNMARKED_WAYS and _is_name(used[0].label, in_lower_case=in_lower_case)
    }
    if way == "alone" and not _stand_out(sure, likely, lines, found):
        return set()
    shares = [sum(map(len, labels.values())) / size for labels in (sure, likely)]
    is_timed = any(line.time for line in lines)
    codes = [used for used in sure.values() if is_never_speech(used[0].label)]
    has_codes = len(sure) > 1 and any(used[1:] for used in codes) and shares[0] >= 1 / 8
    if way == "alone":
        is_own = shares[0] >= 1 / 6 or sum(len(used) for used in codes if used[0].label[1:]) > 1
    elif way in _UNMARKED_WAYS:
        is_own = shares[0] > 1 / 2 or (
            shares[0] >= 1 / 4 and (has_codes or (is_timed and len(sure) > 1))
        )
    else:
        is_own = shares[0] >= 1 / 4 or shares[1] > 1 / 2 or has_codes
    return set(likely) if is_own or (sure and way in ("colon", "time")) else set()


def _may_be_somebody(used: list[TypedLine]) -> bool:
    label = used[0].label
    if is_field(label):
        return is_namesake(label, [line.text for line in used])
    return not direction(label.strip("?"))


def _is_name(label: str, *, in_lower_case: bool) -> bool:
    return is_like_a_name(label.capitalize() if in_lower_case and " " not in label else label)


def _stand_out(sure: _Uses, likely: _Uses, lines: list[TypedLine], found: _Readings) -> bool:
    """A list of a child's single words has names that come again too, and those are no labels."""
    labels = [used[0].label for used in sure.values()]
    if any(map(is_never_speech, labels)):
        return True
    has_stops = most(is_finished(line.text) for at, line in enumerate(lines) if not found[at])
    is_timed = any(line.time for line in lines)
    return len(likely) > 1 and (has_stops or is_timed or any(" " in label for label in labels))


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


def _complete_names(lines: list[TypedLine]) -> None:
    """With only a blank after the label, a surname is the word that always comes next."""
    if lines[2:] and len({line.text.partition(" ")[0] for line in lines}) == 1:  # `Sam said`
        for line in lines:
            line.text = line.text.partition(" ")[2] if line.text[:1].islower() else line.text
    for label, used in map_reduce(lines, lambda line: line.label).items():
        surname, *others = {line.text.partition(" ")[0] for line in used}
        rests = [line.text.partition(" ")[2] for line in used]
        is_name = (
            surname.istitle() and not is_speakers(label) and any(it[:1].isupper() for it in rests)
        )
        if used[1:] and is_name and not others:
            for line, rest in zip(used, rests, strict=True):
                line.label, line.text = f"{label} {surname}", rest
