"""Any tagger's English model, shown standard English, and held to what is known of the language."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from morpipe.languages.english.tagging.auxiliaries import TELLING, settle_auxiliary
from morpipe.languages.english.tagging.phrases import JoinedPhrase, as_one_word, joined_phrase
from morpipe.languages.english.tagging.replacements import (
    cues_against,
    give_readings,
    meant_reading,
)
from morpipe.languages.english.tagging.respelling import (
    CHILDISH,
    DOUBTFUL,
    REDUCED,
    in_letters_of,
    respelling,
    respelling_in_context,
)
from morpipe.languages.english.tagging.talk import TALK_RULES
from morpipe.languages.english.tagging.words import WordTags, settled, settled_in_talk
from morpipe.languages.lexicon import FormLexicon, FormReading
from morpipe.languages.parts.tagging import TaggerModel, UtteranceToTag
from morpipe.stream.records import UdWord
from morpipe.ud.alignment import by_word
from morpipe.ud.parses import Parses
from morpipe.ud.tree import depths, renumbered, top_of

_CACHED_WORDS = 12_000
_OUTSIDE_THE_CLAUSE = ("discourse", "vocative")
_NOT_OF_INTERJECTIONS = ("advmod", "amod", "case", "cc", "det", "mark", "nsubj", "vocative")


class _TokenRewrite(NamedTuple):
    """What the tagger is shown for a token, and how to get back."""

    tokens: tuple[str, ...]
    forms: tuple[str, ...] = ()
    phrase: JoinedPhrase | None = None


_Rewrites = dict[int, _TokenRewrite]  # by the index of the token, in order


class AmendedEnglish:
    def __init__(self, model: TaggerModel, lexicon: FormLexicon) -> None:
        self.name, self.corrected = model.name, model.corrected
        self._model, self._lexicon = model, lexicon
        self._triggers = (TELLING | TALK_RULES.keys()) - self.corrected
        self._is_unusual = lru_cache(_CACHED_WORDS)(self._may_be_rewritten)
        self._changes = lru_cache(_CACHED_WORDS)(self._word_changes)

    def tag(self, utterances: Sequence[UtteranceToTag]) -> Parses:
        analyses = self._tag(utterances)
        meant = {
            at: readings
            for at, one in enumerate(utterances)
            if one.said and (readings := self._meant(one))
        }
        # A hint disturbs what a model has right, so it is given only where the class was wrong.
        again = {
            at: utterances[at]._replace(cues=(*utterances[at].cues, *cues))
            for at, readings in meant.items()
            if (cues := cues_against(analyses[at], readings))
        }
        for at, words in zip(again, self._tag([*again.values()]) if again else (), strict=True):
            analyses[at] = words
        for at, readings in meant.items():
            give_readings(analyses[at], readings)
        return analyses

    def _tag(self, utterances: Sequence[UtteranceToTag]) -> Parses:
        shown = list(utterances)
        tokens = set(chain.from_iterable(utterance.words for utterance in utterances))
        unusual = set(filter(self._is_unusual, tokens))
        rewritten: dict[int, _Rewrites] = {}
        for at, utterance in enumerate(utterances):
            if not unusual.isdisjoint(utterance.words):
                places = (n for n, token in enumerate(utterance.words) if token in unusual)
                if rewrites := {n: it for n in places if (it := self._rewrite(utterance, n))}:
                    rewritten[at], shown[at] = rewrites, _as_shown(utterance, rewrites)
        analyses = Parses.of(self._model.tag(shown))
        for word, at, is_only in analyses.each_word():
            self._settle(word, utterances[at].transcribed, is_only)
        analyses.revise(
            lambda word: word["form"] in self._triggers,
            lambda at, words: self._settle_in_context(words, utterances[at].transcribed),
        )
        for at, rewrites in rewritten.items():
            analyses[at] = _as_said(analyses[at], rewrites)
        return analyses

    def _meant(self, utterance: UtteranceToTag) -> dict[int, FormReading]:
        """By the index of each word that what was said settles, and that no person has."""
        cued, words = {cue.word for cue in utterance.cues}, utterance.words
        free = ((at, said) for at, said in utterance.said if at not in cued)
        return {
            at: reading
            for at, said in free
            if words[at].islower() and words[at] not in self.corrected
            if (reading := meant_reading(self._lexicon, said, words[at]))
        }

    def _may_be_rewritten(self, token: str) -> bool:
        listed = token.lower() in DOUBTFUL or token.lower() in CHILDISH
        is_unusual = listed or "_" in token or bool(respelling(token, self._lexicon))
        return is_unusual and token not in self.corrected

    def _rewrite(self, utterance: UtteranceToTag, at: int) -> _TokenRewrite | None:
        token, lexicon = utterance.words[at], self._lexicon
        if any(cue.whole and cue.word == at for cue in utterance.cues):
            return None
        if phrase := joined_phrase(token, lexicon):
            *tokens, last = phrase.shown
            return _TokenRewrite((*tokens, last + phrase.clitic), phrase=phrase)
        folded = token.lower()
        if at and token.istitle() and folded in REDUCED and "'" not in token:
            found = None  # a name: Cos, Em
        elif folded in DOUBTFUL:
            found = respelling_in_context(utterance.words, at, lexicon)
        elif folded in CHILDISH and utterance.transcribed and (token.islower() or not at):
            found = in_letters_of(token, CHILDISH[folded])
        else:
            found = respelling(token, lexicon)
        return _TokenRewrite(found.words, found.pieces) if found else None

    def _settle(self, word: UdWord, transcribed: bool, is_only: bool) -> None:
        if changes := self._changes(
            word["form"],
            word.get("lemma", ""),
            word.get("upos", ""),
            word.get("xpos", ""),
            word.get("feats", ""),
            transcribed,
            word["id"] == 1,
            is_only or word["deprel"] in _OUTSIDE_THE_CLAUSE,
        ):
            _change(word, changes)

    def _settle_in_context(self, words: list[UdWord], transcribed: bool) -> None:
        for word in [word for word in words if word["form"] in self._triggers]:
            if word["form"] in TELLING:
                settle_auxiliary(words, word, self._lexicon)
            elif transcribed:
                TALK_RULES[word["form"]](words, word, self._lexicon)

    def _word_changes(
        self,
        form: str,
        lemma: str,
        upos: str,
        xpos: str,
        feats: str,
        transcribed: bool,
        first: bool,
        alone: bool,
    ) -> WordTags | None:
        if form in self.corrected:
            return None
        tags = WordTags(lemma, upos, xpos, feats)
        if transcribed:
            new = settled_in_talk(self._lexicon, form, tags, first=first, alone=alone)
        else:
            new = settled(self._lexicon, form, tags)
        return None if new == tags else new


def _change(word: UdWord, tags: WordTags) -> None:
    if tags.upos == "INTJ" != word.get("upos") and word.get("deprel") in _NOT_OF_INTERJECTIONS:
        word["deprel"] = "discourse"
    elif tags.upos == "PROPN" != word.get("upos") and word.get("deprel") == "discourse":
        word["deprel"] = "vocative"
    word |= {"lemma": tags.lemma, "upos": tags.upos, "xpos": tags.xpos, "feats": tags.feats}
    _drop_empty(word)


def _drop_empty(word: UdWord) -> None:
    if not word.get("xpos"):
        word.pop("xpos", None)
    if not word.get("feats"):
        word.pop("feats", None)


def _as_shown(utterance: UtteranceToTag, rewrites: _Rewrites) -> UtteranceToTag:
    words, cues = list(utterance.words), utterance.cues
    for at, (tokens, _, _) in reversed(rewrites.items()):
        words[at : at + 1] = tokens
        if cues and (more := len(tokens) - 1):
            cues = tuple(it._replace(word=it.word + more) if it.word > at else it for it in cues)
    return UtteranceToTag(tuple(words), utterance.end, cues, utterance.transcribed)


def _as_said(ud: list[UdWord], rewrites: _Rewrites) -> list[UdWord]:
    """The analysis of what was shown, with the forms and the places of what was said."""
    groups = by_word(ud)
    merged: dict[int, int] = {}
    for at, (tokens, forms, phrase) in rewrites.items():
        group = list(chain.from_iterable(groups[at : at + len(tokens)]))
        groups[at : at + len(tokens)] = [group]
        if phrase:
            merged |= _join(group, phrase, ud)
        elif len(forms) == len(group):
            for word, form in zip(group, forms, strict=True):
                word["form"] = form
        elif len(group) == 1:
            group[0]["form"] = "".join(forms)
    said = []
    for at, group in enumerate(groups):
        for word in group:
            word["word"] = at
            said.append(word)
    said.append(ud[-1])
    return renumbered(said, merged)[0] if merged else said


def _join(group: list[UdWord], phrase: JoinedPhrase, ud: list[UdWord]) -> dict[int, int]:
    """Make one word of a group, but for a clitic. Returns the id that each lost id has become."""
    has_clitic = len(group) > 1 and group[-1]["form"] == phrase.clitic
    words = group[: len(group) - has_clitic]
    head = top_of(reversed(words), depths(ud)) if len(words) > 1 else words[0]
    group[: len(words)] = [whole := as_one_word(phrase, head)]
    if not has_clitic:
        whole["form"] += phrase.clitic
    _drop_empty(whole)
    return {word["id"]: head["id"] for word in words if word is not head}
