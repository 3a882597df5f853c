"""Choosing the speakers, and the gems under `@G` or `@Bg`, that a search or a report is about."""

from collections.abc import Callable

from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.messages import warn
from morpipe.stream.records import Record, Records, RecordStream

_MAX_LISTED = 20


def gem_key(label: str) -> str:
    """`Cinderella_Story` and `cinderella story` are one gem."""
    return " ".join(label.replace("_", " ").replace(",", " ").casefold().split())


class _Wanted:
    """Names that were asked for, and those that the records had. With none, all are wanted."""

    def __init__(self, names: Strings, key_of: Callable[[str], str]) -> None:
        self.names = {key_of(name): name for name in name_list(names)}
        self._heard: set[str] = set()
        self._met: set[str] = set()

    def has(self, label: str, *keys: str) -> bool:
        if label and len(self._met) < _MAX_LISTED:
            self._met.add(label)
        self._heard |= (found := self.names.keys() & keys)
        return bool(found)

    def warn_of_absent(self, problem: str, kind: str, separator: str) -> None:
        others = f"; the {kind} include {separator.join(sorted(self._met))}" if self._met else ""
        for key in sorted(self.names.keys() - self._heard):
            warn(f"{problem} {self.names[key]}{others}")


class Choice:
    """Speakers by code (`CHI`) or role (`Target_Child`), and gems by label, in any case."""

    def __init__(self, speaker: Strings = (), gem: Strings = ()) -> None:
        self._speakers = _Wanted(speaker, lambda name: name.strip("*:").casefold())
        self._gems = _Wanted(gem, gem_key)
        self.is_one_gem = len(self._gems.names) == 1

    def includes(self, record: Record) -> bool:
        return self.has_speaker(record) and self.has_gem(record)

    def has_speaker(self, record: Record) -> bool:
        if not self._speakers.names:
            return True
        code = record.get("speaker", "")
        found = self._speakers.has(code, code.casefold(), record.get("role", "").casefold())
        # A file that could not be read has no speaker, and may have had theirs.
        return found or ("error" in record and not code)

    def has_gem(self, record: Record) -> bool:
        """The option cuts `day 2, play` at its comma, so such a label is known by its parts."""
        if not self._gems.names:
            return True
        label = record.get("gem", "")
        parts = set(map(gem_key, name_list(label)))
        named = parts if parts <= self._gems.names.keys() else ()
        return self._gems.has(label, gem_key(label), *named)

    def among(self, records: Records) -> RecordStream:
        """A name that is not found is reported last."""
        yield from filter(self.includes, records)
        self.warn_of_absent()

    def warn_of_absent(self) -> None:
        self._speakers.warn_of_absent("no utterance is by", "speakers", " ")
        self._gems.warn_of_absent("no utterance is in the gem", "gems", ", ")
