"""The models of a run and what they have answered, both within bounds."""

import gc
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import orjson
from cachetools import LRUCache

from morpipe.languages.parts.tagging import TaggerModel, UtteranceToTag, tagging_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.taggers.model import ModelLoader

MAX_MODELS = 3
CACHED_UTTERANCES = 8000
_LONGEST_CACHED = 7  # words: longer utterances are hardly ever said twice


class ModelPool:
    def __init__(self, load: ModelLoader, *, cache: bool) -> None:
        self._load, self._caches = load, cache
        self._models: LRUCache[str, TaggerModel] = LRUCache(MAX_MODELS)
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

    def tag(self, lang: str, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        if not self._caches:
            return self._ask(lang, utterances)
        distinct = dict.fromkeys(utterances)
        memos = {it: self._memo(lang, it) for it in distinct if len(it.words) <= _LONGEST_CACHED}
        new = [one for one in distinct if not memos.get(one)]
        fresh = dict(zip(new, self._ask(lang, new), strict=True))
        for one, ud in fresh.items():
            memos.setdefault(one, bytearray()).extend(orjson.dumps(ud))
        return [fresh.pop(one, []) or orjson.loads(memos[one]) for one in utterances]

    @cached_property
    def _memo(self) -> Callable[[str, UtteranceToTag], bytearray]:
        """Room for an answer as JSON, which is small, and gives each record words of its own."""
        return lru_cache(CACHED_UTTERANCES)(lambda _lang, _utterance: bytearray())

    def _ask(self, lang: str, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        return self.model(lang).tag(utterances) if utterances else []
