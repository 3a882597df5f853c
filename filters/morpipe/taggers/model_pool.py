"""The models of a run and what they have answered, both within bounds."""

import gc
from collections import defaultdict
from collections.abc import Sequence

from cachetools import LRUCache

from morpipe.languages.parts.tagging import TaggerModel, UtteranceToTag, tagging_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.taggers.model import ModelLoader

MAX_MODELS = 3
CACHED_UTTERANCES = 12_000
_LONGEST_CACHED = 6  # words: longer utterances are seldom said twice


class ModelPool:
    def __init__(self, load: ModelLoader, *, cache: bool) -> None:
        self._load, self._caches = load, cache
        self._models: LRUCache[str, TaggerModel] = LRUCache(MAX_MODELS)
        self._answers: dict[str, dict[UtteranceToTag, list[UdWord]]] = defaultdict(dict)
        self._failures: dict[str, MorpipeError] = {}

    def is_loaded(self, lang: str) -> bool:
        return lang in self._models

    def model(self, lang: str) -> TaggerModel:
        """The model of a language. One that could not be had is not tried for again."""
        if lang in self._failures:
            raise self._failures[lang].with_traceback(None)
        if lang not in self._models:
            if len(self._models) == MAX_MODELS:
                self._models.popitem()  # first, so that there is never one more in memory
                gc.collect()  # a model's parts refer to one another
            try:
                self._models[lang] = tagging_of(lang).amend(self._load(lang))
            except MorpipeError as error:
                self._failures[lang] = error
                raise
        return self._models[lang]

    def tag(self, lang: str, utterances: Sequence[UtteranceToTag]) -> Sequence[list[UdWord]]:
        """Each utterance gets words of its own, though the model is asked only once for it."""
        if not self._caches:
            return self._ask(lang, utterances)
        if sum(map(len, self._answers.values())) > CACHED_UTTERANCES:
            self._answers.clear()  # what is often said will soon be back
        known = self._answers[lang]
        # A list for each answer, which repeats share, and which is empty until it has been asked.
        slots = [
            known.setdefault(one, []) if len(one.words) <= _LONGEST_CACHED else []
            for one in utterances
        ]
        new = {id(slot): at for at, slot in enumerate(slots) if not slot}.values()
        for at, ud in zip(new, self._ask(lang, [utterances[at] for at in new]), strict=True):
            slots[at] += ud
        return [
            [word.copy() for word in slot] if len(one.words) <= _LONGEST_CACHED else slot
            for one, slot in zip(utterances, slots, strict=True)
        ]

    def _ask(self, lang: str, utterances: Sequence[UtteranceToTag]) -> Sequence[list[UdWord]]:
        return self.model(lang).tag(utterances) if utterances else []
