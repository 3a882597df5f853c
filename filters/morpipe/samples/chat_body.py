"""A sample's turns and remarks as the lines of a transcript."""

from dataclasses import dataclass, field
from itertools import pairwise

from morpipe.cutting.dependent_tiers import Span
from morpipe.languages.parts.clauses import clauses_of
from morpipe.samples.capitals import NameCapitals
from morpipe.samples.clock import start_from_zero
from morpipe.samples.participants import Cast
from morpipe.samples.repeats import mark_repeats
from morpipe.samples.salt_speech import SaltReader
from morpipe.samples.sample import SampleEntry, SampleRemark, SpeakerTurn, TypedSample
from morpipe.samples.sample_languages import by_language
from morpipe.samples.speech import SpeechReader
from morpipe.samples.utterance_draft import UtteranceDraft
from morpipe.stream.messages import warn


@dataclass
class ChatBody:
    lines: list[str] = field(default_factory=list)
    origins: list[int] = field(default_factory=list)  # each utterance's line in the sample
    repeats: dict[int, list[str]] = field(default_factory=dict)  # that we marked, by utterance
    unconverted: int = 0

    def comment(self, tier: str, texts: list[str]) -> None:
        if text := "; ".join(filter(None, (" ".join(text.split()) for text in texts))):
            self.lines.append(f"{tier}:\t{text}")


def chat_body(sample: TypedSample, cast: Cast, languages: list[str], *, cut: bool) -> ChatBody:
    """With `cut`, repeats are left to the cutter wherever it will run. SALT has its own marked."""
    body, clock = ChatBody(), _BulletClock()
    readers = {lang: _reader(sample, cast, lang, languages) for lang in languages}
    for entry in _in_order_of_time(sample.entries):
        if isinstance(entry, SampleRemark):
            body.comment("@Comment", [entry.text])
            continue
        drafts, unconverted = _drafts(entry.text, readers)
        for text in unconverted:
            warn(
                f"{text[:60]!r} has no form in CHAT, and is kept in a comment",
                sample.place(entry.line),
            )
        body.unconverted += len(unconverted)
        if not drafts:
            body.comment("@Comment", entry.notes)
            continue
        drafts[-1].comments += entry.notes
        code = cast.code_of(entry)
        for draft, span in zip(drafts, _spans(entry, drafts), strict=True):
            lang = draft.language or languages[0]
            is_left = cut and clauses_of(lang).coordinators and not draft.postcodes
            if not (sample.is_salt or is_left) and (repeats := mark_repeats(draft, lang)):
                body.repeats[len(body.origins)] = repeats
            body.origins.append(entry.line)
            body.lines.append(f"*{code}:\t{draft.main_tier()}{clock.bullet(code, span)}")
            body.comment("%com", draft.comments)
    return body


def _reader(sample: TypedSample, cast: Cast, lang: str, languages: list[str]) -> SpeechReader:
    names = (word for who in cast.speakers.values() for word in who.name.split("_"))
    capitals = NameCapitals((turn.text for turn in sample.turns), names, lang)
    return (SaltReader if sample.is_salt else SpeechReader)(lang, capitals, languages)


def _drafts(text: str, readers: dict[str, SpeechReader]) -> tuple[list[UtteranceDraft], list[str]]:
    drafts: list[UtteranceDraft] = []
    unconverted: list[str] = []
    done = 0
    for lang, run in by_language(" ".join(text.split()), list(readers)):
        read, kept = readers[lang].read(run)
        for draft in read:
            draft.first_word += done
        drafts, unconverted, done = drafts + read, unconverted + kept, done + len(run.split())
    return drafts, unconverted


def _in_order_of_time(entries: list[SampleEntry]) -> list[SampleEntry]:
    """What has no time stays behind the turn above. A turn with no end lasts until the next."""
    timed: list[tuple[int, SampleEntry]] = []
    seen, time = set(), -1
    for entry in entries:
        if isinstance(entry, SpeakerTurn) and entry.start is not None:
            time, said = entry.start, (entry.speaker, entry.text, entry.start, entry.end)
            if entry.end is not None and said in seen:
                continue  # an export repeats an annotation on the row of each one that it spans
            seen.add(said)
        timed.append((time, entry))
    entries = [entry for _, entry in sorted(timed, key=lambda pair: pair[0])]
    turns = [entry for entry in entries if isinstance(entry, SpeakerTurn) and entry.text]
    for turn, following in pairwise(turns):
        if turn.end is None:
            turn.end = following.start
    start_from_zero(turns)
    return entries


def _spans(turn: SpeakerTurn, drafts: list[UtteranceDraft]) -> list[Span | None]:
    """From each utterance's first word to its last."""
    if not (times := turn.word_times()):
        return [None] * len(drafts)
    firsts = [0, *(min(draft.first_word, len(times) - 1) for draft in drafts[1:]), len(times)]
    return [(times[first][0], times[max(first, stop - 1)][1]) for first, stop in pairwise(firsts)]


class _BulletClock:
    """Bullets as CHAT wants them: they never go back, and nobody overlaps with themselves."""

    def __init__(self) -> None:
        self._latest = 0
        self._free: dict[str, int] = {}

    def bullet(self, code: str, span: Span | None) -> str:
        if span and (start := max(span[0], self._latest, self._free.get(code, 0))) < span[1]:
            self._latest, self._free[code] = start, span[1]
            return f" \x15{start}_{span[1]}\x15"
        return ""
