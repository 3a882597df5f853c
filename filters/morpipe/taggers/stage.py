"""The stage that every tagger is: records are batched, sent to their language's model, and
given its answer, in order."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from morpipe.stream.batches import batches
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import canonical, language_code
from morpipe.stream.memory import collector_paused
from morpipe.stream.messages import counted, fail, warn
from morpipe.stream.records import Record, Records, Stream, UdWord, is_settled, place_of
from morpipe.taggers.model import Loader, NoModel, Utterance, WordFinder
from morpipe.taggers.pool import Pool
from morpipe.taggers.resegment import UNSPACED, resegment
from morpipe.taggers.switches import Run, graft, runs_of
from morpipe.taggers.utterances import find_words, set_answer, switches_of, utterance_of


@dataclass(frozen=True)
class Settings:
    lang: str | None = None  # tag only this language, and take it for records that have none
    force_lang: bool = False  # tag every record as `lang`
    tag_switches: bool = False
    resegment: bool = False
    cache: bool = True


def tag(records: Records, load: Loader, settings: Settings, *, batch_words: int = 8000) -> Stream:
    """Give each record `ud`, `mwt` and `model`, or else `skip` or `error`."""
    return _Tagging(load, settings).stream(records, batch_words)


class _Job(NamedTuple):
    record: Record
    utterance: Utterance
    ud: list[UdWord]
    model: str


class _Tagging:
    def __init__(self, load: Loader, settings: Settings) -> None:
        if settings.force_lang and not settings.lang:
            raise UsageError("--force-lang needs --lang")
        self.settings = settings
        self.lang = language_code(settings.lang) if settings.lang else ""
        self.chosen = canonical(self.lang)
        if settings.resegment and self.chosen and self.chosen not in UNSPACED:
            raise UsageError(f"--resegment is for Chinese and Japanese, not {self.lang}")
        self.pool = Pool(load, cache=settings.cache)
        self.tagged = 0
        self.skipped: Counter[str] = Counter()
        self.refused: Counter[str] = Counter()

    def stream(self, records: Records, batch_words: int) -> Stream:
        for batch in batches(records, batch_words, _weight):
            with collector_paused():
                self.tag_batch(batch)
            yield from batch
        self.report()

    def tag_batch(self, batch: list[Record]) -> None:
        groups: dict[str, list[Record]] = defaultdict(list)
        for record in batch:
            if not is_settled(record) and (lang := self.route(record)):
                groups[lang].append(record)
        # Models in memory go first, so that none is dropped only to be loaded again.
        order = sorted(groups, key=self.pool.is_loaded, reverse=True)
        jobs = [job for lang in order for job in self.analyse(lang, groups[lang])]
        if self.settings.tag_switches:
            self.tag_switches(jobs)
        for record, _, ud, model in jobs:
            if "error" not in record:
                set_answer(record, ud)
                record["model"] = model
                self.tagged += 1

    def route(self, record: Record) -> str:
        """The language of the model that a record needs, if it needs one."""
        if self.lang and not record.get("lang"):
            record["lang"] = self.lang
        lang = self.chosen if self.settings.force_lang else canonical(record.get("lang", ""))
        if self.chosen and lang != self.chosen:
            record["skip"] = f"in {record['lang']}, not {self.lang}"
            self.skipped[record["lang"]] += 1
            return ""
        for stale in ("ud", "mwt", "model", "mor", "gra"):
            record.pop(stale, None)  # type: ignore[misc]
        if "words" not in record:
            try:
                find_words(record)
            except MorpipeError as error:
                fail(record, error.reason)
        if not record.get("words"):
            return ""
        if not lang:
            self.refuse([record], "the language is not known; give --lang")
        return lang

    def analyse(self, lang: str, records: list[Record]) -> Iterator[_Job]:
        try:
            model = self.pool.model(lang)
        except MorpipeError as error:
            if self.chosen or isinstance(error, UsageError):  # no record could be tagged
                raise
            self.refuse(records, str(error))
            return
        if self.settings.resegment and lang in UNSPACED and isinstance(model, WordFinder):
            resegment(records, model)
        fit, utterances = [], []
        for record in records:
            try:
                utterances.append(utterance_of(record))
                fit.append(record)
            except MorpipeError as error:
                fail(record, error.reason)
        yield from map(_Job, fit, utterances, self.pool.tag(lang, utterances), repeat(model.name))

    def tag_switches(self, jobs: list[_Job]) -> None:
        groups: dict[str, list[tuple[_Job, Run]]] = defaultdict(list)
        for job in jobs:
            for run in runs_of(switches_of(job.record)):
                groups[canonical(run.lang)].append((job, run))
        for lang, runs in groups.items():
            phrases = [Utterance(job.utterance.words[run.start : run.stop]) for job, run in runs]
            try:
                answers = self.pool.tag(lang, phrases)
            except NoModel:
                continue  # these words are L2|xxx on every machine
            except MorpipeError as error:
                self.refuse([job.record for job, _ in runs], str(error))
                continue
            for (job, run), answer in zip(runs, answers, strict=True):
                job.ud[:] = graft(job.ud, run, answer)

    def refuse(self, records: list[Record], problem: str) -> None:
        """Fail records for a cause that they share, which is told once."""
        for record in records:
            if "error" not in record:
                if problem not in self.refused:
                    warn(problem, place_of(record))
                self.refused[problem] += 1
                record["error"] = problem

    def report(self) -> None:
        if (refused := self.refused.total()) > len(self.refused):
            warn(f"{counted(refused, 'utterance')} failed for want of a model")
        if self.skipped:
            others = ", ".join(f"{n:,} in {lang}" for lang, n in self.skipped.most_common())
            if self.tagged:
                warn(f"skipped {counted(self.skipped.total(), 'utterance')}: {others}")
            else:
                warn(f"nothing was tagged in {self.lang}; skipped {others}; drop --lang")


def _weight(record: Record) -> int:
    return 1 + (len(record["words"]) if "words" in record else len(record.get("text", "")) // 5)
