"""The models of a run and what they have answered, both within bounds."""

from collections.abc import Sequence

import orjson
from cachetools import LRUCache

from morpipe.stream.errors import MorpipeError
from morpipe.stream.records import UdWord
from morpipe.taggers.amending import amended
from morpipe.taggers.model import Loader, Model, Utterance

MAX_MODELS = 3
CACHE_BYTES = 8 << 20
_LONGEST_CACHED = 12  # words: longer utterances are hardly ever said twice


class Pool:
    def __init__(self, load: Loader, *, cache: bool) -> None:
        self._load = load
        self._models: LRUCache[str, Model] = LRUCache(MAX_MODELS)
        self._failures: dict[str, MorpipeError] = {}
        # As JSON, which is small, and gives each record words of its own to change.
        self._answers: LRUCache[tuple[str, Utterance], bytes] | None = (
            LRUCache(CACHE_BYTES, getsizeof=len) if cache else None
        )

    def is_loaded(self, lang: str) -> bool:
        return lang in self._models

    def model(self, lang: str) -> Model:
        """The model of a language. One that could not be had is not tried for again."""
        if lang in self._failures:
            raise self._failures[lang].with_traceback(None)
        if lang not in self._models:
            if len(self._models) == MAX_MODELS:
                self._models.popitem()  # first, so that there is never one more in memory
            try:
                self._models[lang] = amended(self._load(lang), lang)
            except MorpipeError as error:
                self._failures[lang] = error
                raise
        return self._models[lang]

    def tag(self, lang: str, utterances: Sequence[Utterance]) -> list[list[UdWord]]:
        if self._answers is None:
            return self._ask(lang, utterances)
        known = {one: self._answers.get((lang, one), b"") for one in dict.fromkeys(utterances)}
        new = [one for one, answer in known.items() if not answer]
        fresh = dict(zip(new, self._ask(lang, new), strict=True))
        for one, ud in fresh.items():
            known[one] = orjson.dumps(ud)
            if len(one.words) <= _LONGEST_CACHED:
                # orjson leaves slack after what it writes, which a copy sheds.
                self._answers[lang, one] = bytes(memoryview(known[one]))
        return [fresh.pop(one, []) or orjson.loads(known[one]) for one in utterances]

    def _ask(self, lang: str, utterances: Sequence[Utterance]) -> list[list[UdWord]]:
        return self.model(lang).tag(utterances) if utterances else []
