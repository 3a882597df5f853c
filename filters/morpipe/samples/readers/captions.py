"""Captions: SRT and WebVTT, whether they stand still, roll up or light each word in turn."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from morpipe.samples.clock import CLOCK, milliseconds
from morpipe.samples.labels import is_like_a_name
from morpipe.samples.readers.line_labels import read_parts
from morpipe.samples.readers.runs import carry_speakers, joined, joined_sentences
from morpipe.samples.sample import (
    SpeakerTurn,
    TypedSample,
    evened,
    is_finished,
    most,
    squeezed,
)
from morpipe.stream.errors import MorpipeError

TIMING = re.compile(r"\s*\d[\d:.,]+\s*-->\s*\S*(?:\s+\w+:\S+)*\s*$")

_TIMES = re.compile(rf"\s*({CLOCK}|\d+\.\d+)\s*-->\s*({CLOCK}|\d+\.\d+)")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]{1,80})>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:[bcisuv]|font|lang|ruby|rt|span)(?:[ .][^<>]{0,200})?>|<[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_HIGHLIGHT = re.compile(r"<(?:[biu]>|font|c\.|span)", re.IGNORECASE)
_VTT_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_LONGEST_GAP = 500  # in ms, between two showings of the same words
_MOST_SHOWN = 100  # words


@dataclass
class _Cue:
    line: int
    start: int
    end: int
    name: str = ""
    texts: list[tuple[int, str]] = field(default_factory=list)  # each after its line's number
    turns: list[SpeakerTurn] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [word for turn in self.turns for word in turn.text.split()]


def read_captions(lines: Sequence[str], name: str) -> TypedSample:
    sample = TypedSample(name, is_recorded=True)
    cues = list(_without_highlights(_cues(lines, sample)))
    _name_voices(cues)
    has_voices = any(_VOICE.search(text) for cue in cues for _, text in cue.texts)
    new_voices = _find_speakers(cues)
    _unroll(cues)
    turns = joined_sentences([turn for cue in cues for turn in _timed(cue)])
    if not has_voices:
        bare = (turn for turn in turns if not turn.speaker and turn.line not in new_voices)
        marks_changes = all(turn.line in new_voices for turn in turns if turn.speaker)
        carry_speakers(turns, bare, least=1 if marks_changes else 2)
    sample.replace_turns(turns)
    return sample


def _cues(lines: Sequence[str], sample: TypedSample) -> list[_Cue]:
    """What else the file has is added to the sample."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    cues: list[_Cue] = []
    name, is_aside = "", False
    for at, (number, line) in enumerate(filled):
        texts = cues[-1].texts if cues else []
        # Where a blank line follows every line, one of them ends no cue.
        spacing = texts[0][0] - cues[-1].line if texts else 1
        opens_block = not at or number > filled[at - 1][0] + spacing
        timing = next((n for n, below in filled[at + 1 : at + 2] if TIMING.match(below)), 0)
        is_name = timing == number + 1 and opens_block and not _VTT_BLOCK.match(line)
        if TIMING.match(line):
            cues.append(_timed_cue(line, number, sample))
            cues[-1].name, name, is_aside = name, "", False
        elif is_name or (timing and line.isdigit()):
            name = line
        else:
            is_aside = bool(_VTT_BLOCK.match(line) or texts) if opens_block else is_aside
            if cues and not is_aside:
                texts.append((number, line))
            elif line != "WEBVTT":
                sample.remark(number, line.removeprefix("NOTE "))
    return cues


def _name_voices(cues: list[_Cue]) -> None:
    """Cues' names are speakers' if they come again: alone, or as in `3 "Pat Reed" (17)`."""
    names = [quoted[1] if (quoted := re.search('"(.+)"', cue.name)) else cue.name for cue in cues]
    if len({*names}) < len(names) and all(map(is_like_a_name, names)):
        for cue, name in zip(cues, names, strict=True):
            cue.texts[:1] = [(line, f"<v {name}>{text}") for line, text in cue.texts[:1]]


def _timed_cue(text: str, line: int, sample: TypedSample) -> _Cue:
    if not (times := _TIMES.match(text)):
        remedy = "write them as 00:01:02,500 --> 00:01:04,000"
        raise MorpipeError(
            f"cannot read the times in {text[:60]!r}", remedy, place=sample.place(line)
        )
    return _Cue(line, milliseconds(times[1][:20]), milliseconds(times[2][:20]))


def _without_highlights(cues: list[_Cue]) -> Iterator[_Cue]:
    """One caption is shown again for each word, while the highlight moves forward in it."""
    kept, shown, reached = None, "", -1
    for cue in cues:
        marked = " ".join(text for _, text in cue.texts)
        lit = max((found.start() for found in _HIGHLIGHT.finditer(marked)), default=-1)
        plain = _MARKUP.sub("", marked)
        moves_on = lit > reached or (lit < 0 <= reached and cue.start <= (kept.end if kept else 0))
        if kept and plain == shown and moves_on and cue.start - kept.end < _LONGEST_GAP:
            kept.end, reached = cue.end, max(lit, reached)
            continue
        yield from [kept] if kept else []
        kept, shown, reached = cue, plain, lit
    yield from [kept] if kept else []


def _find_speakers(cues: list[_Cue]) -> set[int]:
    """Give each cue its turns. The lines that open with a dash, for a new voice, are returned."""
    voices: list[tuple[_Cue, str | None]] = []
    numbered = []
    for cue in cues:
        voices.append((cue, None))
        numbered.append((cue.line, "0:00"))  # a label on a line of its own stands by the times
        for line, text in cue.texts:
            first, *rest = _VOICE.split(text)
            for voice, said in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
                if (said := _plain(said)) or voice:
                    voices.append((cue, _plain(voice)))
                    numbered.append((line, said))
    new_voices, speaker = set[int](), ""
    for (cue, named), part in zip(voices, read_parts(numbered, are_captions=True), strict=True):
        if named is None:
            speaker = ""
            continue
        is_new = part.whole.startswith(("-", "–", "—", ">>"))
        new_voices |= {part.number} if is_new else set()
        text = part.text if part.label and not named else part.whole.lstrip("-–—> ")
        goes_on = cue.turns and not (named or part.label or is_new)
        speaker = named or part.label or ("" if is_new else speaker)
        if goes_on and cue.turns[-1].speaker == speaker:
            cue.turns[-1] = joined([cue.turns[-1], SpeakerTurn(part.number, speaker, text)])
        elif text:
            cue.turns.append(
                SpeakerTurn(part.number, speaker, text, notes=[part.aside] if part.aside else [])
            )
    return new_voices


def _plain(text: str) -> str:
    return evened(html.unescape(_MARKUP.sub("", text)))


def _unroll(cues: list[_Cue]) -> None:
    """Where cues keep opening with the end of the one before, those words were said once."""
    cues = [cue for cue in cues if cue.turns]
    overlaps = [_overlap(above, cue) for above, cue in pairwise(cues)]
    grown = [(n, cue) for n, cue in zip(overlaps, cues[1:], strict=True) if 0 < n < len(cue.words)]
    by_line = sum(1 < count == len(_plain(cue.texts[0][1]).split()) for count, cue in grown)
    is_usual = most(overlaps) or 4 * by_line >= len(overlaps)
    if not (grown and is_usual):
        return
    speaker = ""
    for cue, count in zip(cues, [0, *overlaps], strict=True):
        for turn in cue.turns:
            words = turn.text.split()
            if 0 < count < len(words) and not is_finished(words[count - 1]):
                turn.speaker = turn.speaker or speaker
            speaker = turn.speaker or speaker
            turn.text, count = " ".join(words[count:]), max(count - len(words), 0)
        cue.turns = [turn for turn in cue.turns if turn.text]


def _overlap(above: _Cue, cue: _Cue) -> int:
    """How many of a cue's words the one above ends with."""
    if cue.start - above.end >= _LONGEST_GAP:
        return 0
    speakers = {squeezed(turn.speaker) for turn in above.turns}
    if cue.turns[0].speaker and squeezed(cue.turns[0].speaker) not in speakers:
        return 0
    before, words = ([*map(squeezed, it.words)][:_MOST_SHOWN] for it in (above, cue))
    counts = range(min(len(before), len(words)), 0, -1)
    count = next((count for count in counts if before[-count:] == words[:count]), 0)
    is_whole_line = " " not in _plain(cue.texts[0][1]).rpartition(": ")[2] or len(before) == 1
    return count if count > 1 or is_whole_line else 0


def _timed(cue: _Cue) -> list[SpeakerTurn]:
    """The turns of one cue share its time by their words."""
    spans = SpeakerTurn(0, "", " ".join(cue.words), cue.start, cue.end).word_times()
    for turn in cue.turns:
        count = len(turn.text.split())
        turn.start, turn.end, spans = spans[0][0], spans[count - 1][1], spans[count:]
    return cue.turns
