"""`fix-tags`: a lab's standing corrections, applied to the UD words of each record."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os import PathLike, fspath

from morpipe.finishing.finish import finish_if_sound
from morpipe.stream.arguments import AnyPath
from morpipe.stream.languages import normal_language
from morpipe.stream.messages import counted, inform, warn
from morpipe.stream.misc_flags import (
    CONFIDENCE,
    FIXED,
    FROM_MOR,
    MOR_MARKS,
    MOR_POS,
    PARSE_CONFIDENCE,
)
from morpipe.stream.records import Record, Records, RecordStream, UdWord
from morpipe.taggers.corrections.rules import CorrectionRule, WordChange, read_rules
from morpipe.ud.alignment import aligned_groups, by_word, mwt_of, set_analysis
from morpipe.ud.record_loop import each_record
from morpipe.ud.tree import depths, renumbered, repaired_tree, top_of
from morpipe.ud.word import spelling

# What a tier said of the word before it was corrected.
_TIER_FLAGS = (FROM_MOR, MOR_POS, MOR_MARKS)

# What a word of the transcript gets: a rule that cuts it anew, or one or none for each UD word.
WordRules = CorrectionRule | list[CorrectionRule | None]
ChosenRules = dict[int, WordRules]  # by the index in `words`


def fix_tags(records: Records, rules: AnyPath | Iterable[CorrectionRule]) -> RecordStream:
    """Correct each record's `ud` by the rules of a file, or by those that `read_rules` gave.

    How often each rule of a file fired is told at the end.
    """
    fixer, counts = TagFixer(rules), Counter[int]()

    def fixed() -> RecordStream:
        yield from each_record(records, lambda it: fixer.apply(it, fixer.choose(it), counts))
        fixer.report(counts)

    return fixed()


class TagFixer:
    """Rules, read and checked at once, so that a bad one stops a run before its output."""

    def __init__(self, rules: AnyPath | Iterable[CorrectionRule]) -> None:
        if isinstance(rules, str | PathLike):
            self._name, self._rules = fspath(rules), read_rules(rules)
        else:
            self._name, self._rules = "", list(rules)
        self._by_form: dict[tuple[str, bool], list[CorrectionRule]] = defaultdict(list)
        for rule in sorted(self._rules, key=_precedence):
            self._by_form[rule.when.form.casefold(), rule.splits].append(rule)

    def choose(self, record: Record) -> ChosenRules:
        """The rules that fire on a record."""
        chosen: ChosenRules = {}
        special = {mark["word"] for mark in record.get("marks", ()) if "form" in mark}
        for index, group in enumerate(aligned_groups(record) if record.get("ud") else ()):
            if index in special:  # moo@o is what the transcriber says, whatever its tag
                continue
            if rule := self._rule(record, record["words"][index], group, splits=True):
                chosen[index] = rule
            elif any(rules := [self._rule(record, word["form"], [word]) for word in group]):
                chosen[index] = rules
        return chosen

    def apply(self, record: Record, chosen: ChosenRules, fired: Counter[int]) -> None:
        if not chosen:
            return
        ud, groups = record["ud"].copy(), by_word(record["ud"])
        splits: dict[int, CorrectionRule] = {}
        for index, rules in chosen.items():
            if isinstance(rules, CorrectionRule):
                splits[index] = rules
                fired[rules.line] += 1
                continue
            for word, rule in zip(groups[index], rules, strict=False):
                if rule:
                    ud[word["id"] - 1] = _corrected(word, rule.pieces[0])
                    fired[rule.line] += 1
        ud = _resplit(ud, splits, record["words"]) if splits else ud
        set_analysis(record, ud, mwt_of(ud, record["words"]))
        finish_if_sound(record)

    def report(self, fired: Counter[int]) -> None:
        """Say how often each rule fired, if they are a file's."""
        if not self._name:
            return
        for rule in self._rules:
            times = f"fired {counted(n, 'time')}" if (n := fired[rule.line]) else "never fired"
            inform(f"{rule.label}: {times}", f"{self._name}:{rule.line}")
        if not self._rules:
            warn("there are no rules under the header", self._name)

    def _rule(
        self, record: Record, form: str, words: list[UdWord], *, splits: bool = False
    ) -> CorrectionRule | None:
        form = spelling(form)
        for rule in self._by_form.get((form.casefold(), splits), ()):
            when = rule.when
            speaker = (record.get("speaker", "").casefold(), record.get("role", "").casefold())
            if (
                (not when.match_case or when.form == form)
                and (not when.tag or any(word.get("upos") == when.tag for word in words))
                and (not when.speaker or when.speaker in speaker)
                and (not when.lang or when.lang == _language(record, words[0]))
            ):
                return rule
        return None


def share_features(upos: str, other: str | None) -> bool:
    """Whether a word's features still hold when its tag is changed from one to the other."""
    return {upos, other} in ({"NOUN", "PROPN"}, {"VERB", "AUX"})


def _language(record: Record, word: UdWord) -> str:
    return normal_language(word.get("lang", record.get("lang", "")))


def _precedence(rule: CorrectionRule) -> tuple[int, list[bool]]:
    """More conditions first; then a tag before a speaker, a language and letter case."""
    when = rule.when
    met = [bool(value) for value in (when.tag, when.speaker, when.lang, when.match_case)]
    return -sum(met), [not value for value in met]


def _corrected(word: UdWord, piece: WordChange) -> UdWord:
    new = word.copy()
    if piece.form and piece.form.casefold() != spelling(word["form"]).casefold():
        new["form"] = new["lemma"] = piece.form
    if piece.lemma:
        new["lemma"] = piece.lemma
    if piece.upos and piece.upos != word.get("upos"):
        new["upos"] = piece.upos
        new.pop("xpos", None)
        if not share_features(piece.upos, word.get("upos")):
            new.pop("feats", None)
    if piece.feats:
        new["feats"] = piece.feats
    elif piece.feats is not None:
        new.pop("feats", None)
    if piece.deprel and word.get("head"):
        new["deprel"] = piece.deprel
        PARSE_CONFIDENCE.drop(new)
    if piece.upos:
        CONFIDENCE.drop(new)
    for flag in _TIER_FLAGS:
        flag.drop(new)
    FIXED.put(new, True)
    return new


def _resplit(
    ud: list[UdWord], splits: dict[int, CorrectionRule], surface: list[str]
) -> list[UdWord]:
    """The words, with those of each word of the transcript in `splits` cut as its rule says."""
    ud = repaired_tree(ud)
    depth = depths(ud)
    groups: dict[int, list[UdWord]] = defaultdict(list)
    for word in ud:
        groups[word.get("word", -1)].append(word)
    merged: dict[int, int] = {}
    for index, rule in splits.items():
        old = groups[index]
        if len(old) != len(rule.pieces):  # else the parser's arcs still fit
            top = top_of(old, depth)
            merged |= {word["id"]: top["id"] for word in old if word is not top}
            old = _blank_pieces(top, rule.pieces)
        groups[index] = list(map(_corrected, old, rule.pieces))
        first = groups[index][0]
        if surface[index].casefold().startswith(first["form"].casefold()):
            first["form"] = surface[index][: len(first["form"])]  # keeps the capital of `Gonna`
    return renumbered((word for group in groups.values() for word in group), merged)[0]


def _blank_pieces(top: UdWord, pieces: Sequence[WordChange]) -> list[UdWord]:
    """A word for each piece. The first verb, or else the first piece, takes the place of `top`.

    The others hang from it if it is a verb or the root (*lem me*), and else beside it
    (*what cha doing*).
    """
    tags = [piece.upos for piece in pieces]
    host = tags.index("VERB") if "VERB" in tags else 0
    head = top["id"] if "VERB" in tags or not top["head"] else top["head"]
    words = []
    for index in range(len(pieces)):
        word: UdWord = {"id": 0, "form": "", "head": head, "deprel": "dep", "word": top["word"]}
        if index == host:
            word |= {"id": top["id"], "head": top["head"], "deprel": top["deprel"]}
        if "lang" in top:
            word |= {"lang": top["lang"], "misc": top.get("misc", "")}
        words.append(word)
    return words
