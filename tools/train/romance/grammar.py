"""Trees drawn from the grammar in a language's file.

`NAME UPOS[:relation] = lemmas` is a list of words. `NAME[:relation] = a b | 3 c d` is a rule,
whose second choice is three times as likely. An item of a rule is a NAME, `@lemma`, a form or a
`(group | of choices)`, followed by any of these, in this order:

    /UPOS      which word is meant
    .code      a feature that it must have, such as a tense; see words.py
    :relation  by default the one that its rule, its list or its word class has
    *          it is the head of the items beside it
    ?          it is often left out

Lists and lemmas agree with the person, number, gender and tense in force. `[3s]` draws these anew
for the items after it, as far as it does not name them.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

from morpipe.ud.word import format_feats
from tools.train.romance.lexicons import frequencies
from tools.train.romance.words import Entry, Features, Vocabulary, features, is_table, statements
from tools.train.treebank import TreeWord

_HEADING = re.compile(r"([A-Z]+)(?: ([A-Z]+))?(?::(\S+))? = (.*)")
_SYMBOL = re.compile(r"[(|]|\[\w*\]|\)[^\s()|]*|[^\s()|]+")
_ITEM = re.compile(r"([^/.:*?]+)(?:/([A-Z]+))?((?:\.\w+)*)(?::([a-z:]+))?(\*?)(\??)")
_RELATIONS = {
    **{"DET": "det", "ADP": "case", "ADJ": "amod", "ADV": "advmod", "NUM": "nummod"},
    **{"CCONJ": "cc", "SCONJ": "mark", "INTJ": "discourse", "PUNCT": "punct"},
}
_KINDS = {"STATEMENT": (".", 6), "QUESTION": ("?", 3), "COMMAND": ("!", 1.5)}
_PERSONS = {"1 s": 20, "2 s": 26, "3 s": 34, "1 p": 7, "2 p": 2, "3 p": 11}
_TENSES = {"pres": 82, "impf": 9, "fut": 3, "cnd": 1, "past": 0}
_OPTIONAL = 0.3
_PLAYFUL = 0.15
_DERIVED = 0.15  # how often a word gives way to a diminutive or a superlative
_HOMOGRAPH_SHARE = 0.5
_WIDE_LISTS = {"N", "A", "VT", "VI"}  # these may give way to any word of their class
_LITERAL_CLASSES = ("NOUN", "ADJ", "ADV", "VERB")


class GrammarItem(NamedTuple):
    what: "str | list[RuleChoice]"
    upos: str
    codes: str
    deprel: str
    is_head: bool
    is_optional: bool


class RuleChoice(NamedTuple):
    weight: int
    items: list[GrammarItem]


class NoAgreementError(Exception):
    """No form has the features in force, so the sentence is drawn again."""


class TalkGrammar:
    def __init__(self, language: str, vocabulary: Vocabulary, random: Random) -> None:
        self._vocabulary, self._random = vocabulary, random
        self._tenses = _TENSES | {"past": 8 * (language == "spanish")}
        self._rules: dict[str, list[RuleChoice]] = {}
        self._lists: dict[str, tuple[str, list[str]]] = {}
        self._relations: dict[str, str] = {}
        self._widening = 0.0
        for statement in (s for s in statements(language) if not is_table(s)):
            name, upos, self._relations[name], body = _HEADING.fullmatch(statement).groups("")
            if upos:
                self._lists[name] = upos, body.split()
            else:
                self._rules[name] = _choices(iter(_SYMBOL.findall(body)))[0]
        self._common = _common_lemmas(vocabulary, frequencies(language), self._listed_verbs())

    def sentence(self, widening: float) -> tuple[list[TreeWord], str]:
        """Words and a terminator. `widening` is the share of content words from the lexicon."""
        self._widening = widening
        [kind] = self._random.choices(list(_KINDS), [weight for _, weight in _KINDS.values()])
        while True:
            try:
                words = self._phrase(self._rules[kind], self._context(""))
            except NoAgreementError:
                continue
            [root] = (word for word in words if not word.head)
            root.deprel = "root"
            for word in words:
                if not word.deprel:
                    raise ValueError(f"no relation for {word.form} in {[w.form for w in words]}")
                if word.deprel.startswith(("aux", "cop")):
                    word.upos = "AUX"
                elif word.deprel == "case" and word.head.upos == "VERB":
                    word.deprel = "mark"
            return words, _KINDS[kind][0]

    def _listed_verbs(self) -> set[str]:
        return {word for upos, words in self._lists.values() if upos == "VERB" for word in words}

    def _context(self, codes: str) -> Features:
        persons = {cell: n for cell, n in _PERSONS.items() if set(codes) - {"m", "f"} <= set(cell)}
        [person] = self._random.choices(list(persons), list(persons.values()))
        [tense] = self._random.choices(list(self._tenses), list(self._tenses.values()))
        return features(f"{tense} {person} {self._random.choice('mf')} {' '.join(codes)}")

    def _phrase(self, choices: list[RuleChoice], context: Features) -> list[TreeWord]:
        [choice] = self._random.choices(choices, [choice.weight for choice in choices])
        words: list[TreeWord] = []
        head = None
        for item in choice.items:
            if isinstance(item.what, str) and item.what[0] == "[":
                context = self._context(item.what[1:-1])
            elif not item.is_optional or self._random.random() < _OPTIONAL:
                part = self._item(item, {**context, **features(item.codes)})
                words += part
                if item.is_head:
                    [head] = (word for word in part if not word.head)
        for word in words if head else ():
            if not word.head and word is not head:
                word.attach(head)
        return words

    def _item(self, item: GrammarItem, context: Features) -> list[TreeWord]:
        what, deprel = item.what, item.deprel
        if not isinstance(what, str):
            words = self._phrase(what, context)
        elif what in self._rules:
            words = self._phrase(self._rules[what], context)
        else:
            form, upos, lemma, feats, _ = self._entry(what, item, context)
            if upos == "INTJ" and what in self._lists and self._random.random() < _PLAYFUL:
                form = lemma = self._playful(form)
            tags = upos, "_", format_feats(feats)
            words = [TreeWord(form, lemma, *tags, _RELATIONS.get(upos, ""))]
        if deprel := deprel or (isinstance(what, str) and self._relations.get(what)):
            for word in (word for word in words if not word.head):
                word.deprel = deprel
        return words

    def _entry(self, what: str, item: GrammarItem, context: Features) -> Entry:
        if what == ",":
            return Entry(what, "PUNCT", what, {})
        if what[0] == "@":
            entries = self._vocabulary.by_lemma[what[1:]]
            upos = item.upos or min(entries, key=self._precedence).upos
            if entry := _agreeing(self._vocabulary.paradigm(what[1:], upos), context):
                return entry
            raise NoAgreementError
        if what in self._lists:
            return self._from_list(what, context)
        if what.isupper():
            raise ValueError(f"there is no rule or list {what}")
        is_verb = "VerbForm" in features(item.codes)
        upos = item.upos or ("VERB" if is_verb else self._vocabulary.class_for(what, item.deprel))
        if not (entries := self._vocabulary.readings(what, upos)):
            raise ValueError(f"there is no word {what} {upos}")
        upos = upos or self._usual_class(entries)
        named = features(item.codes)
        fitting = (entry for entry in entries if entry.upos == upos)
        return min(fitting, key=lambda entry: (entry.clashes(named), entry.clashes(context)))

    def _playful(self, cry: str) -> str:
        """Drawn out, repeated or run together, as transcribers spell noises: *aah*, *toctoc*."""
        at = self._random.randrange(len(cry))
        ways = (cry[:at] + cry[at] * self._random.randint(1, 3) + cry[at:], cry * 2, cry * 3)
        form = self._random.choice((*ways, cry + "h", cry.replace("_", "")))
        return cry if len(cry) > 8 or form in self._vocabulary.by_form else form

    def _precedence(self, entry: Entry) -> tuple[bool, bool]:
        return entry not in self._vocabulary.listed.get(entry.form, ()), entry.upos == "NOUN"

    def _usual_class(self, entries: list[Entry]) -> str:
        if listed := self._vocabulary.listed.get(entries[0].form):
            return listed[0].upos
        return min((entry.upos for entry in entries), key=_LITERAL_CLASSES.index)

    def _from_list(self, name: str, context: Features) -> Entry:
        upos, words = self._lists[name]
        for _ in range(20):
            word = self._random.choice(words)
            if upos == "PROPN":
                return Entry(word, upos, word, {})
            if name in _WIDE_LISTS and self._random.random() < self._widening:
                lemmas, weights = self._common[upos]
                [word] = self._random.choices(lemmas, cum_weights=weights)
            entries = self._vocabulary.readings(word, upos)
            if upos in self._common:
                entries = self._vocabulary.paradigm(word, upos)
            derived = self._vocabulary.derived.get((word, upos))
            if derived and self._random.random() < _DERIVED:
                entries = self._random.sample(derived, len(derived))
            if entry := _agreeing(entries, context):
                return entry
        raise NoAgreementError


def _agreeing(entries: list[Entry], context: Features) -> Entry | None:
    return next((entry for entry in entries if not entry.clashes(context)), None)


def _common_lemmas(
    vocabulary: Vocabulary, frequency: dict[str, float], everyday_verbs: set[str]
) -> dict[str, tuple[list[str], list[float]]]:
    """Lemmas by class, with cumulative weights.

    A form that may be two words counts for neither, since one of them may never be meant. But a
    noun that is spelled like some less common verb, as *el canto* is, counts in part.
    """
    use: dict[str, dict[str, float]] = {"NOUN": {}, "ADJ": {}, "VERB": {}}
    for form, entries in vocabulary.by_form.items():
        if form in vocabulary.listed or len(form) <= 3 or not form.isalpha():
            continue
        words, share = {(entry.upos, entry.lemma) for entry in entries}, 1.0
        verbs = [entry for entry in entries if entry.upos == "VERB"]
        is_present = all(verb.feats.get("Tense", "") == "Pres" for verb in verbs)
        if len(words) > 1 and is_present and not any(v.lemma in everyday_verbs for v in verbs):
            words, share = {word for word in words if word[0] != "VERB"}, _HOMOGRAPH_SHARE
        if len(words) == 1:
            [(upos, lemma)] = words
            if upos in use:
                use[upos][lemma] = use[upos].get(lemma, 0) + share * frequency.get(form, 0)
    # The root flattens the counts, so that rare words are met too.
    return {upos: ([*n], [*accumulate(x**0.6 for x in n.values())]) for upos, n in use.items()}


def _choices(symbols: Iterator[str]) -> tuple[list[RuleChoice], str]:
    """The choices up to the end of a group, and the bracket that ends it, with its marks."""
    choices = [RuleChoice(1, [])]
    for symbol in symbols:
        if symbol[0] == ")":
            return choices, symbol
        if symbol == "|":
            choices.append(RuleChoice(1, []))
        elif symbol.isdigit():
            choices[-1] = RuleChoice(int(symbol), [])
        else:
            group, symbol = _choices(symbols) if symbol == "(" else (None, symbol)
            what, upos, codes, deprel, head, optional = _ITEM.fullmatch(symbol).groups("")
            codes = codes.replace(".", " ")
            item = GrammarItem(group or what, upos, codes, deprel, bool(head), bool(optional))
            choices[-1].items.append(item)
    return choices, ""
