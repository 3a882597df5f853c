"""An utterance with what is not counted among its words, for the queries that ask about that."""

from collections.abc import Collection

from morpipe.mor.analysis import FinishedAnalysis
from morpipe.search.attributes import SearchedUtterance
from morpipe.stream.records import Mark, Omission, Record, UdWord, Uncounted

# An uncounted item is seen only if it has a value for one of these that is asked about.
REVEALING = frozenset({"uncounted", "errors", "stutter"})


def searched(
    analysis: FinishedAnalysis, attributes: Collection[str], *, terminator: bool = False
) -> SearchedUtterance:
    """The utterance as those who ask about these attributes see it."""
    record = analysis.record
    if REVEALING.isdisjoint(attributes) or not ("uncounted" in record or "omitted" in record):
        return SearchedUtterance(analysis, terminator=terminator)
    return _WithUncounted(analysis, attributes, terminator)


class _WithUncounted(SearchedUtterance):
    """Each item is a word with no id, outside the tree. A head is a place among all, from 1."""

    def __init__(
        self, analysis: FinishedAnalysis, attributes: Collection[str], terminator: bool
    ) -> None:
        super().__init__(analysis, terminator=terminator)
        self._counted = SearchedUtterance(analysis, terminator=terminator)
        waiting = _seen(self.record, attributes)[::-1]
        self.words = []
        for word in self._counted.words:
            index = word.get("word", len(self.record["words"]))
            while waiting and waiting[-1][0]["before"] <= index:
                self._add(*waiting.pop())
            self.words.append(word)
        while waiting:
            self._add(*waiting.pop())
        places = {word["id"]: at for at, word in enumerate(self.words, 1)}
        for at, word in enumerate(self.words):
            if head := word.get("head"):
                self.words[at] = word | {"head": places[head]}

    def _add(self, item: Uncounted | Omission, index: int) -> None:
        self.beside[len(self.words)] = item, index
        text = str(item.get("text", f"0{item.get('form')}"))
        self.words.append(UdWord(id=0, form=text, head=0))

    def mark(self, at: int) -> Mark:
        if at not in self.beside:
            return super().mark(at)
        item = self.beside[at][0]
        return Mark(word=0, said=str(item.get("said", "")), errors=item.get("errors", []))

    def spoken(self, at: int) -> str:
        if at in self.beside:
            return self.mark(at)["said"] or self.written(at)
        return self._counted.spoken(self.words[at]["id"] - 1)

    def omitted(self, at: int) -> str:
        return "" if at in self.beside else self._counted.omitted(self.words[at]["id"] - 1)


def _seen(record: Record, attributes: Collection[str]) -> list[tuple[Uncounted | Omission, int]]:
    """The items in order, each with its index in its own list."""

    def is_seen(item: Uncounted | Omission) -> bool:
        return "uncounted" in attributes or ("errors" in attributes and "errors" in item)

    stutters = record.get("stutters", ()) if "stutter" in attributes else ()
    stuttered = {stutter.get("uncounted") for stutter in stutters}
    said = enumerate(record.get("uncounted", ()))
    items: list[tuple[Uncounted | Omission, int]] = [
        *((item, at) for at, item in said if is_seen(item) or at in stuttered),
        *((item, at) for at, item in enumerate(record.get("omitted", ())) if is_seen(item)),
    ]
    return sorted(items, key=lambda pair: pair[0]["before"])
