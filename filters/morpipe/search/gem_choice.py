"""Choosing the gems, the stretches under `@G` or `@Bg`, that a search or a report is about."""

from morpipe.stream.arguments import Strings, name_list
from morpipe.stream.messages import warn
from morpipe.stream.records import Record

_MAX_LISTED = 20


def gem_key(label: str) -> str:
    """`Cinderella_Story` and `cinderella story` are one gem."""
    return " ".join(label.replace("_", " ").replace(",", " ").casefold().split())


class GemChoice:
    """Gems by their labels. With no names, all utterances, in a gem or not."""

    def __init__(self, names: Strings) -> None:
        self._wanted = {gem_key(name): name for name in name_list(names)}
        self._heard: set[str] = set()
        self._labels: set[str] = set()

    @property
    def is_single(self) -> bool:
        return len(self._wanted) == 1

    def includes(self, record: Record) -> bool:
        if not self._wanted:
            return True
        label = record.get("gem", "")
        if label and len(self._labels) < _MAX_LISTED:
            self._labels.add(label)
        if found := gem_key(label) in self._wanted:
            self._heard.add(gem_key(label))
        return found

    def warn_of_absent(self) -> None:
        others = f"; the gems include {', '.join(sorted(self._labels))}" if self._labels else ""
        for key in sorted(self._wanted.keys() - self._heard):
            warn(f"no utterance is in the gem {self._wanted[key]}{others}")
