"""Plain text in any layout. A line is speech only where the file shows whose it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from more_itertools import triplewise

from morpipe.samples.clock import is_time, settle_unit
from morpipe.samples.glossary import fits, is_of_the_sample, words_in
from morpipe.samples.headings import facts_in
from morpipe.samples.labels import is_field, is_never_speech
from morpipe.samples.readers.line_labels import read_parts
from morpipe.samples.readers.line_parts import TypedLine
from morpipe.samples.readers.outside_lines import TIER, mark_outside
from morpipe.samples.readers.runs import carry_speakers, joined_sentences
from morpipe.samples.sample import SpeakerTurn, TypedSample, are_timed, is_finished, is_punctuated
from morpipe.stream.errors import MorpipeError

# Whoever spoke above goes on after one of these.
_ASIDE = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|\*[^*]+\*|#.*|\W*|(?i:\W*page \d+(?: of \d+)?\W*)"
)
_NEXT_LABEL = re.compile(r"(?<=\S)(\s{1,20})((?:[^\W\d][\w.'’-]{0,24} )?([\w.'’-]{1,24})): ")
_CELLS = re.compile(r"\t| \| |[^\s\d][,;][^\s\d”\"]|\d,\d.*,\S")
_REMARK = re.compile(r"[=+©]|//|[(\[][^)\]]*$")
_WRAPPED = 60  # characters, from which a line was probably broken by the margin
_USUAL = 3  # times, from which a thing is the layout and no accident


def read_typed(lines: Sequence[str], name: str) -> TypedSample:
    typed = read_parts(_without_echoes(list(_one_label_a_line(lines))))
    mark_outside(typed)
    body = [line for line in typed if not line.is_outside]
    if any(line.label for line in body):
        _refuse_labels_below(body, name)
    else:
        _refuse_hidden_labels(body, name)
    return _TurnTaker(typed, _Layout(body), name).read()


def unclear_columns(place: str) -> MorpipeError:
    problem = "cannot tell which columns hold the speaker and the text"
    return MorpipeError(problem, "name them speaker and text in a row above", place=place)


def _one_label_a_line(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not empty. `E: What? C: A dog.` is two."""
    opening = {line.partition(":")[0].strip() for line in lines if ":" in line}

    def is_label(label: str) -> bool:
        return (label in opening or is_never_speech(label)) and not is_field(label)

    for number, line in enumerate(lines, 1):
        start = 0
        first = re.search(r"\D:|\d: ", line)
        for found in _NEXT_LABEL.finditer(line, first.end()) if first else ():
            group = 2 if is_label(found[2]) else 3
            before = line[start : found.start(group)].rstrip()
            is_apart = is_finished(before) or found[1] != " " or found[group].isupper()
            if is_label(found[group]) and is_apart and not before.endswith(":"):
                yield number, before
                start = found.start(group)
        if line[start:].strip():
            yield number, line[start:]


def _without_echoes(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Copied from a web page, a label and a time may come again on one line, for screen readers."""
    echoed = set[int]()
    for at, (label, time, both) in enumerate(triplewise(text.strip() for _, text in lines)):
        rest = both.removeprefix(f"{label} ")
        if rest != both and is_time(rest) and time.startswith(rest):
            echoed |= {at, at + 1}
    return [line for at, line in enumerate(lines) if at not in echoed]


def _refuse_hidden_labels(lines: list[TypedLine], name: str) -> None:
    """Lines are taken for the child's only if nothing in them may name a speaker."""
    in_cells = sum(bool(_CELLS.search(line.text[:200])) for line in lines)
    indented = sum(line.whole.startswith("\t") for line in lines)
    if lines[1:] and 3 * max(in_cells, min(indented, len(lines) - indented)) >= len(lines):
        raise unclear_columns(name)
    naming = [
        line for line in lines if any(map(_is_code, re.findall(r"\w+(?: \d\b)?", line.text[:200])))
    ]
    if naming[1:] and 4 * len(naming) >= len(lines):
        problem = "the lines seem to name speakers, but in no layout that we can make out"
        remedy = "open each with its label and a colon, as in C: more juice."
        raise MorpipeError(problem, remedy, place=f"{name}:{naming[0].number}")


def _is_code(word: str) -> bool:
    return word[0].isupper() and word != "X" and is_never_speech(word)


def _refuse_labels_below(lines: list[TypedLine], name: str) -> None:
    labelled = [at for at, line in enumerate(lines) if line.label]
    first, last = labelled[0], lines[labelled[-1]]
    has_text = last.text or any(
        it.text and it.number <= last.number + 2 and not is_of_the_sample(it.text)
        for it in lines[labelled[-1] :]
    )
    if (
        not has_text
        and not lines[first].text
        and any(is_finished(it.text) for it in lines[max(first - 2, 0) : first])
    ):
        problem = "each label seems to stand below its text"
        raise MorpipeError(problem, "put it before the text", place=f"{name}:{lines[first].number}")


class _Layout:
    """What recurs in the lines of speech."""

    def __init__(self, lines: list[TypedLine]) -> None:
        labelled = [line for line in lines if line.label]
        self.first = labelled[0].number if labelled else 0
        self.last = labelled[-1].number if labelled else 0
        self.margin = min((line.indent for line in labelled), default=0)
        self.initials = {"".join(word[0] for word in words_in(line.label)) for line in labelled}
        times = [line.number for line in lines if line.time and not line.text and not line.label]
        self.times_follow = (
            bool(times and labelled and labelled[0].text)
            and self.first < times[0]
            and self.last < times[-1]
        )

        lines = [line for line in lines if line.number >= self.first]
        self._end = lines[-1] if lines else None
        self._all_have_stops = 10 * sum(is_finished(it.text) for it in labelled) > 9 * len(labelled)
        self.has_stops = is_punctuated([line.text for line in lines if line.text])
        self.spacing = min((b.number - a.number for a, b in pairwise(lines)), default=1) or 1
        gaps = [
            line.number - above.number
            for above, line in pairwise(lines)
            if above.text
            and line.number < self.last
            and not (line.label or line.time)
            and not (is_of_the_sample(line.text) or _ASIDE.fullmatch(line.text))
        ]
        broken = [
            len(above.whole)
            for above, line in pairwise(lines)
            if len(above.whole) >= _WRAPPED and not is_finished(above.text) and not line.label
        ]
        self._width = max(broken, default=0)
        self.runs_on = len(gaps) >= _USUAL  # whether turns take several lines
        closing = sum(line.number > self.last for line in lines)
        # Where every turn has one line, the file does not show that the last has more.
        self._ends_at_last_label = (
            not gaps and closing < _USUAL <= len(labelled) and bool(labelled[-1].text)
        )
        self.has_paragraphs = sum(gap > 1 for gap in gaps) >= _USUAL

    def is_wrapped(self, line: TypedLine, before: TypedLine) -> bool:
        """Whether the line goes on with the sentence before it."""
        if before.is_outside or _ASIDE.fullmatch(before.text):
            return False
        if line.is_listed or line.number > before.number + self.spacing:
            return False
        if is_finished(before.text):
            return (
                self.first > 0 and self._is_full(before, line) and not is_of_the_sample(line.text)
            )
        is_long, starts_low = len(before.whole) >= _WRAPPED, line.text[:1].islower()
        if not self.has_stops:
            return is_long and starts_low
        if fits("replies", before.text):
            return False
        may_open = starts_low or ((is_long or self.first > 0) and not is_of_the_sample(line.text))
        ends = any(map(is_finished, line.text.split())) or len(line.whole) >= _WRAPPED
        return may_open and (is_long or ends)

    def _is_full(self, before: TypedLine, line: TypedLine) -> bool:
        """Whether, in a file that is broken at a margin, the next word had no room."""
        return 0 < self._width <= len(before.whole) + len(line.text.split()[0])

    def is_note(self, line: TypedLine, before: TypedLine) -> bool:
        """Whether a line under a turn is outside it: by its words, its shape or the space above."""
        is_closing, gap = line.number > self.last, line.number - before.number
        is_apart = is_closing and (gap > 1 or line is self._end)
        if _REMARK.match(line.whole.strip()) or (
            is_of_the_sample(line.text) and (is_apart or not self.runs_on)
        ):
            return True
        is_sentence = is_finished(line.text) or line.text.count(" ") > 3
        is_its_own = line.text[0].isupper() and line.indent <= self.margin
        if is_closing and self._ends_at_last_label and is_sentence and is_its_own:
            return True
        is_title = (
            line.text[0].isupper() and not is_finished(line.text) and len(line.whole) < _WRAPPED
        )
        if is_title and self._all_have_stops and not self.runs_on:
            return True
        if gap <= 1 or self.has_paragraphs:
            return False
        may_go_on = not is_closing or self.first == self.last or not is_finished(before.text)
        return not (gap == self.spacing and may_go_on)


class _TurnTaker:
    """Goes down the lines, and makes a turn or a remark of each."""

    def __init__(self, lines: list[TypedLine], layout: _Layout, name: str) -> None:
        self._lines, self._layout, self._sample = lines, layout, TypedSample(name)
        self._above: SpeakerTurn | None = None  # that a line without a label may go on with
        self._opener: TypedLine | None = None  # the latest line with a label, or with a tier
        self._time: TypedLine | None = None  # on a line of its own, for the next turn
        self._bare: list[SpeakerTurn] = []  # that may be of the speaker above

    def read(self) -> TypedSample:
        for before, line in pairwise([*self._lines[:1], *self._lines]):
            if line.is_outside:
                self._set_aside(line)
            elif line.label:
                self._opener = line
                self._begin(line, line.label)
            elif line.time and not line.text:
                self._take_time(line)
            elif line.text:
                self._take_text(line, before)
        return self._settled()

    def _settled(self) -> TypedSample:
        sample = self._sample
        turns = [turn for turn in sample.turns if turn.text or turn.notes]
        sample.is_recorded = are_timed(turns)
        carry_speakers(turns, self._bare, least=2 if sample.is_recorded else 1)
        if not any(re.search("[:ms]", line.time) for line in self._lines):
            settle_unit(turns)
        if sample.is_recorded and all(turn.end is not None for turn in turns):
            sample.replace_turns(joined_sentences(turns))
        return sample

    def _begin(self, line: TypedLine, speaker: str) -> SpeakerTurn:
        span = (line if line.time else self._time or line).span
        turn = SpeakerTurn(line.number, speaker, line.text, *span, [*filter(None, [line.aside])])
        self._sample.entries.append(turn)
        self._above, self._time = turn, None
        return turn

    def _remark(self, line: TypedLine) -> None:
        whole = line.whole.strip()
        self._sample.remark(line.number, re.sub(r"^@Comment:\s*", "", whole))
        # A rule or a page's number ends a turn too, but not in mid-sentence.
        is_break = not re.search(r"\w", whole) or is_of_the_sample(whole)
        if not _ASIDE.fullmatch(whole) or (
            is_break and self._above and is_finished(self._above.text)
        ):
            self._above = None

    def _set_aside(self, line: TypedLine) -> None:
        if self._above and (tier := TIER.match(line.whole.strip())):
            self._above.notes.append(tier[2] if tier[1] == "com" else f"{tier[1]}: {tier[2]}")
            self._opener = line
        elif self._above and not self._above.text and not line.label and not facts_in(line.whole):
            self._above.text = line.text  # a label alone shows whose the next line is
        else:
            self._remark(line)

    def _take_time(self, line: TypedLine) -> None:
        above = self._above
        if above and (not above.text or self._layout.times_follow):
            if above.start is None:
                above.start, above.end = line.span
            return
        if self._time:
            self._sample.remark(self._time.number, self._time.whole)
        self._time = line

    def _take_text(self, line: TypedLine, before: TypedLine) -> None:
        above, layout, whole = self._above, self._layout, line.whole.strip()
        if above and not above.text:
            above.text = line.text
            above.start, above.end = line.span if above.start is None else (above.start, above.end)
        elif above and self._opener and self._opener.is_outside and line.indent:  # a tier goes on
            above.notes[-1:] = [" ".join([*above.notes[-1:], whole])]
        elif (
            _ASIDE.fullmatch(whole)
            or (len(whole) > 1 and whole in layout.initials)
            or (line.number < layout.first and not (line.time and is_finished(line.text)))
        ):
            self._remark(line)
        elif line.time or self._time:
            self._bare.append(self._begin(line, ""))
        elif above and layout.is_wrapped(line, before):
            above.text += f" {line.text}"
        elif not layout.first and not (above and above.start is not None):
            self._begin(line, "")
        elif above and not layout.is_note(line, before):
            self._go_on(line, above)
        else:
            self._remark(line)

    def _go_on(self, line: TypedLine, above: SpeakerTurn) -> None:
        """Under a label on a line of its own, or indented, a line shows whose it is."""
        is_in_block = not (self._opener and self._opener.text) or line.indent > self._layout.margin
        if not is_in_block or (self._bare and self._bare[-1] is above and above.start is None):
            self._bare.append(self._begin(line, ""))
        elif above.start is None:
            self._begin(line, above.speaker)
        else:  # the lines share one time
            above.text += f" {line.text}" if is_finished(above.text) else f". {line.text}"
