"""One transcript and its records, merged."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from morpipe import __version__
from morpipe.chat.earlier_output import EarlierOutput
from morpipe.chat.headers import HeaderState
from morpipe.chat.line_edits import ForeignLine, LineEdits, TierNames
from morpipe.chat.lines import OUR_TIERS, ChatLine
from morpipe.chat.retokenize import WORD_TIERS, retokenize
from morpipe.chat.scanner import MainTier, scan
from morpipe.chat.tier_fit import check_tree, misfit
from morpipe.chat.transcript import ChatUtterance, LineFault, Transcript
from morpipe.stream.errors import MorpipeError, WriteError
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Records, UdWord
from morpipe.stream.spool import Spool
from morpipe.stream.tier_syntax import fields_of

_EXTRACT_AGAIN = "extract this version of the file again"


class TierStyle(NamedTuple):
    """What is written into a transcript."""

    tier_names: TierNames = OUR_TIERS
    comment: bool = False
    retokenize: bool = False
    keep_existing: bool = False  # whether an earlier output's tiers go before the records'


class HeldRecord(Struct, gc=False):
    """The little of a record that its transcript needs. A key that it lacks is None."""

    utt: int | None
    last: bool | None
    main: str | None
    words: list[str] | None
    mor: str | None
    gra: str | None
    model: str | None
    skip: str | None
    error: str | None
    ud: list[UdWord] | None = None  # only to retokenize


class HeldRecords:
    """A file's records, held until they are all here, and then given in the order of its lines."""

    def __init__(self, records: Records, style: TierStyle) -> None:
        self._spool = Spool[HeldRecord]()
        self._in_order, previous = True, 0
        keys = HeldRecord.__struct_fields__[: None if style.retokenize else -1]
        for record in records:
            held = HeldRecord(*map(record.get, keys))  # type: ignore[arg-type]
            if (number := held.utt or 0) < previous:
                self._in_order = False
            previous = number
            self._spool.add(held, 500 + 20 * len(held.main or ""))

    def __iter__(self) -> Iterator[HeldRecord]:
        held = chain.from_iterable(self._spool.batches())
        return held if self._in_order else iter(sorted(held, key=lambda record: record.utt or 0))

    def close(self) -> None:
        self._spool.close()


class TierMerge:
    """Names the utterances that fail."""

    def __init__(
        self, transcript: Transcript, style: TierStyle, earlier: EarlierOutput | None
    ) -> None:
        self.transcript, self.style, self._earlier = transcript, style, earlier
        self.edits = LineEdits(transcript, style.tier_names)
        self.counts = Counter[str]()
        self.missing = 0  # how many utterances have no record
        self.first_missing: ChatLine | None = None
        self._setting = HeaderState()
        self._models: dict[str | None, None] = {}
        self._stale = Counter[str]()

    def take(self, records: HeldRecords) -> None:
        """Raises if the records are not this transcript's."""
        ahead = map(self._checked, records)
        record, number = next(ahead, None), 0
        for utterance in self._setting.follow(self.transcript):
            if isinstance(utterance, LineFault):  # which chat-extract has named
                continue
            number = utterance.number
            if record is None or record.utt != number:
                self.missing += 1
                self.first_missing = self.first_missing or utterance.main
                self._keep_earlier(utterance)
                continue
            own, record = record, next(ahead, None)
            self._check_belongs(own, utterance, twice=record is not None and record.utt == number)
            self._edit(self._apply, own, utterance)
        if record is not None:
            problem = f"a record is for utterance {record.utt}"
            problem += f", but the file has {counted(number, 'utterance')}"
            raise MorpipeError(problem, _EXTRACT_AGAIN, place=self.transcript.name)
        self._add_comment()

    def take_own(self, records: HeldRecords) -> None:
        """As `take`, for records that this process made from this transcript, and so can trust."""
        may_keep = self.style.keep_existing and self._earlier and self._earlier.data
        if self.style.retokenize or may_keep:  # these need the main tier's words again
            self.take(records)
            return
        utterances = (part for part in self.transcript.walk() if isinstance(part, ChatUtterance))
        for utterance, record in zip(utterances, records, strict=True):
            self._edit(self._apply_own, record, utterance)
        self._add_comment()

    def name_stale_tiers(self) -> None:
        for name, number in self._stale.items():
            problem = f"%{name} no longer fits the retokenized words of"
            warn(f"{problem} {counted(number, 'utterance')}", self.transcript.name)

    def _edit(
        self,
        apply: Callable[[HeldRecord, ChatUtterance], str],
        record: HeldRecord,
        utterance: ChatUtterance,
    ) -> None:
        """Edit one utterance, and count what became of it."""
        outcome = "skipped"
        if record.error is not None:
            outcome = "failed"
        elif record.skip is None:
            try:
                outcome = apply(record, utterance)
            except WriteError:
                raise
            except MorpipeError as error:
                warn(error, self.transcript.place(utterance.main))
                outcome = "failed"
        self.counts[outcome] += 1
        if outcome == "tagged":
            self._models[record.model] = None
        elif outcome != "wordless":
            self._keep_earlier(utterance)

    def _add_comment(self) -> None:
        if self.style.comment and self.counts["tagged"]:
            names = (" ".join(name.replace("\0", "").split()) for name in self._models if name)
            models = ", ".join(dict.fromkeys(names))
            self.edits.set_comment(f"{__version__} with {models}" if models else __version__)

    def _apply_own(self, record: HeldRecord, utterance: ChatUtterance) -> str:
        if record.mor is None or record.gra is None:
            self.edits.remove_tiers(utterance)
            return "wordless"
        self.edits.set_tiers(utterance, record.mor, record.gra)
        return "tagged"

    def _fits_earlier(self, utterance: ChatUtterance, main: MainTier) -> bool:
        tiers = self._earlier and self._earlier.tiers_of(utterance)
        return bool(tiers and not misfit(main, *(" ".join(fields_of(tier)) for tier in tiers)))

    def _keep_earlier(self, utterance: ChatUtterance) -> None:
        """An utterance that gets no new tiers does not lose those of an earlier output."""
        if self._earlier and not utterance.flaw and (tiers := self._earlier.tiers_of(utterance)):
            with suppress(ForeignLine):
                self.edits.set_tiers(utterance, *tiers)

    def _checked(self, record: HeldRecord) -> HeldRecord:
        if record.utt is None or record.main is None:
            problem = record.error or "a record has no utt or no main"
            remedy = "records must come from chat-extract"
            raise MorpipeError(problem, remedy, place=self.transcript.name)
        return record

    def _check_belongs(self, record: HeldRecord, utterance: ChatUtterance, twice: bool) -> None:
        if record.main != self.transcript.text(utterance.main):
            problem = f"the record was made from other words, {(record.main or '')[:60]!r}"
        elif record.last and not utterance.is_last:
            problem = "the records end here, but the file goes on"
        elif twice:
            problem = "the utterance has two records"
        else:
            return
        raise MorpipeError(problem, _EXTRACT_AGAIN, place=self.transcript.place(utterance.main))

    def _apply(self, record: HeldRecord, utterance: ChatUtterance) -> str:
        """Nothing in the record is trusted."""
        if utterance.flaw:
            raise MorpipeError(utterance.flaw)
        ca = self._setting.ca
        main = scan(record.main or "", ca=ca)
        if not main.words:
            self.edits.remove_tiers(utterance)
            return "wordless"
        if self.style.keep_existing and self._fits_earlier(utterance, main):
            return "skipped"
        if record.mor is None or record.gra is None:
            raise MorpipeError("the record has no tiers", "put a tagger and ud2mor before this")

        mor, gra, reworded = record.mor, record.gra, ""
        if self.style.retokenize:
            old = self.transcript.data[utterance.main.body : utterance.main.stop].decode()
            new, mor = retokenize(old, mor, record.words or [], record.ud or [], ca=ca)
            if new != old:
                main, reworded = scan(new, ca=ca), new
        if problem := misfit(main, mor, gra):
            resegmented = len(record.words or main.words) != len(main.words)
            raise MorpipeError(problem, "resegmented words need --retokenize" * resegmented)
        check_tree(gra)
        self.edits.set_tiers(utterance, mor, gra, reworded)
        if reworded:
            names = {tier.name for tier in utterance.tiers}.difference(self.style.tier_names)
            self._stale.update(sorted(n for n in names if n.removeprefix("x") in WORD_TIERS))
        return "tagged"
