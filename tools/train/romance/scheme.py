"""Treebank sentences in one scheme for each language, and shaped as transcripts are."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from morpipe.ud.conllu import read_sentences
from morpipe.ud.word import format_feats, parse_feats, word_set
from tools.train.romance.spelling import joined
from tools.train.romance.words import Features, Vocabulary
from tools.train.treebank import Tree, TreeToken, TreeWord, tree_of

_VERBAL = word_set("VerbForm Mood Tense Number Person")
# What the tiers show of each word class.
_SHOWN = {
    "VERB": _VERBAL,
    "AUX": _VERBAL,
    "PRON": word_set("PronType Case Reflex Number Person"),
    "DET": word_set("Gender Definite PronType Number Number[psor] Person[psor]"),
    "ADJ": word_set("Degree Number"),
    "NOUN": word_set("Gender Number"),
}
# Other subtypes are not used alike by all of a language's treebanks.
_SUBTYPES = {
    "french": word_set(
        """acl:relcl advcl:cleft aux:caus aux:pass aux:tense expl:comp expl:pv expl:subj flat:name
        nsubj:pass obl:agent obl:arg obl:mod"""
    ),
    "spanish": word_set("acl:relcl aux:pass expl:pv nsubj:pass obl:agent obl:arg"),
    "italian": word_set(
        "acl:relcl aux:pass det:poss det:predet expl:impers flat:name nsubj:pass obl:agent"
    ),
}
_RENAMED = {
    "french": {"expl:pass": "expl:pv", "nmod:appos": "appos", "obl": "obl:mod", "aux": "aux:tense"},
    "spanish": dict.fromkeys(("compound:prt", "expl:pass", "expl:impers", "expl"), "expl:pv"),
    "italian": {},
}
# Two French treebanks keep the features that are not heard in MISC.
_UNHEARD = re.compile(r"(\w+)\[(?:lex|ctxt)\]=(\w+)")
_TWEET_DEBRIS = re.compile(r"@|https?:|RT$")
FUNCTION_CLASSES = word_set("DET PRON ADP SCONJ CCONJ")
_WITH_COMMAS = 0.25


def read_treebank(path: Path) -> Iterator[Tree]:
    for sentence in read_sentences(path):
        for word in sentence.ud:
            unheard = dict(_UNHEARD.findall(word.get("misc", "")))
            word["feats"] = format_feats(unheard | parse_feats(word.get("feats", "")))
            word["lemma"] = word.get("lemma", "_").replace("’", "'")
        for written in (*sentence.ud, *sentence.mwt):
            written["form"] = written["form"].replace("’", "'")
        yield tree_of(sentence)


def without_markup(tree: Tree) -> bool:
    """Take out a tweet's mentions, links and loose hashtags. False if the rest is no sentence."""
    for token in tree.tokens:
        word = token.words[0]
        is_loose = word.deprel in ("parataxis:hashtag", "vocative:mention", "discourse:emo")
        if is_loose or (_TWEET_DEBRIS.match(word.form) and word.deprel in ("dep", "parataxis")):
            word.upos = "PUNCT"
        elif word.form[0] in "#@" and len(word.form) > 1:
            name = word.form[1:].capitalize() if word.form[0] == "#" else "Rossi"
            token.form = word.form = word.lemma = name
            word.upos = "PROPN"
    return any(word.upos != "PUNCT" for word in tree.words)


def harmonize(tree: Tree, language: str, vocabulary: Vocabulary, is_model: bool) -> None:
    """Bring a tree into the scheme. The word classes of a model treebank are the scheme."""
    for word in tree.words:
        deprel = _RENAMED[language].get(word.deprel, word.deprel)
        word.deprel = deprel if deprel in _SUBTYPES[language] else deprel.partition(":")[0]
        if not is_model:
            _reclass(word, vocabulary)
            if convert := {"spanish": _as_spanish_gsd, "italian": _as_italian_markit}.get(language):
                convert(word)
    for word in tree.words:
        _reinflect(word, vocabulary)


def _reclass(word: TreeWord, vocabulary: Vocabulary) -> None:
    """Give a function word the class that the language's tables have for it."""
    form = word.form.lower()
    listed = {entry.upos for entry in vocabulary.listed.get(form, ())}
    fitting = vocabulary.class_for(form, word.deprel)
    is_other_word = word.upos in ("VERB", "AUX", "PROPN") or (
        word.upos == "NOUN" and "PRON" not in listed
    )
    is_misfiled = word.upos not in listed or {word.upos, fitting} == {"DET", "PRON"}
    if fitting and listed & FUNCTION_CLASSES and is_misfiled and not is_other_word:
        word.upos = fitting


def _as_spanish_gsd(word: TreeWord) -> None:
    form, head, relation = word.form.lower(), word.head, word.deprel.partition(":")[0]
    marks = {child.lemma for child in word.children if child.deprel in ("case", "mark", "cc")}
    fixed = [child for child in word.children if child.deprel == "fixed"]
    if form == "que" and relation in ("nsubj", "obj", "mark", "cc") and not word.children:
        word.upos, word.deprel = "SCONJ", "mark"
    elif form in ("dónde", "cómo", "cuándo", "donde"):
        word.upos = "ADV"
    elif form == "cuando" and relation == "advmod":
        word.upos, word.deprel = "SCONJ", "mark"
    elif word.deprel == "aux:pass" and word.lemma == "haber":
        word.deprel = "aux"
    elif word.upos == "ADP" and fixed and fixed[0].upos == "NOUN":
        _unfix(word, *fixed)
    elif head and relation == "case" and head.upos == "VERB":
        word.deprel = "mark"
    elif head and relation == "obl" and head.upos in ("NOUN", "ADJ") and not _is_predicate(head):
        word.deprel = "nmod"
    elif head and relation == "conj" and head.lemma in ("tener", "haber") and "que" in marks:
        word.deprel = "xcomp"
    elif head and relation == "xcomp" and head.upos == "NOUN":
        word.deprel = "acl"
    elif relation == "xcomp" and marks & {"para", "sin", "tras", "por"}:
        word.deprel = "advcl"


def _is_predicate(word: TreeWord) -> bool:
    return any(child.deprel == "cop" for child in word.children)


def _unfix(preposition: TreeWord, noun: TreeWord, *rest: TreeWord) -> None:
    """GSD parses *sin embargo* and *a través de* as any other phrase."""
    head = preposition.head
    if not head or (preposition.deprel in ("case", "mark")) != bool(rest):
        return
    if not rest:
        noun.deprel = "obl"
        noun.attach(head)
    elif len(rest) == 1 and preposition.deprel == "case" and head.head:
        noun.deprel, head.deprel, rest[0].deprel = head.deprel, "nmod", "case"
        noun.attach(head.head)
        head.attach(noun)
        rest[0].attach(head)
    else:
        return
    preposition.deprel = "case"
    preposition.attach(noun)


def _as_italian_markit(word: TreeWord) -> None:
    if word.form.lower() in ("sì", "no", "ecco"):
        word.upos = "ADV"
    elif word.lemma == "altro" and word.upos == "DET":
        word.upos, word.deprel = "ADJ", "amod"


def _reinflect(word: TreeWord, vocabulary: Vocabulary) -> None:
    """Take the lemma and the features from the reading that is nearest to the treebank's."""
    if word.upos in ("PROPN", "PUNCT"):
        word.lemma = word.form
        return
    given = {**_implied(word), **parse_feats(word.feats)}
    if readings := vocabulary.readings(word.form.lower(), word.upos):
        best = min(readings, key=lambda e: e.clashes(given) + 2 * (e.lemma != word.lemma.lower()))
        unsettled = ("Gender", "Number") if word.upos in ("NOUN", "ADJ") else ()
        feats = {name: given[name] for name in unsettled if name in given}
        word.lemma, word.feats = best.lemma, format_feats({**feats, **best.feats})
    else:
        word.lemma = word.form.lower() if word.lemma == "_" else word.lemma.lower()


def _implied(word: TreeWord) -> Features:
    """What is likeliest where a treebank does not say."""
    if word.upos == "PRON":
        return {"PronType": "Rel" if word.head and word.head.deprel == "acl:relcl" else "Int"}
    return {"Mood": "Ind", "Person": "3"} if word.upos in ("VERB", "AUX") else {}


def shown(language: str, upos: str, feats: Features) -> str:
    if language == "spanish" and feats.get("Mood") == "Imp":  # its treebanks give it no tense
        feats = {name: feats[name] for name in feats if name != "Tense"}
    return format_feats({name: feats[name] for name in feats if name in _SHOWN.get(upos, ())})


def with_shown_features(tree: Tree, language: str) -> Tree:
    for word in tree.words:
        word.xpos, word.feats = "_", shown(language, word.upos, parse_feats(word.feats)) or "_"
    return tree


def as_spoken(tree: Tree, random: Random, end: str = "") -> Tree | None:
    """The tree with no marks but a terminator and perhaps commas; None if it cannot be so."""
    marks = "".join(token.form for token in tree.tokens[-2:] if token.words[0].upos == "PUNCT")
    end = end or next((mark for mark in "?!" if mark in marks), ".")
    has_commas = random.random() < _WITH_COMMAS
    tokens: list[TreeToken] = []
    for token in tree.tokens:
        if token.words[0].upos != "PUNCT" or (
            has_commas and token.form == "," and tokens and tokens[-1].form != ","
        ):
            tokens.append(token)
    if tokens and tokens[-1].form == ",":
        tokens.pop()
    kept = [word for token in tokens for word in token.words]
    for word in kept:
        while word.head and word.head.head and word.head not in kept:
            word.attach(word.head.head)
    roots = [word for word in kept if not word.head]
    if len(roots) != 1 or any(" " in token.form for token in tokens):
        return None
    _lower_first(tokens[0])
    stop = TreeWord(end, end, "PUNCT", "_", "_", "punct")
    stop.attach(roots[0])
    return Tree([*tokens, TreeToken(end, [stop])]).copy()  # without the marks that were left out


def with_elisions_whole(tree: Tree, apart: bool) -> Tree:
    """`l'eau` and `est-ce` as one token each, unless the elisions are to stay `apart`."""

    def belong(left: TreeToken, right: TreeToken) -> bool:
        is_elided = left.glued and not apart and re.search(r"\w'$", left.form)
        return bool((is_elided and right.form[0].isalnum()) or re.match(r"-[^\W\d]", right.form))

    return Tree(joined(tree.tokens, belong))


def _lower_first(token: TreeToken) -> None:
    word = token.words[0]
    if word.upos != "PROPN":
        token.form, word.form = token.form.lower(), word.form.lower()
