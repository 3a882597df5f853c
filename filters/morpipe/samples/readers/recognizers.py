"""The JSON of speech recognizers: a list of segments or of words, wherever it lies."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from morpipe.samples.clock import is_time, milliseconds, settle_unit
from morpipe.samples.readers.runs import (
    are_words,
    joined,
    joined_sentences,
    joined_words,
    take_labels,
)
from morpipe.samples.sample import SpeakerTurn, TypedSample, clean, evened, most, squeezed
from morpipe.stream.errors import MorpipeError

JsonObject = dict[str, Any]

# Keys are compared squeezed, and the first of each list that an object has is taken.
_LISTS = ("segments", "utterances", "audiosegments", "monologues", "transcription", "chunks")
_WORD_LISTS = ("words", "wordsegments", "elements", "result")
_TEXT = ("text", "transcript", "display", "utterance", "punctuatedword", "word", "value", "content")
_SPEAKER = ("speakername", "speaker", "speakerlabel", "speakerid", "speakertag", "spk", "role")
_START = ("start", "starttime", "begin", "begintime", "from", "ts", "startms", "timestamp")
_END = ("end", "endtime", "stop", "to", "endts", "endms")
_OFFSET, _DURATION = ("offsetmilliseconds", "offset"), ("durationmilliseconds", "duration")
_SPANS = ("timestamp", "timestamps", "offsets")
_LANGUAGE = ("language", "languagecode", "detectedlanguage")
_DEEPEST = 6
_LONGEST_RECORDING = 10**9  # in ms


def read_recognized(lines: Sequence[str], name: str) -> TypedSample:
    """A segment's number stands for its line."""
    objects = list(_objects(_parsed(lines, name), _DEEPEST))
    sample = TypedSample(name, is_recorded=True, unit="segment")
    languages = (_first(found, _LANGUAGE) for found in objects)
    if language := next((it for it in languages if isinstance(it, str) and it != "auto"), ""):
        sample.remark(1, f"Language: {clean(language)}")
    listed = [it for it in _segments(objects, name) if it.get("text") != " "]
    segments = _whole_words(listed, objects[0].get("text"))
    parts = [_parts(number, segment) for number, segment in enumerate(segments, 1)]
    settle_unit([part for found in parts for part in found])
    runs = (run for found in parts for _, run in groupby(found, attrgetter("speaker")))
    turns = take_labels([joined([*run]) for run in runs])
    for above, turn in pairwise(turns):
        if turn.start is None and not squeezed(turn.text):  # a stop on its own
            turn.speaker, turn.start, turn.end = above.speaker, above.end, above.end
    is_flat = are_words(turns) or all("word" in segment for segment in segments)
    sample.entries += joined_words(turns) if is_flat else joined_sentences(turns)
    return sample


def _parsed(lines: Sequence[str], name: str) -> JsonObject:
    """Python's own parser, since Whisper writes NaN."""
    filled = [line for line in lines if line.strip()]
    is_jsonl = filled[1:] and all(line.startswith("{") and line.endswith("}") for line in filled)
    try:
        data = json.loads(f"[{','.join(filled)}]" if is_jsonl else "\n".join(lines))
    except json.JSONDecodeError as error:
        raise MorpipeError(f"broken JSON: {error.msg}", place=f"{name}:{error.lineno}") from None
    except (ValueError, RecursionError):
        raise MorpipeError(
            "the JSON is nested too deeply, or a number is too long", place=name
        ) from None
    return data if isinstance(data, dict) else {"segments": data}


def _objects(value: object, depth: int) -> Iterator[JsonObject]:
    """An object and those within it, but of a list only the first: the likeliest alternative."""
    if isinstance(value, list):
        yield from _objects(value[0], depth - 1) if value and depth else ()
    elif isinstance(value, dict):
        yield _keyed(value)
        for inner in value.values() if depth else ():
            yield from _objects(inner, depth - 1)


def _keyed(found: JsonObject) -> JsonObject:
    """With the keys of its likeliest alternative too, as Amazon, Google and Azure give several."""
    match found.get("alternatives") or found.get("nBest"):
        case [dict(likeliest), *_]:
            found = likeliest | found
    return {squeezed(key): value for key, value in found.items()}


def _first(found: JsonObject, keys: Sequence[str]) -> Any:
    return next((found[key] for key in keys if found.get(key) is not None), None)


def _listed(value: object) -> list[JsonObject]:
    """The objects of a list of speech, or else none."""
    items = [_keyed(it) for it in value if isinstance(it, dict)] if isinstance(value, list) else []
    return items if any(map(_has_speech, items)) else []


def _has_speech(item: JsonObject) -> bool:
    return isinstance(_first(item, _TEXT), str) or isinstance(_first(item, _WORD_LISTS), list)


def _segments(objects: list[JsonObject], name: str) -> list[JsonObject]:
    """Of the lists of speech, the first that has speakers, or else the first."""
    lists = [found for key in _LISTS for it in objects if (found := _listed(it.get(key)))]
    inner = {id(it.get(key)) for found in lists for it in found[:1] for key in _WORD_LISTS}
    others = (value for it in objects for value in it.values() if id(value) not in inner)
    lists += sorted(filter(None, map(_listed, others)), key=len, reverse=True)
    for found in lists:
        if any(turn.speaker for segment in found for turn in _parts(0, segment)):
            return found
    if lists or isinstance(objects[0].get("text"), str):
        return lists[0] if lists else objects[:1]
    remedy = "a recognizer's has segments, each with its speaker, start, end and text"
    raise MorpipeError("the JSON holds no speech that we can find", remedy, place=name)


def _whole_words(segments: list[JsonObject], text: object) -> list[JsonObject]:
    """A list of words may lack the stops of the whole text, or be of pieces, as ` It` and `'s`."""
    if isinstance(text, str) and len(spelled := text.split()) == len(segments):
        return [segment | {"text": word} for segment, word in zip(segments, spelled, strict=True)]
    texts = [it if isinstance(it := segment.get("text"), str) else "" for segment in segments]
    if any(" " in it.strip() for it in texts) or most(not it.startswith(" ") for it in texts):
        return segments
    words: list[JsonObject] = []
    for segment, piece in zip(segments, texts, strict=True):
        if words and not piece.startswith(" "):
            words[-1]["text"] += piece
        else:
            words.append(segment | {"text": piece})
    return words


def _parts(number: int, segment: JsonObject) -> list[SpeakerTurn]:
    """A segment's words, where they have times or speakers of their own, or else the segment."""
    whole = _turn(number, segment)
    listed = (_turn(number, word) for word in _listed(_first(segment, _WORD_LISTS)))
    words = [word for word in listed if word.text]
    speakers = [word.speaker for word in words if word.speaker]
    if len(words) == len(spelled := whole.text.split()):  # which may have been corrected
        for word, text in zip(words, spelled, strict=True):
            word.text = text
    elif whole.text and len({*speakers}) < 2:
        whole.speaker = whole.speaker or "".join(speakers[:1])
        return [whole]
    if not speakers and all(word.start is None for word in words):
        whole.text = " ".join(word.text for word in words)
        return [whole] if words else []
    speaker, time = whole.speaker, whole.start
    for word in words:
        if word.start is None or word.end is None:  # a numeral or a stop
            word.speaker, word.start, word.end = word.speaker or speaker, time, time
        speaker, time = word.speaker or whole.speaker, word.end
        word.speaker = speaker
    return words


def _turn(number: int, found: JsonObject) -> SpeakerTurn:
    text, speaker = _first(found, _TEXT), _first(found, _SPEAKER)
    if isinstance(speaker, dict):
        speaker = _first(_keyed(speaker), ("name", "label", "id"))
    label = clean(str(speaker)).strip() if isinstance(speaker, str | int) else ""
    said = evened(text) if isinstance(text, str) else ""
    start, end = map(_milliseconds, _times(found))
    if start is not None and end is None and (length := _milliseconds(_first(found, _DURATION))):
        end = start + length
    return SpeakerTurn(number, label, said, start, end)


def _times(found: JsonObject) -> Sequence[object]:
    match _first(found, _SPANS):
        case [start, end]:  # Transformers
            return start, end
        case dict(span):  # whisper.cpp
            found = _keyed(span)
    return _first(found, _START + _OFFSET), _first(found, _END)


def _milliseconds(time: object) -> int | None:
    if isinstance(time, int | float) and 0 <= time < _LONGEST_RECORDING:
        return round(1000 * time)
    return milliseconds(time) if isinstance(time, str) and is_time(time) else None
