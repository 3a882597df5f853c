"""`--fixes`: what to ask a model again, once a rule has changed one of its tags."""

from typing import NamedTuple

from morpipe.stream.records import Record, UdWord
from morpipe.taggers.model import Cue, Utterance
from morpipe.ud.alignment import by_word
from morpipe.ud.corrections.fix_tags import ChosenRules, WordRules
from morpipe.ud.corrections.rules import Rule


class Reparse(NamedTuple):
    """An utterance whose corrected words come already cut, so that the rules will fit again."""

    utterance: Utterance
    owners: list[int]  # the word of the record that each of its words is, or is a piece of

    def realigned(self, ud: list[UdWord]) -> list[UdWord]:
        for word in ud[:-1]:
            word["word"] = self.owners[word["word"]]
        return ud


def reparse_for(record: Record, first: Utterance, chosen: ChosenRules) -> Reparse | None:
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
                Cue(at, hint=hint, fixed=tag, uncut=True) for at, tag in enumerate(tags, len(words))
            ]
        else:
            forms = [word]
            cues += [cue._replace(word=len(words))] if cue else []
        words += forms
        owners += [index] * len(forms)
    utterance = first._replace(words=tuple(words), cues=tuple(cues))
    return Reparse(utterance, owners) if is_changed else None


def _pieces(word: str, group: list[UdWord], rules: WordRules) -> tuple[list[str], list[str]]:
    """The forms that a word will have after its rules, and the UPOS that they give each."""
    if isinstance(rules, Rule):
        return [it.form or "" for it in rules.pieces], [it.upos or "" for it in rules.pieces]
    tags = [(rule.pieces[0].upos or "") if rule else "" for rule in rules]
    return [own["form"] for own in group] if len(group) > 1 else [word], tags


def _differs(new: str, old: str | None) -> bool:
    return bool(new) and new != old
