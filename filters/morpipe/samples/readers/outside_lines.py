"""The typed lines that nobody said, however like a turn they look: fields, legends and titles."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from morpipe.samples.glossary import is_of_the_sample, meaning
from morpipe.samples.headings import facts_in, name_in
from morpipe.samples.labels import is_field, is_like_a_name, is_never_speech, is_speakers, role_of
from morpipe.samples.readers.line_parts import NAME, TypedLine
from morpipe.samples.sample import is_finished, is_punctuated, most, squeezed

TIER = re.compile(r"%(\w+):\s*(.*)")

_FIELD = re.compile(rf"[*_(\[]{{0,2}}{NAME}[*_]{{0,2}}(?: ?\([^()]{{1,30}}\))? ?[:=\t]")
_FIGURE = re.compile(r"[^\d:=][^:=]{0,40}(?:=|: )\W*\d[\d\s.,;%/]*")
_LEGEND = re.compile(r"\W*\w[\w ]{0,20}=")
_MOST_HEADINGS = 30


def mark_outside(lines: list[TypedLine]) -> None:
    for line in lines:
        line.is_outside = not line.label and _is_field(line)
    for find in (_descriptions, _introductions, _events, _strays):
        for line in list(find(lines, _labelled(lines))):
            line.is_outside = True
    for line in [] if _labelled(lines) else [*_above_a_list(lines), *_below_a_list(lines)]:
        line.is_outside = True


def _labelled(lines: list[TypedLine]) -> list[TypedLine]:
    return [line for line in lines if line.label and not line.is_outside]


def _is_field(line: TypedLine) -> bool:
    whole = line.whole.strip()
    if TIER.match(whole) or whole.startswith("@") or _FIGURE.fullmatch(whole) or facts_in(whole):
        return True
    return bool((field := _FIELD.match(line.text)) and is_field(field["label"]))


def _introductions(lines: list[TypedLine], labelled: list[TypedLine]) -> Iterator[TypedLine]:
    """`Child: Kit Moss` and `C = clinician`. In a file with no stops, `Child: Doggy` is speech."""
    likely = set(filter(_introduces, labelled))
    if not (speech := [line for line in labelled if line not in likely]):
        return
    speaking = {squeezed(line.label) for line in speech}
    has_stops = is_punctuated([line.text for line in speech if line.text])
    for at, line in ((at, line) for at, line in enumerate(lines) if line in likely):
        above, below = lines[max(at - 1, 0) : at], lines[at + 1 : at + 2]
        is_in_form = any(it.is_outside or it in likely for it in above + below)
        is_silent = squeezed(line.label) not in speaking
        if line.number <= speech[0].number:
            is_apart = any(it.number > line.number + 1 for it in below)
            is_heading = has_stops or is_silent or is_in_form or is_apart or " " in line.text
        else:  # the heading of a second sample
            is_heading = is_silent and len(line.label) > 1 and (has_stops or is_in_form)
            is_heading = is_heading or any(it.is_outside and facts_in(it.whole) for it in below)
        if is_heading:
            yield line


def _introduces(line: TypedLine) -> bool:
    text = line.text
    if line.time or not text:
        return False
    if _LEGEND.match(line.whole):
        return True
    name = name_in(text).partition(",")[0]
    if not meaning("roles", line.label):
        is_formal = is_never_speech(name) or (is_of_the_sample(name) and name.count(" ") < 2)
        return is_formal and bool(role_of(name)) and not is_finished(text)
    if is_finished(text) and not re.search(r"\b[A-Z]\.$", text):
        return False
    return is_like_a_name(name) or is_never_speech(text) or text.isdecimal()


def _descriptions(lines: list[TypedLine], labelled: list[TypedLine]) -> list[TypedLine]:
    """`Client: a boy of 4`, in a block of its own above speech that has stops."""
    block: list[TypedLine] = []
    for line in labelled[:_MOST_HEADINGS]:
        is_name = " " in line.text and is_like_a_name(line.text.rstrip("."))
        is_new = meaning("roles", line.label) and all(line.label != it.label for it in block)
        if line.time or not (line.text and is_new and (is_name or not is_finished(line.text))):
            break
        block.append(line)
    speech = labelled[len(block) :]
    if not block or not speech or 5 * sum(is_finished(it.text) for it in speech) < 4 * len(speech):
        return []
    step = min((below.number - above.number for above, below in pairwise(speech)), default=1)
    is_wrapped = not any(
        it.is_outside or it.label for it in lines[lines.index(block[-1]) + 1 :][:1]
    )
    is_apart = speech[0].number > block[0].number + step
    return block if (block[1:] or is_apart) and not is_wrapped else []


def _events(lines: list[TypedLine], labelled: list[TypedLine]) -> list[TypedLine]:
    """`Pat Reed  started transcription`, where all that is said has a time."""
    untimed = [line for line in labelled if not line.time and is_of_the_sample(line.text)]
    return untimed if most(line.time for line in labelled) else []


def _strays(lines: list[TypedLine], labelled: list[TypedLine]) -> Iterator[TypedLine]:
    """A label that is used once, above or below all the speech, is a field that we do not know."""
    uses = Counter(squeezed(line.label) for line in labelled)
    sure = [line for line in labelled if uses[squeezed(line.label)] > 1 or is_speakers(line.label)]
    if not sure:
        return
    is_dialogue = len({squeezed(line.label) for line in sure}) > 1
    has_stops = is_punctuated([line.text for line in sure if line.text])
    for line in labelled:
        has_words = re.search(r"[^\W\d]{2}", line.text)
        is_detail = line.text and (not has_words or (has_stops and not is_finished(line.text)))
        if not sure[0].number <= line.number <= sure[-1].number and (is_dialogue or is_detail):
            yield line


def _above_a_list(lines: list[TypedLine]) -> list[TypedLine]:
    """The heading of lines that have no labels."""
    marked = [line for line in lines if line.is_listed or line.time]
    if 3 * len(marked) > len(lines):
        return lines[: lines.index(marked[0])]
    count = 0
    for at, line in enumerate(lines[: min(_MOST_HEADINGS, len(lines) - 1)]):
        is_title = at == count and is_of_the_sample(line.whole) and not is_finished(line.whole)
        has_begun = any(
            is_finished(it.text) and not is_of_the_sample(it.text) for it in lines[count:at]
        )
        if is_title or (line.is_outside and not has_begun):
            count = at + 1
    stands_apart = [line.number - lines[0].number for line in lines[1:3]] == [2, 3]
    return lines[: count or int(stands_apart and not is_finished(lines[0].whole))]


def _below_a_list(lines: list[TypedLine]) -> list[TypedLine]:
    listed = [line for line in lines if line.is_listed]
    if most(line.is_listed for line in lines):
        return [line for line in lines if line.number > listed[-1].number + 1]
    for above, line in pairwise(lines[len(lines) // 2 :]):
        is_apart = line.number > above.number + 1 or not is_finished(line.whole)
        if is_apart and is_of_the_sample(line.whole) and line in lines[-5:]:
            return lines[lines.index(line) :]
    return []
