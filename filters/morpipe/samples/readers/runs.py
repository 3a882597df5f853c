"""Turns that run on: from one caption or word to the next, and without a label of their own."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from morpipe.samples.readers.line_labels import read_parts
from morpipe.samples.sample import SpeakerTurn, is_finished, is_punctuated, squeezed

_LONGEST_GAP = 2000  # in ms; a sentence does not go on after a longer silence
_LONGEST_GAP_IN_WORDS = 700  # where no stops show the sentences
_FEWEST_RUNS = 1 / 20


def take_labels(turns: list[SpeakerTurn]) -> list[SpeakerTurn]:
    """Where the format names no speaker, the texts may open with labels."""
    if not any(turn.speaker for turn in turns):
        parts = read_parts(((0, turn.text) for turn in turns), are_captions=True)
        for turn, part in zip(turns, parts, strict=True):
            if part.label and part.text:
                turn.speaker, turn.text, turn.own_times = part.label, part.text, []
    return turns


def carry_speakers(
    turns: Sequence[SpeakerTurn], bare: Iterable[SpeakerTurn], least: int = 1
) -> None:
    """Give the `bare` turns to the speaker above, if this file labels only a change of speaker.

    A file that names one speaker twice in a row labels every turn, so there a label is missing.
    """
    may_follow = set(map(id, bare))
    labelled = [squeezed(turn.speaker) for turn in turns if turn.speaker]
    repeats = sum(above == below for above, below in pairwise(labelled))
    runs = sum(bool(above.speaker) and id(turn) in may_follow for above, turn in pairwise(turns))
    if runs > 2 * repeats and runs >= max(least, _FEWEST_RUNS * len(labelled)):
        for above, turn in pairwise(turns):
            if id(turn) in may_follow:
                turn.speaker, turn.is_carried = above.speaker, bool(above.speaker)


def joined_sentences(pieces: Sequence[SpeakerTurn]) -> list[SpeakerTurn]:
    """Join what a screen's width or a recognizer's window cut apart."""
    if not is_punctuated([piece.text for piece in pieces]) and not _flows(pieces):
        return list(pieces)
    runs: list[list[SpeakerTurn]] = []
    for piece in pieces:
        above = runs[-1][-1] if runs else None
        if above and _is_open(above.text) and _gap(above, piece) < _LONGEST_GAP:
            is_same = squeezed(piece.speaker) == squeezed(runs[-1][0].speaker)
            if is_same or (not piece.speaker and piece.text[:1].islower()):
                runs[-1].append(piece)
                continue
        runs.append([piece])
    return list(map(joined, runs))


def joined_words(words: Sequence[SpeakerTurn]) -> list[SpeakerTurn]:
    """A turn lasts until another speaks, or until a silence."""
    has_stops = 40 * sum(is_finished(word.text) for word in words) >= len(words)
    longest = _LONGEST_GAP if has_stops else _LONGEST_GAP_IN_WORDS
    runs = [[word] for word in words[:1]]
    for above, word in pairwise(words):
        if word.speaker != above.speaker or _gap(above, word) >= longest:
            runs.append([])
        runs[-1].append(word)
    return list(map(joined, runs))


def are_words(pieces: Sequence[SpeakerTurn]) -> bool:
    """A child's utterances may be single words too, but then there is time between them."""
    single = sum(" " not in piece.text.strip() for piece in pieces)
    close = sum(
        above.end is not None and _gap(above, piece) < 250 and not is_finished(above.text)
        for above, piece in pairwise(pieces)
    )
    return 10 * single >= 9 * len(pieces) and 3 * close >= len(pieces)


def joined(pieces: Sequence[SpeakerTurn]) -> SpeakerTurn:
    """One turn, whose words keep their times."""
    if len(pieces) == 1:
        return pieces[0]
    first, last, times = pieces[0], pieces[-1], [piece.word_times() for piece in pieces]
    text, notes = " ".join(it.text for it in pieces), [note for it in pieces for note in it.notes]
    own = [span for spans in times for span in spans] if all(times) else []
    return SpeakerTurn(first.line, first.speaker, text, first.start, last.end, notes, own_times=own)


def _flows(pieces: Sequence[SpeakerTurn]) -> bool:
    """Long sentences over short captions: few end in a stop, but there are stops within."""
    return 8 * sum(any(map(is_finished, piece.text.split())) for piece in pieces) >= len(pieces)


def _is_open(text: str) -> bool:
    return not is_finished(text) and not text.endswith(("-", "—", ")", "]"))


def _gap(above: SpeakerTurn, below: SpeakerTurn) -> int:
    return 0 if above.end is None or below.start is None else below.start - above.end
