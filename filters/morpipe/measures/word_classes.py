"""The word classes of a sample, their ratios, and its idea density, as in CLAN's EVAL."""

from collections import Counter

from morpipe.languages.parts.measuring import measured_language
from morpipe.measures.scored_items import SampledUtterance, find, items_of

_RATIOS = {"noun_verb": ("nouns", "verbs"), "open_closed": ("open_class", "closed_class")}


def word_class_columns() -> list[str]:
    return [*(item.id for item in items_of("word_classes")), *_RATIOS, "idea_density"]


class WordClassCounts:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._ideas = self._words_for_ideas = 0

    def add(self, utterance: SampledUtterance) -> None:
        self._counts.update(item.id for item, _, _ in find("word_classes", utterance))
        if items_of("ideas", measured_language(utterance.record)):
            self._ideas += len(list(find("ideas", utterance)))
            self._words_for_ideas += sum(word.get("upos") != "PUNCT" for word in utterance.words)

    def cells(self) -> dict[str, float | None]:
        """Empty if nothing was tagged."""
        if not (counts := self._counts):
            return {}
        ratios = {name: ratio(counts[part], counts[of]) for name, (part, of) in _RATIOS.items()}
        ratios["idea_density"] = ratio(self._ideas, self._words_for_ideas)
        return {name: counts[name] for name in word_class_columns()} | ratios


def ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
