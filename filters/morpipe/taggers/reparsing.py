"""`--fixes`: what to ask a model again, once a rule has changed one of its tags."""

from typing import NamedTuple

from morpipe.languages.parts.tagging import UtteranceToTag, WordCue
from morpipe.stream.misc_flags import PARSE_CONFIDENCE
from morpipe.stream.records import Record, UdWord
from morpipe.taggers.corrections.fix_tags import ChosenRules, WordRules
from morpipe.taggers.corrections.rules import CorrectionRule
from morpipe.ud.alignment import by_word
from morpipe.ud.word import word_set

_FUNCTIONAL = "advmod aux case cc cop det mark"
_NOMINAL = "appos compound flat iobj nmod nsubj nummod obj obl vocative"
# The relations that a word of each class cannot bear, and those that its dependents cannot.
_UNFIT = {
    "VERB": (word_set(f"{_FUNCTIONAL} {_NOMINAL}"), word_set("amod compound det nmod nummod")),
    "NOUN": (word_set(f"{_FUNCTIONAL} amod"), word_set("ccomp compound:prt iobj obj xcomp")),
    "ADJ": (word_set("aux case cc cop det mark"), word_set("compound:prt iobj")),
}
_UNFIT["PROPN"] = _UNFIT["NOUN"]


class Reparse(NamedTuple):
    """An utterance whose corrected words come already cut, so that the rules will fit again."""

    hinted: UtteranceToTag
    owners: list[int]  # the word of the record that each of its words is, or is a piece of

    @property
    def blind(self) -> UtteranceToTag:
        """With the corrected words hidden, for when their spelling outweighs their tags."""
        cues = (cue._replace(foreign=True) if cue.fixed else cue for cue in self.hinted.cues)
        return self.hinted._replace(cues=tuple(cues))

    def analysis(self, hinted: list[UdWord], blind: list[UdWord]) -> list[UdWord]:
        """The first answer, aligned with the record; with the second's tree if that fits better."""
        if len(blind) == len(hinted) and self._misfits(blind) < self._misfits(hinted):
            for word, other in zip(hinted, blind, strict=True):
                word["head"], word["deprel"] = other["head"], other["deprel"]
                PARSE_CONFIDENCE.put(word, PARSE_CONFIDENCE.of(other))
        for word in hinted[:-1]:
            word["word"] = self.owners[word["word"]]
        return hinted

    def _misfits(self, ud: list[UdWord]) -> int:
        tags = {cue.word: cue.fixed for cue in self.hinted.cues if cue.fixed in _UNFIT}
        count = 0
        for word in ud[:-1]:
            if upos := tags.get(word["word"]):
                own, of_dependents = _UNFIT[upos]
                count += _kind(word) in own
                count += sum(it["head"] == word["id"] and _kind(it) in of_dependents for it in ud)
        return count


def reparse_for(record: Record, first: UtteranceToTag, chosen: ChosenRules) -> Reparse | None:
    """None if the rules leave all tags as they are, but for those of @s words."""
    known = {cue.word: cue for cue in first.cues}
    words: list[str] = []
    cues, owners, is_changed = [], [], False
    for index, (word, group) in enumerate(zip(first.words, by_word(record["ud"]), strict=True)):
        cue = known.get(index)
        if index in chosen and not (cue and cue.foreign):
            forms, tags = _pieces(word, group, chosen[index])
            old = [own.get("upos") for own in group]
            is_changed |= len(tags) != len(old) or any(map(_differs, tags, old))
            hint = cue.hint if cue and len(forms) == 1 else ""
            cues += [
                WordCue(at, hint=hint, fixed=tag, uncut=True)
                for at, tag in enumerate(tags, len(words))
            ]
        else:
            forms = [word]
            cues += [cue._replace(word=len(words))] if cue else []
        words += forms
        owners += [index] * len(forms)
    said = tuple((owners.index(index), text) for index, text in first.said)
    utterance = first._replace(words=tuple(words), cues=tuple(cues), said=said)
    return Reparse(utterance, owners) if is_changed else None


def _pieces(word: str, group: list[UdWord], rules: WordRules) -> tuple[list[str], list[str]]:
    """The forms that a word will have after its rules, and the UPOS that they give each."""
    if isinstance(rules, CorrectionRule):
        return [it.form or "" for it in rules.pieces], [it.upos or "" for it in rules.pieces]
    tags = [(rule.pieces[0].upos or "") if rule else "" for rule in rules]
    return [own["form"] for own in group] if len(group) > 1 else [word], tags


def _differs(new: str, old: str | None) -> bool:
    return bool(new) and new != old


def _kind(word: UdWord) -> str:
    """A relation without its subtype, but for a verb's particle, which is no noun's compound."""
    return word["deprel"] if word["deprel"] == "compound:prt" else word["deprel"].partition(":")[0]
