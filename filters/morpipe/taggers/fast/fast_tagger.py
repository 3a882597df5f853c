"""The fast tagger, as the stage that taggers share wants it."""

from collections.abc import Sequence
from itertools import chain, compress, count, pairwise
from operator import not_
from os import PathLike
from typing import cast

import numpy as np

from morpipe.languages.parts.tagging import UtteranceToTag, WordCue, host_of, tagging_of
from morpipe.stream.misc_flags import CONFIDENCE, FIXED, PARSE_CONFIDENCE
from morpipe.stream.records import UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.inventory import FullTag
from morpipe.taggers.fast.model_format import fingerprint, read_model
from morpipe.taggers.fast.onnx_graphs import AnyArray
from morpipe.taggers.fast.prediction import TagPredictor, WordPredictions, lengths_of, places_within
from morpipe.taggers.fast.word_rows import WordKey


class FastTagger:
    def __init__(
        self, path: str | PathLike[str], threads: int = 1, *, confidence: bool = False
    ) -> None:
        inventory, weights = read_model(path)
        self.name = f"fast-tag {inventory.lang} {fingerprint(path)}"
        recut = tagging_of(inventory.lang).recut
        self._predictor = TagPredictor(inventory, weights, threads, recut)
        self.corrected, self._confidence = self._predictor.corrected, confidence
        self._tags = [_blank_word(tag) | {"word": 0} for tag in inventory.tags]
        self._terminators = {
            end: _blank_word(inventory.terminator, end, "punct") | {"end": True}
            for end in PLAIN_TERMINATORS
        }

    def tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        sentences, ends, cues, *_ = zip(*utterances, strict=True)
        tokens, sizes = list(chain.from_iterable(sentences)), lengths_of(sentences)
        firsts = sizes.cumsum() - sizes
        marked = {firsts[n] + cue.word: cue for n in compress(count(), cues) for cue in cues[n]}
        cuts = self._cuts(tokens, sizes, marked)
        forms, pieces = list(chain.from_iterable(cuts)), lengths_of(cuts)
        answers = self._predictor.answer(
            forms,
            _keys(forms, pieces, marked),
            np.add.reduceat(pieces, firsts),
            np.array(list(map(PLAIN_TERMINATORS.index, ends))),
        )
        words = self._words(answers, places_within(sizes).repeat(pieces).tolist())
        roots = compress(answers.ids, map(not_, answers.heads))
        spans = pairwise([*answers.starts, len(words)])
        analyses = []
        for (start, stop), end, root in zip(spans, ends, roots, strict=True):
            analyses.append(ud := words[start:stop])
            ud.append(last := self._terminators[end].copy())
            last["id"], last["head"] = len(ud), root
        return analyses

    def _cuts(
        self, tokens: list[str], sizes: AnyArray, marked: dict[int, WordCue]
    ) -> list[list[str]]:
        cuts = self._predictor.cut(tokens, sizes)
        for at, cue in marked.items():
            if cue.whole:
                cuts[at] = [tokens[at]]
        return cuts

    def _words(self, answers: WordPredictions, owners: list[int]) -> list[UdWord]:
        inventory = self._predictor.inventory
        words = [self._tags[tag].copy() for tag in answers.tags]
        relations = map(inventory.relations.__getitem__, answers.relations)
        columns = answers.ids, answers.forms, answers.lemmas, answers.heads, relations, owners
        for word, number, form, lemma, head, relation, owner in zip(words, *columns, strict=True):
            word["id"], word["form"], word["lemma"] = number, form, lemma
            word["head"], word["deprel"], word["word"] = head, relation, owner
        if self.corrected:
            for word in compress(words, map(self.corrected.__contains__, answers.forms)):
                FIXED.put(word, True)
        if self._confidence:
            chances = self._predictor.confidences(answers, inventory.temperature).tolist()
            parses = self._predictor.parse_confidences(answers, inventory.parse_temperature)
            for word, chance, parse in zip(words, chances, parses.tolist(), strict=True):
                CONFIDENCE.put(word, chance)
                PARSE_CONFIDENCE.put(word, parse)
        return words


def _blank_word(tag: FullTag, form: str = "", deprel: str = "") -> UdWord:
    """A word with this tag and all its keys, since to copy one is quicker than to build it."""
    tags = {key: value for key, value in zip(("upos", "xpos", "feats"), tag, strict=True) if value}
    return cast(UdWord, {"id": 0, "form": form, "lemma": form, **tags, "head": 0, "deprel": deprel})


def _keys(forms: list[str], pieces: AnyArray, marked: dict[int, WordCue]) -> list[WordKey]:
    """The words with their hints. A foreign word is hidden, since its spelling would mislead."""
    keys: list[WordKey] = [*forms]
    stops = pieces.cumsum()
    for token, cue in marked.items():
        start = stops[token] - pieces[token]
        host = start + host_of(forms[start : stops[token]])
        shown = "" if cue.foreign else forms[host]
        keys[host] = (shown, upos) if (upos := cue.upos) else shown
    return keys
