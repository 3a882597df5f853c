"""The fast tagger, as the stage that taggers share wants it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress, count, pairwise, starmap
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
from morpipe.ud.parses import Parses, UtteranceColumns, WordColumns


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

    def tag(self, utterances: Sequence[UtteranceToTag]) -> Sequence[list[UdWord]]:
        sentences, ends, cues, transcribed, _ = zip(*utterances, strict=True)
        tokens, sizes = list(chain.from_iterable(sentences)), lengths_of(sentences)
        firsts = sizes.cumsum() - sizes
        marked = {firsts[n] + cue.word: cue for n in compress(count(), cues) for cue in cues[n]}
        cuts = self._cuts(tokens, sizes, marked)
        forms, pieces = list(chain.from_iterable(cuts)), lengths_of(cuts)
        lengths = np.add.reduceat(pieces, firsts)
        endings = np.array(list(map(PLAIN_TERMINATORS.index, ends)))
        keys = _keys(forms, pieces, marked)
        answers = self._predictor.answer(
            forms, keys, lengths, endings, keeps_scores=self._confidence
        )
        words = WordColumns(
            _kinds(answers, lengths, np.array(transcribed)),
            np.arange(len(lengths)).repeat(lengths).tolist(),
            answers.ids,
            answers.heads,
            places_within(sizes).repeat(pieces).tolist(),
        )
        wholes = UtteranceColumns(
            list(starmap(slice, pairwise([*answers.starts, len(forms)]))),
            list(compress(answers.ids, map(not_, answers.heads))),
            list(map(self._terminators.__getitem__, ends)),
        )
        examples = dict(zip(words.kinds, count())).values()
        parses = Parses(self._words(answers, examples), words, wholes)
        return self._with_confidences(parses, answers) if self._confidence else parses

    def _cuts(
        self, tokens: list[str], sizes: AnyArray, marked: dict[int, WordCue]
    ) -> list[list[str]]:
        cuts = self._predictor.cut(tokens, sizes)
        for at, cue in marked.items():
            if cue.whole:
                cuts[at] = [tokens[at]]
        return cuts

    def _words(self, answers: WordPredictions, places: Iterable[int]) -> list[UdWord]:
        _, ids, forms, tags, lemmas, heads, relations, _ = answers
        words, names = [], self._predictor.inventory.relations
        for at in places:
            words.append(word := self._tags[tags[at]].copy())
            word["id"], word["form"], word["lemma"] = ids[at], forms[at], lemmas[at]
            word["head"], word["deprel"] = heads[at], names[relations[at]]
            if forms[at] in self.corrected:
                FIXED.put(word, True)
        return words

    def _with_confidences(self, parses: Parses, answers: WordPredictions) -> list[list[UdWord]]:
        inventory, analyses = self._predictor.inventory, list(parses)
        of_tags = self._predictor.confidences(answers, inventory.temperature).tolist()
        of_arcs = self._predictor.parse_confidences(answers, inventory.parse_temperature).tolist()
        words = chain.from_iterable(ud[:-1] for ud in analyses)
        for word, of_tag, of_arc in zip(words, of_tags, of_arcs, strict=True):
            CONFIDENCE.put(word, of_tag)
            PARSE_CONFIDENCE.put(word, of_arc)
        return analyses


def _kinds(answers: WordPredictions, lengths: AnyArray, transcribed: AnyArray) -> list[int]:
    """A number for each word, which it shares with those that `Parses` takes to be alike."""
    is_first = places_within(lengths) == 0
    settings = (4 * transcribed + 2 * (lengths == 1)).repeat(lengths) + is_first
    columns = answers.forms, answers.lemmas, answers.tags, answers.relations, settings.tolist()
    numbers = defaultdict[object, int](count().__next__)
    return list(map(numbers.__getitem__, zip(*columns, strict=True)))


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
