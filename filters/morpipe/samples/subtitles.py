"""Captions with times: SRT, WebVTT, and the JSON of Whisper and its kin."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from morpipe.samples.sample import (
    SpeakerTurn,
    TypedSample,
    clean,
    is_finished,
    is_punctuated,
    squeezed,
)
from morpipe.samples.typed_lines import read_labels
from morpipe.stream.errors import MorpipeError

TIMING = re.compile(r"\s*\d[\d:.,]+\s*-->")

_HOURS = re.compile(r"\s*\d+:\d+:\d")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>]{1,80})>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:[bcisuv]|font|lang|ruby|rt|span)(?:[ .][^<>]{0,200})?>|<[\d:.]+>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_VTT_BLOCK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_NEW_VOICE = re.compile(r"(?:[-–—]|>>)\s*")
_LONGEST_GAP = 2000  # in ms; a sentence does not go on after a longer silence
_LONGEST_RECORDING = 360_000  # in seconds


class WhisperSegment(msgspec.Struct):
    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    timestamp: tuple[float | None, float | None] | None = None  # Transformers' pipeline
    offsets: dict[str, float] | None = None  # whisper.cpp, in ms

    def times(self) -> Iterator[int | None]:
        seconds = self.timestamp or (self.start, self.end)
        if self.offsets:
            seconds = self.offsets.get("from", 0) / 1000, self.offsets.get("to", 0) / 1000
        for time in seconds:
            yield (
                round(1000 * time) if time is not None and 0 <= time < _LONGEST_RECORDING else None
            )


class WhisperResult(msgspec.Struct):
    segments: list[WhisperSegment] = []
    chunks: list[WhisperSegment] = []
    transcription: list[WhisperSegment] = []
    text: str = ""
    language: str | None = None


def read_whisper(lines: Sequence[str], name: str) -> TypedSample:
    """A segment's number stands for its line."""
    try:
        data = json.loads("\n".join(lines))  # which, like Whisper, allows NaN
        result = msgspec.convert(data, WhisperResult | list[WhisperSegment], strict=False)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        remedy = "it should have segments, each with its start, end and text"
        raise MorpipeError(f"not Whisper's JSON: {error}", remedy, place=name) from None
    if isinstance(result, list):
        result = WhisperResult(result)
    sample = TypedSample(name)
    if result.language:
        sample.add_heading(1, f"Language: {clean(result.language)}")
    segments = result.segments or result.chunks or result.transcription
    sample.entries += _sentences(
        SpeakerTurn(
            number,
            "" if part.speaker is None else clean(str(part.speaker)),
            clean(part.text),
            *part.times(),
        )
        for number, part in enumerate(segments or [WhisperSegment(result.text)], 1)
    )
    return sample


def read_captions(lines: Sequence[str], name: str) -> TypedSample:
    """SRT or WebVTT."""
    import pysubs2

    sample = TypedSample(name)
    cues = []
    for line, block in _cue_blocks(lines, sample):
        form = "srt" if _HOURS.match(block[0]) else "vtt"  # only WebVTT may leave out the hours
        try:
            [timing] = pysubs2.SSAFile.from_string(block[0], form)
        except ValueError:
            problem = f"cannot read the times in {block[0][:60]!r}"
            remedy = "write them as 00:01:02,500 --> 00:01:04,000"
            raise MorpipeError(problem, remedy, place=sample.place(line)) from None
        cues += _voices(line, block[1:], timing.start, timing.end)
    sample.entries += _sentences(cues)
    sample.entries.sort(key=lambda entry: entry.line)
    return sample


def _cue_blocks(lines: Sequence[str], sample: TypedSample) -> Iterator[tuple[int, list[str]]]:
    """Each cue's line of times, with its text. What else the file has is added to the sample.

    The library would take WebVTT's notes, and the names of its cues, for speech.
    """
    cue: tuple[int, list[str]] | None = None
    is_aside = False
    for at, line in enumerate(map(str.strip, lines)):
        opens_block = not at or not lines[at - 1].strip()
        is_name = any(map(TIMING.match, lines[at + 1 : at + 2])) and (opens_block or line.isdigit())
        if TIMING.match(line):
            yield from [cue] if cue else []
            cue, is_aside = (at + 1, [line]), False
        elif line and not is_name:
            is_aside = bool(_VTT_BLOCK.match(line)) if opens_block else is_aside
            if cue and not is_aside:
                cue[1].append(line)
            elif line != "WEBVTT":
                sample.add_heading(at + 1, line.removeprefix("NOTE "))
    yield from [cue] if cue else []


def _voices(line: int, texts: list[str], start: int, end: int) -> list[SpeakerTurn]:
    """The lines of one cue, which share its time by their length."""
    turns = []
    for number, text in enumerate(texts, line + 1):
        first, *rest = _VOICE.split(text)
        for speaker, said in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
            if said := clean(html.unescape(_MARKUP.sub("", said))).strip():
                turns.append(SpeakerTurn(number, clean(html.unescape(speaker)).strip(), said))
    length, done = sum(len(turn.text) for turn in turns), 0
    for turn in turns:
        turn.start = start + (end - start) * done // length
        done += len(turn.text)
        turn.end = start + (end - start) * done // length
    return turns


def _sentences(captions: Iterable[SpeakerTurn]) -> list[SpeakerTurn]:
    """Give each caption its speaker, and join those that the screen's width cut apart."""
    cues = [cue for cue in captions if cue.text.strip()]
    texts = [cue.text.strip() for cue in cues]
    typed = read_labels(
        (0, _NEW_VOICE.sub("", text, 1) if text[0] in "-–—>" else text) for text in texts
    )
    punctuated = is_punctuated(cues)
    turns: list[SpeakerTurn] = []
    last = 0  # the line of the caption before
    for cue, text, line in zip(cues, texts, typed, strict=True):
        is_labelled = line.turn.speaker and not cue.speaker
        turn = replace(cue, text=line.turn.text if is_labelled else line.whole)
        if is_labelled:
            turn.speaker, turn.notes = line.turn.speaker, line.turn.notes
        above = turns[-1] if turns else None
        if above:
            turn.speaker = turn.speaker or above.speaker
        is_wrapped = cue.line == last + 1 and cue.start == (above and above.end)
        last = cue.line
        is_new = text != turn.text and not turn.text[:1].islower()  # after a dash or a label
        if above and not is_new and (punctuated or is_wrapped) and _goes_on(above, turn):
            above.text, above.end = f"{above.text} {turn.text}", turn.end
        else:
            turns.append(turn)
    return turns


def _goes_on(above: SpeakerTurn, turn: SpeakerTurn) -> bool:
    is_soon = (turn.start or 0) - (above.end or 0) < _LONGEST_GAP
    is_open = not is_finished(above.text) and not above.text.endswith(("-", "—", ")", "]"))
    return is_soon and is_open and squeezed(turn.speaker) == squeezed(above.speaker)
