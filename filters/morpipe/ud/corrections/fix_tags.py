"""`fix-tags`: a lab's standing corrections, applied to the UD words of each record."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from morpipe.stream.languages import normal_language
from morpipe.stream.messages import counted, warn
from morpipe.stream.misc_flags import (
    CONFIDENCE,
    FIXED,
    FROM_MOR,
    MOR_MARKS,
    MOR_POS,
    PARSE_CONFIDENCE,
)
from morpipe.stream.records import Record, Records, Stream, UdWord
from morpipe.ud.alignment import aligned_groups, mwt_of, set_analysis
from morpipe.ud.corrections.rules import Rule, WordChange
from morpipe.ud.record_loop import each_record
from morpipe.ud.tree import depths, renumbered, repaired_tree, top_of
from morpipe.ud.word import spelling

_SAME_FEATURES = ({"NOUN", "PROPN"}, {"VERB", "AUX"})
# What a tier said of the word before it was corrected.
_TIER_FLAGS = (FROM_MOR, MOR_POS, MOR_MARKS)


def fix_tags(
    records: Records, rules: Iterable[Rule], *, fired: Counter[int] | None = None
) -> Stream:
    """Correct each record's `ud`. `fired` counts the words that each rule took, by its line."""
    fixer = _Fixer(rules, Counter() if fired is None else fired)
    return each_record(records, fixer.fix)


def report_fired(rules: Sequence[Rule], fired: Counter[int], name: str) -> None:
    """Say on stderr how often each rule of the file `name` fired."""
    for rule in rules:
        times = f"fired {counted(fired[rule.line], 'time')}" if fired[rule.line] else "never fired"
        warn(f"{rule.label}: {times}", f"{name}:{rule.line}")
    if not rules:
        warn("there are no rules under the header", name)


class _Fixer:
    def __init__(self, rules: Iterable[Rule], fired: Counter[int]) -> None:
        self.fired = fired
        self.rules: dict[tuple[str, bool], list[Rule]] = defaultdict(list)
        for rule in sorted(rules, key=_precedence):
            self.rules[rule.when.form.casefold(), rule.splits].append(rule)

    def fix(self, record: Record) -> None:
        if not record.get("ud"):
            return
        groups = aligned_groups(record)
        special = {mark["word"] for mark in record.get("marks", ()) if "form" in mark}
        splits: dict[int, Rule] = {}
        fixed: dict[int, UdWord] = {}
        for index, group in enumerate(groups):
            if index in special:  # moo@o is what the transcriber says, whatever its tag
                continue
            if rule := self._fire(record, record["words"][index], group, splits=True):
                splits[index] = rule
                continue
            for word in group:
                if rule := self._fire(record, word["form"], [word], splits=False):
                    fixed[word["id"]] = _corrected(word, rule.pieces[0])
        if fixed or splits:
            ud = [fixed.get(word["id"], word) for word in record["ud"]]
            ud = _resplit(ud, splits, record["words"]) if splits else ud
            set_analysis(record, ud, mwt_of(ud, record["words"]))

    def _fire(self, record: Record, form: str, words: list[UdWord], *, splits: bool) -> Rule | None:
        form = spelling(form)
        for rule in self.rules.get((form.casefold(), splits), ()):
            when = rule.when
            speaker = (record.get("speaker", "").casefold(), record.get("role", "").casefold())
            if (
                (not when.match_case or when.form == form)
                and (not when.tag or any(word.get("upos") == when.tag for word in words))
                and (not when.speaker or when.speaker in speaker)
                and (not when.lang or when.lang == _language(record, words[0]))
            ):
                self.fired[rule.line] += 1
                return rule
        return None


def _language(record: Record, word: UdWord) -> str:
    return normal_language(word.get("lang", record.get("lang", "")))


def _precedence(rule: Rule) -> tuple[int, list[bool]]:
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
        if {piece.upos, word.get("upos")} not in _SAME_FEATURES:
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


def _resplit(ud: list[UdWord], splits: dict[int, Rule], surface: list[str]) -> list[UdWord]:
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
