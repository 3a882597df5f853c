"""Telling a user's corrections from the rest of the sentences that a model is adapted to.

Tiers show less than a tagger says, and its language's rules may have changed what its network
said. So where the user agrees with the tagger, the network rehearses its own answer.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from more_itertools import chunked

from morpipe.languages.parts.tagging import UtteranceToTag, WordCue, tagging_of
from morpipe.stream.misc_flags import FROM_MOR, MOR_POS
from morpipe.stream.records import UdWord
from morpipe.stream.terminators import PLAIN_TERMINATORS
from morpipe.taggers.fast.fast_tagger import FastTagger
from morpipe.taggers.fast.training.treebank import SplitToken, TreebankSentence
from morpipe.ud.alignment import by_word
from morpipe.ud.word import parse_feats

_BATCH = 1000
_CORRECTED_SHARE = 0.3
_MOST_REPEATS = 15


class Adaptation(NamedTuple):
    examples: list[TreebankSentence]  # with the corrected ones repeated, or they would go unheard
    corrected: int
    words: set[str]  # whose class or lemma was corrected


class _TaggerAnswer(NamedTuple):
    tagger: list[UdWord]  # of the words as they were said
    network: TreebankSentence  # before any rule, and of the words as it was shown them


def adaptation(examples: Sequence[TreebankSentence], model: Path, lang: str) -> Adaptation:
    witness = _ObservedTagger(model, lang)
    same, differing, words = [], [], set[str]()
    for example, answer in zip(examples, witness.answers(examples), strict=True):
        if len(example.words) == len(answer.tagger) and all(
            map(_agrees, example.words, answer.tagger)
        ):
            same.append(answer.network)
        else:
            differing.append(example)
            words.update(_corrected_words(example, answer.tagger))
    witness.corrected |= words
    corrected = list(map(_corrected, differing, witness.answers(differing, hinted=True)))
    repeats = int(_CORRECTED_SHARE * len(examples) / max(len(corrected), 1))
    return Adaptation(same + corrected * min(max(repeats, 1), _MOST_REPEATS), len(corrected), words)


class _ObservedTagger(FastTagger):
    """The tagger to adapt, which notes what its network is shown and what that answers."""

    def __init__(self, model: Path, lang: str) -> None:
        super().__init__(model)
        self._lang = lang
        self._noted: list[TreebankSentence] = []

    def tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        analyses = list(super().tag(utterances))
        if not self._noted:  # a language's rules may ask again about some of the batch
            self._noted = list(map(_example, utterances, analyses))
        return analyses

    def answers(
        self, examples: Sequence[TreebankSentence], *, hinted: bool = False
    ) -> Iterator[_TaggerAnswer]:
        tagger = tagging_of(self._lang).amend(self)
        for batch in chunked(examples, _BATCH):
            self._noted = []
            analyses = tagger.tag([_utterance(example, hinted) for example in batch])
            yield from map(_TaggerAnswer, (ud[:-1] for ud in analyses), self._noted)


def _utterance(example: TreebankSentence, hinted: bool) -> UtteranceToTag:
    cues, words = [], iter(example.words)
    for at, token in enumerate(example.tokens):
        word, *others = (next(words) for _ in token.words)
        if hinted and not others:
            cues.append(WordCue(at, fixed=word["upos"]))
    tokens = tuple(token.form for token in example.tokens)
    return UtteranceToTag(tokens, PLAIN_TERMINATORS[example.ending], tuple(cues), transcribed=True)


def _example(utterance: UtteranceToTag, ud: list[UdWord]) -> TreebankSentence:
    *words, end = (word.copy() for word in ud)
    cuts = (tuple(word["form"] for word in group) for group in by_word(ud))
    return TreebankSentence(list(map(SplitToken, utterance.words, cuts)), words, end)


def _corrected_words(example: TreebankSentence, tagged: list[UdWord]) -> Iterator[str]:
    """Each token cut otherwise, with its words, and each word of another class or lemma."""
    words = iter(example.words)
    for token, its_words in zip(example.tokens, by_word(tagged), strict=True):
        own_words = [next(words) for _ in token.words]
        if len(own_words) != len(its_words):
            yield from (token.form, *token.words)
        else:
            pairs = zip(own_words, its_words, strict=True)
            yield from (its["form"] for own, its in pairs if not _same_word(own, its))


def _corrected(example: TreebankSentence, answer: _TaggerAnswer) -> TreebankSentence:
    """The user's analysis, of the words as the network is shown them, with its fuller tags."""
    shown = answer.network
    if len(example.words) != len(shown.words):
        return example
    words = []
    for own, network in zip(example.words, shown.words, strict=True):
        word = network.copy() if _same_tag(own, network) else own | {"form": network["form"]}
        word["head"], word["deprel"] = own["head"], own["deprel"]
        if not _same_lemma(own, network):
            word["lemma"] = own["lemma"]
        words.append(word)
    return shown._replace(words=words)


def _agrees(own: UdWord, its: UdWord) -> bool:
    if MOR_POS.of(own):  # `moo@o` has its class and relation from the transcriber's mark
        return True
    same_arc = own["head"] == its["head"] and own["deprel"] == its["deprel"]
    return same_arc and _same_tag(own, its) and _same_lemma(own, its)


def _same_word(own: UdWord, its: UdWord) -> bool:
    return bool(MOR_POS.of(own)) or (own["upos"] == its["upos"] and _same_lemma(own, its))


def _same_tag(own: UdWord, its: UdWord) -> bool:
    """Whether the user's word says nothing else. A tier has features that only a tree implies."""
    xpos, feats = its.get("xpos", ""), parse_feats(its.get("feats", ""))
    return (own["upos"], own.get("xpos", xpos)) == (its["upos"], xpos) and all(
        feats.get(name, value if FROM_MOR.of(own) else "") == value
        for name, value in parse_feats(own.get("feats", "")).items()
    )


def _same_lemma(own: UdWord, its: UdWord) -> bool:
    """A tier has only the letters of a lemma."""
    mine, theirs = own.get("lemma", its["lemma"]), its["lemma"]
    return _letters(mine) == _letters(theirs) if FROM_MOR.of(own) else mine == theirs


def _letters(lemma: str) -> str:
    return "".join(filter(str.isalnum, lemma.lower()))
