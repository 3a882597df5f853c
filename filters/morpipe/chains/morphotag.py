"""`morphotag`: transcripts in, and the same transcripts out with %mor and %gra."""

from dataclasses import dataclass
from itertools import chain
from typing import Literal

from morpipe.chat.corpus import TranscriptSource
from morpipe.chat.extract import Extraction
from morpipe.chat.inject import Injection, Summary, two_tier_names
from morpipe.chat.lines import OUR_TIERS
from morpipe.chat.older_copy import older_copy
from morpipe.chat.tier_merge import TierStyle
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.arguments import AnyPath, Paths, Strings, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import progress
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
    jobs: int = 1,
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
    starts that many processes, so a script must then guard its work by `__name__ == "__main__"`.
    """
    if jobs < 1:
        raise UsageError("--jobs must be 1 or more")
    if resegment and not retokenize:
        raise UsageError("--resegment changes the words, so it needs --retokenize")
    settings = TaggingSettings(lang, force_lang, tag_switches, resegment, cache, device, threads)
    tagging = TaggingStage(
        loader_of(tagger, settings, path_list(model), package, model_dir), settings, fixes
    )
    given = path_list(*paths)
    extraction = Extraction(given, keep_existing=keep_existing, before=before)
    style = TierStyle(
        two_tier_names(tier_names), comment, retokenize, keep_existing or bool(before)
    )
    older = [older_copy(before, it, len(extraction.sources)) for it in extraction.sources if before]
    also_read = path_list(fixes, model, [copy.path for copy in older if copy])
    injection = Injection(given, style, output, in_place, replace, also_read=also_read)
    injection.check_lone_file()
    run = _MorphotagRun(extraction, tagging, preclitics, injection)
    jobs = min(jobs, len(extraction.sources))
    return run.in_workers(jobs) if jobs > 1 else run.here()


@dataclass
class _MorphotagRun:
    extraction: Extraction
    tagging: TaggingStage
    preclitics: bool
    injection: Injection

    def here(self) -> Summary:
        records = chain.from_iterable(map(self.extraction.records, self.extraction.sources))
        tiers = ud2mor(self.tagging.stream(records), preclitics=self.preclitics)
        return self.injection.write(progress(tiers, "utterances"))

    def in_workers(self, jobs: int) -> Summary:
        from morpipe.stream.workers import workers  # multiprocessing is slow to import

        sources, total = self.extraction.sources, Summary()
        with workers(jobs, self.one_file) as each:
            for summary, counts in progress(each(sources), "files", len(sources)):
                total += summary
                self.tagging.counts.add(counts)
                self.tagging.counts.name_refusals()
        self.tagging.report()
        return total

    def one_file(self, source: TranscriptSource) -> tuple[Summary, TaggingCounts]:
        self.tagging.counts = TaggingCounts()
        tagged = chain.from_iterable(self.tagging.batches(self.extraction.records(source)))
        summary = self.injection.write_one(source, ud2mor(tagged, preclitics=self.preclitics))
        return summary, self.tagging.counts
