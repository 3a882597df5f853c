"""The stage that every tagger is: records are batched, sent to their language's model, and
given its answer, in order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from morpipe.finishing.finish import finish_shut
from morpipe.languages.parts.tagging import UtteranceToTag, tagging_of
from morpipe.stream.arguments import AnyPath
from morpipe.stream.batches import batches
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.garbage_collector import collector_paused
from morpipe.stream.languages import chosen_language, normal_language, record_language
from morpipe.stream.messages import fail
from morpipe.stream.records import Record, Records, RecordStream, UdWord, drop_stale, is_settled
from morpipe.taggers.model import ModelLoader, NoModel, WordFinder
from morpipe.taggers.model_pool import ModelPool
from morpipe.taggers.switches import SwitchedRun, graft, runs_of
from morpipe.taggers.tagging_counts import TaggingCounts
from morpipe.taggers.utterances import find_words, is_plain, set_answer, switches_of, utterance_of
from morpipe.ud.parses import Parses

if TYPE_CHECKING:
    from morpipe.taggers.corrections.fix_tags import TagFixer

BATCH_WORDS = 8000

# Takes finished parses of one language, and the record of each that is shut.
ShutTaker = Callable[[Parses, Mapping[int, Record], str], None]


@dataclass(frozen=True)
class TaggingSettings:
    lang: str | None = None  # tag only this language, and take it for records that have none
    force_lang: bool = False  # tag every record as `lang`
    tag_switches: bool = False
    resegment: bool = False
    cache: bool = True
    device: str = "cpu"
    threads: int = 1

    def __post_init__(self) -> None:
        if self.force_lang and not self.lang:
            raise UsageError("--force-lang needs --lang")
        if self.chosen and self.resegment and not tagging_of(self.chosen).unspaced:
            raise UsageError(f"--resegment is for scripts without spaces, not {self.chosen}")
        if self.threads < 1:
            raise UsageError("--threads must be 1 or more")

    @property
    def chosen(self) -> str:
        """The code of `lang`, as models go by it."""
        return chosen_language(self.lang) if self.lang else ""


class _RecordJob(NamedTuple):
    record: Record
    lang: str
    model: str
    utterance: UtteranceToTag
    ud: list[UdWord]


class TaggingStage:
    """Gives each record `ud`, `mwt` and `model`, or else `skip` or `error`."""

    def __init__(
        self, load: ModelLoader, settings: TaggingSettings, fixes: AnyPath | None = None
    ) -> None:
        self.counts = TaggingCounts()
        self._settings, self._chosen = settings, settings.chosen
        self._lang = chosen_language(settings.lang, keep_variety=True) if settings.lang else ""
        self._pool = ModelPool(load, cache=settings.cache)
        self._fixer: TagFixer | None = None
        if fixes:
            from morpipe.taggers.corrections import fix_tags  # most runs need not import it

            self._fixer = fix_tags.TagFixer(fixes)

    def stream(self, records: Records, batch_words: int = BATCH_WORDS) -> RecordStream:
        for batch in batches(records, batch_words, _weight):
            self.tag(batch)
            self.counts.name_refusals()
            yield from batch
        self.report()

    def report(self) -> None:
        self.counts.report(self._lang)
        if self._fixer:
            self._fixer.report(self.counts.fired)

    @collector_paused()
    def tag(self, batch: list[Record], take_shut: ShutTaker | None = None) -> list[Record]:
        """Returns the records that got `ud`. Those that `take_shut` can have instead get none."""
        take_shut = None if self._fixer else take_shut
        groups: dict[str, list[Record]] = defaultdict(list)
        for record in batch:
            if not is_settled(record) and (lang := self._route(record)):
                groups[lang].append(record)
        # Models in memory go first, so that none is dropped only to be loaded again.
        order = sorted(groups, key=self._pool.is_loaded, reverse=True)
        jobs = self._answer(
            [job for lang in order for job in self._analyse(lang, groups[lang], take_shut)]
        )
        self.counts.tagged += len(jobs)
        if self._fixer:
            self._fix(self._fixer, jobs)
        return [job.record for job in jobs]

    def _route(self, record: Record) -> str:
        """The language of the model that a record needs, if it needs one."""
        if self._lang and not record.get("lang"):
            record["lang"] = self._lang
        lang = self._chosen if self._settings.force_lang else record_language(record)
        if self._chosen and lang != self._chosen:
            record["skip"] = f"in {record['lang']}, not {self._lang}"
            self.counts.skipped[record["lang"]] += 1
            return ""
        drop_stale(record, "model")
        if "words" not in record:
            try:
                find_words(record)
            except MorpipeError as error:
                fail(record, error.reason)
        if not record.get("words"):
            return ""
        if not lang:
            self.counts.refuse([record], "the language is not known; give --lang")
        return lang

    def _analyse(
        self, lang: str, records: list[Record], take_shut: ShutTaker | None
    ) -> Iterator[_RecordJob]:
        try:
            model = self._pool.model(lang)
        except MorpipeError as error:
            if self._chosen or isinstance(error, UsageError):  # no record could be tagged
                raise
            self.counts.refuse(records, str(error))
            return
        if self._settings.resegment and tagging_of(lang).unspaced and isinstance(model, WordFinder):
            from morpipe.taggers.resegment import resegment  # its patterns are slow to load

            resegment(records, model)
        fit, utterances, plain = list[Record](), [], {}
        for record in records:
            try:
                utterances.append(utterance := utterance_of(record))
            except MorpipeError as error:
                fail(record, error.reason)
                continue
            if take_shut and is_plain(record, utterance, lang):
                plain[len(fit)] = record
            fit.append(record)
        answers = Parses.of(self._pool.tag(lang, utterances))
        shut = _finished_shut(answers, plain, lang) if plain else {}
        if take_shut and shut:
            take_shut(answers, shut, lang)
            self.counts.tagged += len(shut)
        for at, record in enumerate(fit):
            if at in shut:
                record["model"] = model.name
            else:
                yield _RecordJob(record, lang, model.name, utterances[at], answers[at])

    def _answer(self, jobs: list[_RecordJob]) -> list[_RecordJob]:
        """Put the analyses on their records, and say which jobs got that far."""
        if self._settings.tag_switches:
            self._tag_switches(jobs)
        for record, _, model, _, ud in jobs:
            if "error" not in record:
                try:
                    set_answer(record, ud)
                    record["model"] = model
                except MorpipeError as error:
                    fail(record, error.reason)
        return [job for job in jobs if "error" not in job.record]

    def _tag_switches(self, jobs: list[_RecordJob]) -> None:
        groups: dict[str, list[tuple[_RecordJob, SwitchedRun]]] = defaultdict(list)
        for job in jobs:
            for run in runs_of(switches_of(job.record)):
                groups[normal_language(run.lang)].append((job, run))
        for lang, runs in groups.items():
            phrases = [
                UtteranceToTag(
                    job.utterance.words[start:stop], transcribed=job.utterance.transcribed
                )
                for job, (_, start, stop) in runs
            ]
            try:
                answers = self._pool.tag(lang, phrases)
            except NoModel:
                continue  # these words are L2|xxx on every machine
            except MorpipeError as error:
                self.counts.refuse([job.record for job, _ in runs], str(error))
                continue
            for (job, run), answer in zip(runs, answers, strict=True):
                job.ud[:] = graft(job.ud, run, answer)

    def _fix(self, fixer: "TagFixer", jobs: list[_RecordJob]) -> None:
        """Apply the rules. Where one changes a tag, the model is told of it and asked again."""
        from morpipe.taggers.reparsing import Reparse, reparse_for

        chosen = [fixer.choose(job.record) for job in jobs]
        groups: dict[str, list[tuple[int, Reparse]]] = defaultdict(list)
        for at, (job, rules) in enumerate(zip(jobs, chosen, strict=True)):
            if rules and (reparse := reparse_for(job.record, job.utterance, rules)):
                groups[job.lang].append((at, reparse))
        for lang, again in groups.items():
            hinted = self._pool.tag(lang, [reparse.hinted for _, reparse in again])
            blind = self._pool.tag(lang, [reparse.blind for _, reparse in again])
            for (at, reparse), *answers in zip(again, hinted, blind, strict=True):
                drop_stale(jobs[at].record, "ud")
                jobs[at].ud[:] = reparse.analysis(*answers)
            self._answer([jobs[at] for at, _ in again])
            for at, _ in again:  # its other words may have new tags, which other rules are for
                chosen[at] = fixer.choose(jobs[at].record) | chosen[at]
        for job, rules in zip(jobs, chosen, strict=True):
            fixer.apply(job.record, rules, self.counts.fired)


def _finished_shut(parses: Parses, plain: dict[int, Record], lang: str) -> dict[int, Record]:
    """Those of the plain records whose utterances could be finished without being opened."""
    for at in filterfalse(plain.__contains__, range(len(parses))):
        parses.open(at)
    finish_shut(parses, lang)
    return {at: plain[at] for at in parses.shut()}


def _weight(record: Record) -> int:
    return 1 + (len(record["words"]) if "words" in record else len(record.get("text", "")) // 5)
