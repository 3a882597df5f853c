"""`morphotag`: transcripts in, and the same transcripts out with %mor and %gra."""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import Literal

from morpipe.chains.sharing import Sharing, affordable_processes
from morpipe.chains.tier_maker import Making, TierMaker
from morpipe.chat.corpus import TranscriptSource
from morpipe.chat.extract import Extraction
from morpipe.chat.inject import Injection, Summary, two_tier_names
from morpipe.chat.lines import OUR_TIERS
from morpipe.chat.older_copy import older_copy
from morpipe.chat.tier_merge import TierStyle
from morpipe.chat.transcript import Transcript
from morpipe.stream.arguments import AnyPath, Paths, Strings, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import progress
from morpipe.stream.records import Record, Records, RecordStream
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.tagger_choice import loader_of
from morpipe.taggers.tagging import TaggingSettings, TaggingStage
from morpipe.taggers.tagging_counts import TaggingCounts


def morphotag(
    *paths: Paths,
    output: AnyPath | None = None,
    in_place: bool = False,
    replace: bool = False,
    tier_names: Strings = OUR_TIERS,
    comment: bool = False,
    retokenize: bool = False,
    jobs: int | None = 1,
    keep_existing: bool = False,
    before: AnyPath | None = None,
    tagger: Literal["fast", "stanza"] | None = None,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    resegment: bool = False,
    model: Paths | None = None,
    package: str | None = None,
    model_dir: AnyPath | None = None,
    fixes: AnyPath | None = None,
    cache: bool = True,
    device: str = "cpu",
    threads: int = 1,
    preclitics: bool = False,
) -> Summary:
    """Tag transcripts, or folders of them: `morphotag("corpus", output="tagged")`.

    The options are those of `chat_extract`, the taggers, `ud2mor` and `chat_inject`. `jobs`
    starts that many processes, and `None` as many as the work and the machine allow. A script
    must then guard its work by `__name__ == "__main__"`.
    """
    if jobs is not None and jobs < 1:
        raise UsageError("--jobs must be 1 or more")
    if resegment and not retokenize:
        raise UsageError("--resegment changes the words, so it needs --retokenize")
    # Rules and new words go by more of a record than its tiers do, and rules are counted.
    brief = not (fixes or retokenize)
    remembers = cache and brief
    settings = TaggingSettings(
        lang, force_lang, tag_switches, resegment, cache and not remembers, device, threads
    )
    loader = loader_of(tagger, settings, path_list(model), package, model_dir)
    tagging = TaggingStage(loader, settings, fixes)
    maker = TierMaker(tagging, preclitics=preclitics, remembers=remembers, keeps_ud=retokenize)
    given = path_list(*paths)
    extraction = Extraction(given, keep_existing=keep_existing, before=before, brief=brief)
    style = TierStyle(
        two_tier_names(tier_names), comment, retokenize, keep_existing or bool(before)
    )
    older = [older_copy(before, it, len(extraction.sources)) for it in extraction.sources if before]
    also_read = path_list(fixes, model, [copy.path for copy in older if copy])
    injection = Injection(given, style, output, in_place, replace, also_read=also_read)
    injection.check_lone_file()
    run = _MorphotagRun(extraction, maker, injection)
    sharing = Sharing.of(extraction.sources)
    wanted = jobs or (sharing.busy_processes() if device.lower() == "cpu" else 1)
    if wanted == 1:
        return run.finish(run.each_file(extraction.sources))
    needs_stanza = tagger == "stanza" or bool(package)
    if not (needs_stanza or tagger):
        needs_stanza = not bundled_model(lang) if lang else sharing.declares_unbundled()
    jobs = jobs or affordable_processes(wanted, threads, needs_stanza)
    return run.finish(run.shared(sharing, jobs, needs_stanza))


@dataclass
class _MorphotagRun:
    extraction: Extraction
    maker: TierMaker
    injection: Injection

    def finish(self, files: Generator[Summary, None, None]) -> Summary:
        total, tagging = Summary(), self.maker.tagging
        with closing(files):
            for summary in progress(files, "files", len(self.extraction.sources)):
                total += summary
                tagging.counts.name_refusals()
        tagging.report()
        return total

    def each_file(
        self, sources: list[TranscriptSource], making: Making | None = None
    ) -> Generator[Summary, None, None]:
        """Small files share a batch, so their records are one stream, with a mark before each."""
        read = deque[Transcript | None]()
        mark: Record = {"skip": "a file starts"}

        def records() -> RecordStream:
            for source in sources:
                transcript, own = self.extraction.read(source)
                read.append(transcript)
                yield mark
                yield from own

        made = self.maker.stream(records(), making)
        next(made)
        for source in sources:
            own: Records = takewhile(partial(is_not, mark), made)
            if len(self.extraction.sources) == 1:
                own = progress(own, "utterances")
            yield self.injection.write_one(source, own, read.popleft())

    def shared(
        self, sharing: Sharing, jobs: int, needs_stanza: bool
    ) -> Generator[Summary, None, None]:
        """Each process gets whole files, or else batches of the utterances of a long one.

        Stanza may have a model to download, so one process then goes first.
        """
        from morpipe.stream.workers import workers  # multiprocessing is slow to import

        if jobs == 1:
            yield from self.each_file(sharing.sources)
        elif sharing.is_one_long_file:
            with workers(jobs, self.maker.make, first_alone=needs_stanza) as making:
                yield from self.each_file(sharing.sources, making)
        else:
            jobs = min(jobs, len(sharing.sources))
            with workers(jobs, self.share, first_alone=needs_stanza) as each:
                for summaries, counts in each(sharing.shares(jobs)):
                    self.maker.tagging.counts.add(counts)
                    yield from summaries

    def share(self, sources: list[TranscriptSource]) -> tuple[list[Summary], TaggingCounts]:
        self.maker.tagging.counts = counts = TaggingCounts()
        return list(self.each_file(sources)), counts
