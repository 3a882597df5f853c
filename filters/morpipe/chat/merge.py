"""One transcript and its records, merged."""

from collections import Counter
from dataclasses import dataclass
from typing import cast

from morpipe import __version__
from morpipe.chat.edits import Edits, TierNames
from morpipe.chat.headers import read_setting
from morpipe.chat.retokenize import WORD_TIERS, retokenize
from morpipe.chat.scanner import scan
from morpipe.chat.tiers import misfit
from morpipe.chat.transcript import OUR_TIERS, ChatUtterance, Transcript
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Record, Records

_KEYS = ("file", "utt", "last", "main", "words", "mor", "gra", "model", "skip", "error")
_EXTRACT_AGAIN = "extract this version of the file again"


@dataclass(frozen=True)
class Style:
    """What is written into a transcript."""

    tier_names: TierNames = OUR_TIERS
    comment: bool = False
    retokenize: bool = False

    def essentials(self, record: Record) -> Record:
        """A file's records are held until it is written, so the bulk of each is let go."""
        return (
            record
            if self.retokenize
            else cast(Record, {k: record.get(k) for k in _KEYS if k in record})
        )


class Merge:
    """Raises if the records are not this transcript's. Names the utterances that fail."""

    def __init__(self, transcript: Transcript, records: Records, style: Style) -> None:
        self.transcript, self.style = transcript, style
        self.edits = Edits(transcript)
        self.counts = Counter[str]()
        self.missing = set(range(1, len(transcript.utterances) + 1))
        self._ca = read_setting(transcript).ca
        self._models: dict[str, None] = {}
        self._stale = Counter[str]()
        for record in records:
            utterance = self._utterance_of(record)
            try:
                self.counts[self._apply(record, utterance)] += 1
            except MorpipeError as error:
                warn(error, transcript.place(utterance.main))
                self.counts["failed"] += 1
        if style.comment and self.counts["tagged"]:
            models = f" with {', '.join(self._models)}" if self._models else ""
            self.edits.set_comment(__version__ + models)

    def name_stale_tiers(self) -> None:
        for name, number in self._stale.items():
            problem = f"%{name} no longer fits the retokenized words of"
            warn(f"{problem} {counted(number, 'utterance')}", self.transcript.name)

    def _utterance_of(self, record: Record) -> ChatUtterance:
        utterances, name = self.transcript.utterances, self.transcript.name
        if "utt" not in record or "main" not in record:
            problem = record.get("error", "a record has no utt or no main")
            raise MorpipeError(problem, "records must come from chat-extract", place=name)
        number, total = record["utt"], counted(len(utterances), "utterance")
        if not 0 < number <= len(utterances):
            problem = f"a record is for utterance {number}, but the file has {total}"
            raise MorpipeError(problem, _EXTRACT_AGAIN, place=name)
        utterance = utterances[number - 1]
        if record["main"] != self.transcript.text(utterance.main):
            problem = f"the record was made from other words, {record['main'][:60]!r}"
        elif record.get("last") and number < len(utterances):
            problem = f"the records end here, but the file has {total}"
        elif number not in self.missing:
            problem = "the utterance has two records"
        else:
            self.missing.remove(number)
            return utterance
        raise MorpipeError(problem, _EXTRACT_AGAIN, place=self.transcript.place(utterance.main))

    def _apply(self, record: Record, utterance: ChatUtterance) -> str:
        """Edit one utterance, and say what became of it. Nothing in the record is trusted."""
        if "error" in record:
            return "failed"
        if "skip" in record:
            return "skipped"
        if utterance.flaw:
            raise MorpipeError(utterance.flaw)
        main = scan(record["main"], ca=self._ca)
        if not main.words:
            self.edits.remove_tiers(utterance, self.style.tier_names)
            return "wordless"
        if "mor" not in record or "gra" not in record:
            raise MorpipeError("the record has no tiers", "put a tagger and ud2mor before this")

        mor, reworded = record["mor"], None
        if self.style.retokenize:
            old = self.transcript.raw(utterance.main)[utterance.main.indent :].decode()
            new, mor = retokenize(old, record, ca=self._ca)
            if new != old:
                main, reworded = scan(new, ca=self._ca), new
        if problem := misfit(main, mor, record["gra"]):
            resegmented = len(record.get("words", main.words)) != len(main.words)
            raise MorpipeError(problem, "resegmented words need --retokenize" * resegmented)
        if reworded:
            self._reword(utterance, reworded)
        self.edits.set_tiers(utterance, self.style.tier_names, mor, record["gra"])
        if self.style.comment and "model" in record:
            self._models[" ".join(record["model"].replace("\0", "").split())] = None
        return "tagged"

    def _reword(self, utterance: ChatUtterance, text: str) -> None:
        self.edits.set_main(utterance, text)
        names = [tier.name for tier in utterance.tiers if tier.name not in self.style.tier_names]
        self._stale.update(name for name in names if name.removeprefix("x") in WORD_TIERS)
