"""From transcripts to records."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from morpipe.chat.beside_words import add_beside_words
from morpipe.chat.chat_word import ChatWord
from morpipe.chat.corpus import TranscriptSource, find_sources, read_transcript
from morpipe.chat.headers import HeaderState, languages_in
from morpipe.chat.older_copy import counterparts, older_copy
from morpipe.chat.pieces import scan_for_words
from morpipe.chat.scanner import MainTier, scan
from morpipe.chat.tier_fit import misfit
from morpipe.chat.transcript import ChatUtterance, LineFault, Transcript
from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import MorpipeError
from morpipe.stream.inputs import is_private
from morpipe.stream.languages import normal_language, record_language
from morpipe.stream.messages import counted, warn
from morpipe.stream.records import Mark, Record, RecordStream, place_of

_MOST_NAMED_ALIKE = 10


def chat_extract(
    *paths: Paths,
    tiers: bool = False,
    names: bool = False,
    keep_existing: bool = False,
    before: AnyPath | None = None,
) -> RecordStream:
    """A record for every utterance of these transcripts, or folders of them.

    `tiers` adds `old_mor` and `old_gra`, and `names` adds `name` and `born`. `keep_existing`
    skips the utterances whose tiers still align, and `before` those whose words are as in that
    older file or folder.
    """
    extraction = Extraction(
        *paths, tiers=tiers, names=names, keep_existing=keep_existing, before=before
    )
    for source in extraction.sources:
        yield from extraction.records(source)


class Extraction:
    """The files of one run of `chat_extract`, found and checked, to be read in any order."""

    def __init__(
        self,
        *paths: Paths,
        tiers: bool = False,
        names: bool = False,
        keep_existing: bool = False,
        before: AnyPath | None = None,
        brief: bool = False,
    ) -> None:
        self.sources = find_sources(path_list(*paths))
        self._options = {
            "tiers": tiers,
            "names": names,
            "keep_existing": keep_existing,
            "brief": brief,
        }
        count = len(self.sources)
        self._copies = {s: older_copy(before, s, count) for s in self.sources} if before else {}

    def records(self, source: TranscriptSource) -> RecordStream:
        return self.read(source)[1]

    def read(self, source: TranscriptSource) -> tuple[Transcript | None, RecordStream]:
        """A file that cannot be read is named, and has one failed record."""
        same: Collection[int] = ()
        try:
            transcript = read_transcript(source)
            if copy := self._copies.get(source):
                same = counterparts(read_transcript(copy), transcript)
        except MorpipeError as error:
            warn(error)
            return None, iter([{"file": source.name, "error": error.reason}])
        records = transcript_records(transcript, same=same, **self._options)
        if source.in_folder and is_private(source.path):  # later commands cannot find it by `file`
            records = (record | {"private": True} for record in records)
        return transcript, records


def transcript_records(
    transcript: Transcript,
    *,
    tiers: bool = False,
    names: bool = False,
    keep_existing: bool = False,
    brief: bool = False,
    same: Collection[int] = (),
) -> RecordStream:
    """The records of one transcript, whose faults are named. Those in `same` keep their tiers.

    A `brief` record may lack all but its place, and what its tiers depend on.
    """
    setting, faults = HeaderState(names), _FaultLog(transcript)
    for part in setting.follow(transcript):
        if isinstance(part, LineFault):
            faults.name(part)
            continue
        record: Record = {
            "file": transcript.name,
            "line": part.main.number,
            "utt": part.number,
            "main": (text := transcript.text(part.main)),
        }
        if not brief:
            _add_outline(record, transcript, part, setting, tiers)
        try:
            main = _scan(part, text, setting, brief)
        except MorpipeError as error:
            record.update({"words": [], "text": "", "error": error.reason})
            warn(error.reason, place_of(record))
        else:
            _add_content(record, main, setting)
            if not brief:
                record["text"] = " ".join(main.words)
            if main.notice:
                faults.name(LineFault(part.main.number, main.notice))
            is_same = part.number in same
            if (keep_existing or is_same) and (
                problem := _keep_tiers(record, transcript, part, main, is_same)
            ):
                faults.name(LineFault(part.main.number, problem))
        yield record
    faults.sum_up()


class _FaultLog:
    """Names a transcript's faults, but only so many that are alike, unless speech is lost."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._alike: Counter[str] = Counter()

    def name(self, fault: LineFault) -> None:
        self._alike[fault.problem] += not fault.loses_speech
        if self._alike[fault.problem] <= _MOST_NAMED_ALIKE:
            warn(fault.problem, self._transcript.place(fault))

    def sum_up(self) -> None:
        for problem, count in self._alike.items():
            if count > _MOST_NAMED_ALIKE:
                more = counted(count - _MOST_NAMED_ALIKE, "more place")
                warn(f"and in {more}: {problem}", self._transcript.name)


def _add_outline(
    record: Record,
    transcript: Transcript,
    utterance: ChatUtterance,
    setting: HeaderState,
    tiers: bool,
) -> None:
    """What is known of an utterance even if its words cannot be read."""
    record |= setting.facts_of(utterance.main.name)
    if utterance.is_last:
        record["last"] = True
    if tiers and (mor := transcript.tier_text(utterance, "mor")):
        record["old_mor"] = mor
    if tiers and (gra := transcript.tier_text(utterance, "gra")):
        record["old_gra"] = gra


def _scan(utterance: ChatUtterance, text: str, setting: HeaderState, brief: bool) -> MainTier:
    if utterance.flaw:
        raise MorpipeError(utterance.flaw)
    main = scan_for_words(text, ca=setting.ca) if brief else scan(text, ca=setting.ca)
    if utterance.is_before_stray and not main.end and not setting.ca:
        raise MorpipeError("the utterance seems to go on in the next line", "start that with a tab")
    return main


def _add_content(record: Record, main: MainTier, setting: HeaderState) -> None:
    """Lists are copied, since a main tier that is said again is not scanned again."""
    if main.time:
        record["time"] = [*main.time]
    if main.postcodes:
        record["postcodes"] = [*main.postcodes]
    if main.comments:
        record["comments"] = [*main.comments]
    if main.retraces:
        record["retraces"] = main.retraces
    if main.unintelligible:
        record["unintelligible"] = main.unintelligible
    if main.lang:
        record["lang"] = normal_language(main.lang, keep_variety=True)
    elif setting.languages:
        record["lang"] = setting.languages[0]
    if main.has_marks and (marks := list(_marks(main.written, record, setting.languages))):
        record["marks"] = marks
    if main.has_stutters or main.uncounted or main.omitted:
        add_beside_words(record, main)
    if main.end:
        record["end"] = main.end
    record["words"] = [*main.words]


def _marks(words: Sequence[ChatWord], record: Record, declared: list[str]) -> Iterator[Mark]:
    for index, word in enumerate(words):
        if word.form or word.hint or word.said or word.errors:
            mark: Mark = {"word": index}
            if word.hint:
                mark["hint"] = word.hint
            if word.said:
                mark["said"] = word.said
            if word.errors:
                mark["errors"] = [*word.errors]
            if word.form == "s":
                mark["langs"] = languages_in(word.label) or _other_language(record, declared)
            elif word.form:
                mark["form"] = word.form
                if word.label:
                    mark["label"] = word.label
            yield mark


def _other_language(record: Record, declared: list[str]) -> list[str]:
    """What a bare @s means: the second declared language in the first, and the reverse."""
    others = [code for code in declared[:2] if normal_language(code) != record_language(record)]
    return others if len(others) < len(declared[:2]) else []


def _keep_tiers(
    record: Record, transcript: Transcript, utterance: ChatUtterance, main: MainTier, is_same: bool
) -> str:
    """Skip the record if its tiers align, unless they are of other words; and then say so."""
    from morpipe.languages.stale_tiers import stale_item  # slow to import

    mor, gra = (transcript.tier_text(utterance, name) for name in ("mor", "gra"))
    if misfit(main, mor, gra or None):
        return ""
    if not is_same and (item := stale_item(record, mor)):
        return f"%mor is of other words, and is not kept: {item}"
    record["skip"] = "its words are as in the older copy" if is_same else "it has tiers that align"
    return ""
