"""A transcript with its utterances cut into C-units and their mazes marked."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from more_itertools import chunked

from morpipe.chat.headers import HeaderState
from morpipe.chat.lines import ChatLine
from morpipe.chat.tier_fit import misfit
from morpipe.chat.transcript import ChatUtterance, Transcript
from morpipe.cutting.cutter import Cutter, Cutting
from morpipe.cutting.dependent_tiers import (
    BULLET,
    shared_gra,
    shared_mor,
    shared_time,
    shared_wor,
    time_of,
)
from morpipe.cutting.spoken_tier import SpokenTier
from morpipe.languages.parts.clauses import clauses_of
from morpipe.stream.errors import MorpipeError

_AT_ONCE = 1000  # utterances
_LINE_END = re.compile(rb"\r\n?|\n")
# Tiers that go word by word, and that we cannot share out.
_IN_STEP = re.compile("x?(?:pho|mod|sin|trn|grt|umor|ugra|phosyl|modsyl|phoaln)|xmor|xgra|xwor")


class ChangedUnit(NamedTuple):
    """An utterance that the program made or marked."""

    is_cut_off: bool  # from the one before
    mazes: list[str]


@dataclass
class CutTranscript:
    data: bytes = b""
    # The units of each utterance that was changed, by its number in the old transcript.
    changes: dict[int, list[ChangedUnit]] = field(default_factory=dict)
    left: Counter[str] = field(default_factory=Counter)  # how many were left, for each reason

    @property
    def cuts(self) -> int:
        return sum(unit.is_cut_off for units in self.changes.values() for unit in units)

    @property
    def mazes(self) -> int:
        return sum(len(unit.mazes) for units in self.changes.values() for unit in units)


class _LeftWhole(Exception):
    """Why an utterance cannot be changed."""


def cut_transcript(transcript: Transcript, lang: str = "") -> CutTranscript:
    """Every other utterance and header keeps its bytes. `lang` is for a file that states none."""
    result, cutter, pieces, done = CutTranscript(), Cutter(), list[bytes](), 0
    for batch in chunked(_cuttings(transcript, lang, result.left), _AT_ONCE):
        cutter.work_out([cutting for _, cutting in batch])
        for utterance, cutting in batch:
            if not (cutting.cuts or cutting.retraces()):
                continue
            try:
                new = _rewritten(transcript, utterance, cutting)
            except _LeftWhole as reason:
                result.left[str(reason)] += 1
                continue
            pieces += transcript.data[done : utterance.main.start], new
            done = [utterance.main, *utterance.tiers][-1].stop
            result.changes[utterance.number] = list(_changes(cutting))
    result.data = b"".join([*pieces, transcript.data[done:]])
    return result


def _cuttings(
    transcript: Transcript, lang: str, left: Counter[str]
) -> Iterator[tuple[ChatUtterance, Cutting]]:
    setting = HeaderState()
    for part in setting.follow(transcript):
        if isinstance(part, ChatUtterance):
            try:
                cutting = _cutting_of(transcript, part, setting, lang)
            except _LeftWhole as reason:
                left[str(reason)] += 1
            else:
                if len(cutting.tier.words) > 1:
                    yield part, cutting


def _cutting_of(
    transcript: Transcript, utterance: ChatUtterance, setting: HeaderState, lang: str
) -> Cutting:
    if setting.ca:
        raise _LeftWhole("conversation analysis has its own units")
    try:
        tier = SpokenTier(transcript.text(utterance.main))
    except MorpipeError:
        raise _LeftWhole("the line cannot be read") from None
    if utterance.flaw or utterance.is_before_stray:
        raise _LeftWhole("the line cannot be read")
    lang = tier.scanned.lang or next(iter(setting.languages), lang)
    if not clauses_of(lang).coordinators:
        raise _LeftWhole(
            f"there are no rules for {lang}" if lang else "the language is not known; give --lang"
        )
    if tier.scanned.postcodes:  # a person judged it as one unit
        raise _LeftWhole("a postcode is of the whole utterance")
    # A retraced word has no item in %mor, and no item is to be lost.
    return Cutting(tier, lang, may_retrace=not any(tier.is_ours for tier in utterance.tiers))


def _changes(cutting: Cutting) -> Iterator[ChangedUnit]:
    words = cutting.tier.words
    for unit in cutting.units():
        mazes = [maze for maze in cutting.retraces() if maze.start in unit]
        said = [" ".join(words[at] for at in maze if words[at] != ",") for maze in mazes]
        yield ChangedUnit(unit.start > 0, said)


def _rewritten(transcript: Transcript, utterance: ChatUtterance, cutting: Cutting) -> bytes:
    """The new utterances. Tiers that are not shared out stay under the last, as they were."""
    data, main = transcript.data, utterance.main
    if any(_IN_STEP.fullmatch(tier.name) for tier in utterance.tiers) and cutting.cuts:
        raise _LeftWhole("a tier such as %pho goes word by word")
    mains = list(cutting.tier.units(cutting.cuts, cutting.retraces()))
    shared = _shared_tiers(transcript, utterance, cutting, mains) if cutting.cuts else {}
    texts = {main.start: _timed(mains, shared.get("wor"))}
    texts |= {tier.start: shared[tier.name] for tier in utterance.tiers if tier.name in shared}
    lines = [main, *utterance.tiers]
    newline = found[0] if (found := _LINE_END.search(data)) else b"\n"

    def line_of(line: ChatLine, unit: int) -> bytes:
        return data[line.start : line.body] + texts[line.start][unit].encode()

    new = [
        line_of(line, unit) + newline
        for unit in range(len(mains) - 1)
        for line in lines
        if line.start in texts
    ]
    done = main.start
    for line in (line for line in lines if line.start in texts):
        new += data[done : line.start], line_of(line, -1)
        done = line.start + len(data[line.start : line.stop].rstrip(b"\r\n"))
    return b"".join([*new, data[done : lines[-1].stop]])


def _shared_tiers(
    transcript: Transcript, utterance: ChatUtterance, cutting: Cutting, mains: list[str]
) -> dict[str, list[str]]:
    mor, gra, wor = (transcript.tier_text(utterance, name) for name in ("mor", "gra", "wor"))
    stops, shared = list(cutting.cuts.values()), {}
    unfit = _LeftWhole("the tiers do not fit the words")
    names = [tier.name for tier in utterance.tiers]
    if any(names.count(name) > 1 for name in ("mor", "gra", "wor")):
        raise unfit
    if wor:
        if not (timings := shared_wor(wor, mains, stops)):
            raise unfit
        shared["wor"] = timings
    if mor or gra:
        if misfit(cutting.tier.scanned, mor, gra or None):
            raise unfit
        units = [cutting.tier.counted_in(unit) for unit in cutting.units()]
        shared["mor"] = list(shared_mor(mor, units, stops))
        try:
            shared |= {"gra": list(shared_gra(mor, gra, units))} if gra else {}
        except MorpipeError:
            raise unfit from None
    return shared


def _timed(mains: list[str], wors: list[str] | None) -> list[str]:
    """The utterance's bullet, which the last unit has, shared out; by %wor if that has times."""
    bullets = list(BULLET.finditer("".join(mains)))
    if len(mains) == 1 or len(bullets) != 1 or not (time := time_of(mains[-1])):
        return mains
    mains = [BULLET.sub("", main) for main in mains]
    spans = shared_time(time, [len(main.split()) - 1 or 1 for main in mains])
    measured = [span for wor in wors or () if (span := time_of(wor))]
    if len(measured) == len(mains):
        bounds = [time[0], *[bound for span in measured for bound in span][1:-1], time[1]]
        spans = (
            list(zip(bounds[::2], bounds[1::2], strict=True)) if bounds == sorted(bounds) else spans
        )
    return [
        f"{main} \x15{start}_{end}\x15" if start < end else main
        for main, (start, end) in zip(mains, spans, strict=True)
    ]
