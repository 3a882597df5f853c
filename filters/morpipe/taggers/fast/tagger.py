"""The fast tagger, as the stage that taggers share wants it."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from os import PathLike
from typing import cast

from morpipe.stream.languages import normal_language
from morpipe.stream.misc_flags import CONFIDENCE, PARSE_CONFIDENCE
from morpipe.stream.records import UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.clitics import recutter
from morpipe.taggers.fast.inventory import Tag
from morpipe.taggers.fast.model_format import read_model
from morpipe.taggers.fast.onnx_runtime import CPU, Provider
from morpipe.taggers.fast.prediction import Answers, Predictor, Question
from morpipe.taggers.fast.word_rows import Key
from morpipe.taggers.model import Cue, Utterance, host_of

_CACHED_WORDS = 20_000


class FastTagger:
    def __init__(
        self,
        path: str | PathLike[str],
        provider: Provider = CPU,
        threads: int = 1,
        *,
        confidence: bool = False,
    ) -> None:
        inventory, weights = read_model(path)
        with open(path, "rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        self.name = f"fast-tag {inventory.lang} {digest[:8]}"
        self._predictor = Predictor(inventory, weights, provider, threads)
        self._confidence = confidence
        recut = recutter(normal_language(inventory.lang))
        self._recut = recut and lru_cache(_CACHED_WORDS)(lambda word, *cut: recut(word, [*cut]))
        self._tags = list(map(_columns, inventory.tags))
        self._terminator = _columns(inventory.terminator)

    def tag(self, utterances: Sequence[Utterance]) -> list[list[UdWord]]:
        cuts = self._predictor.split([utterance.words for utterance in utterances])
        if recut := self._recut:
            cuts = [
                [recut(word, *pieces) for word, pieces in zip(utterance.words, cut, strict=True)]
                for utterance, cut in zip(utterances, cuts, strict=True)
            ]
        answers = self._predictor.analyse(list(map(_question, utterances, cuts)))
        words = self._words(answers)
        analyses = []
        for utterance, cut, start in zip(utterances, cuts, answers.starts, strict=True):
            ud: list[UdWord] = []
            for index, forms in enumerate(cut):
                for _ in forms:
                    ud.append(word := words[start + len(ud)])
                    word["word"] = index
            ud.append(self._end(utterance.end, len(ud) + 1, answers.heads.index(0, start) - start))
            analyses.append(ud)
        return analyses

    def _words(self, answers: Answers) -> list[UdWord]:
        inventory = self._predictor.inventory
        tags, relations = self._tags, inventory.relations
        columns = (answers.forms, answers.lemmas, answers.tags, answers.heads, answers.relations)
        rows = [
            {"id": n, "form": form, "lemma": lemma, **tags[t], "head": head, "deprel": relations[r]}
            for n, form, lemma, t, head, r in zip(answers.ids, *columns, strict=True)
        ]
        words = cast(list[UdWord], rows)
        if self._confidence:
            chances = self._predictor.confidences(answers, inventory.temperature).tolist()
            parses = self._predictor.parse_confidences(answers, inventory.parse_temperature)
            for word, chance, parse in zip(words, chances, parses.tolist(), strict=True):
                CONFIDENCE.put(word, chance)
                PARSE_CONFIDENCE.put(word, parse)
        return words

    def _end(self, mark: str, number: int, root: int) -> UdWord:
        word = {"id": number, "form": mark, "lemma": mark, **self._terminator}
        return cast(UdWord, word | {"head": root + 1, "deprel": "punct", "end": True})


def _columns(tag: Tag) -> dict[str, str]:
    return {key: value for key, value in zip(("upos", "xpos", "feats"), tag, strict=True) if value}


def _question(utterance: Utterance, cut: list[list[str]]) -> Question:
    """What to ask about an utterance. Words that have no parts are made whole again in `cut`."""
    for cue in utterance.cues:
        if cue.whole:
            cut[cue.word] = [utterance.words[cue.word]]
    forms = list(chain.from_iterable(cut))
    keys = list(_keys(cut, utterance.cues)) if utterance.cues else forms
    return Question(forms, keys, PLAIN_TERMINATORS.index(utterance.end))


def _keys(cut: list[list[str]], cues: Sequence[Cue]) -> Iterator[Key]:
    """The words with their hints. A foreign word is hidden, since its spelling would mislead."""
    by_word = {cue.word: cue for cue in cues}
    for index, forms in enumerate(cut):
        keys: list[Key] = [*forms]
        if cue := by_word.get(index):
            host = host_of(forms)
            shown = "" if cue.foreign else forms[host]
            keys[host] = (shown, upos) if (upos := cue.upos) else shown
        yield from keys
