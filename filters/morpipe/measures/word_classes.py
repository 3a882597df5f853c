"""The word classes of a sample, their ratios, and its idea density, as in CLAN's EVAL."""

from collections import Counter

from morpipe.languages.parts.measuring import measured_language
from morpipe.measures.counting import ratio
from morpipe.measures.scored_items import SampledUtterance, find, items_of

_RATIOS = {"noun_verb": ("nouns", "verbs"), "open_closed": ("open_class", "closed_class")}
_OF_ALL_WORDS = ("idea_density", "lemma_types", "lemma_tokens")


def word_class_columns() -> list[str]:
    return [*(item.id for item in items_of("word_classes")), *_RATIOS, *_OF_ALL_WORDS]


class WordClassCounts:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._lemmas: Counter[str] = Counter()
        self._ideas = self._words_for_ideas = 0

    def add(self, utterance: SampledUtterance) -> None:
        self._counts.update(item.id for item, _, _ in find("word_classes", utterance))
        words = [word for word in utterance.words if word.get("upos") != "PUNCT"]
        self._lemmas.update(word.get("lemma", word["form"]).casefold() for word in words)
        if items_of("ideas", measured_language(utterance.record)):
            self._ideas += len(list(find("ideas", utterance)))
            self._words_for_ideas += len(words)

    def cells(self) -> dict[str, float | None]:
        """Empty if nothing was tagged."""
        if not (counts := self._counts):
            return {}
        others = {name: ratio(counts[part], counts[of]) for name, (part, of) in _RATIOS.items()}
        others["idea_density"] = ratio(self._ideas, self._words_for_ideas)
        others |= {"lemma_types": len(self._lemmas), "lemma_tokens": self._lemmas.total()}
        return {name: counts[name] for name in word_class_columns()} | others
