"""Choosing whose utterances a search or a report is about."""

from morpipe.search.gem_choice import GemChoice
from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.messages import warn
from morpipe.stream.records import Record, Records, RecordStream

_MAX_LISTED = 20


class SpeakerChoice:
    """Speakers by code (`CHI`) or role (`Target_Child`), in any case. With no names, all."""

    def __init__(self, names: Strings) -> None:
        self._wanted = {name.strip("*:").casefold(): name for name in name_list(names)}
        self._heard: set[str] = set()
        self._codes: set[str] = set()

    def includes(self, record: Record) -> bool:
        if not self._wanted:
            return True
        speaker = record.get("speaker", "")
        found = self._wanted.keys() & {speaker.casefold(), record.get("role", "").casefold()}
        self._heard |= found
        if speaker and len(self._codes) < _MAX_LISTED:
            self._codes.add(speaker)
        # A file that could not be read has no speaker, and may have had theirs.
        return bool(found) or ("error" in record and not speaker)

    def warn_of_absent(self) -> None:
        others = f"; the speakers include {' '.join(sorted(self._codes))}" if self._codes else ""
        for name in sorted(self._wanted.keys() - self._heard):
            warn(f"no utterance is by {self._wanted[name]}{others}")


def by_speakers(records: Records, names: Strings, gem: Strings = ()) -> RecordStream:
    """The records of these speakers in these gems. A name that is not found is reported last."""
    speakers, gems = SpeakerChoice(names), GemChoice(gem)
    yield from filter(gems.includes, filter(speakers.includes, records))
    speakers.warn_of_absent()
    gems.warn_of_absent()
