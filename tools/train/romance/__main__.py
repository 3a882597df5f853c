"""Write a language's training data and the table of its lexicon.

    python -m tools.train.romance LANGUAGE DATA SOURCES FOLDER

SOURCES is where the lexicons were unpacked. Portuguese, which only the teachers learn from, gets a
train.conllu alone.
"""

import gzip
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from pathlib import Path
from random import Random

from morpipe.ud.word import format_feats
from tools.train.romance import scheme
from tools.train.romance.grammar import TalkGrammar
from tools.train.romance.lexicons import frequencies, vocabulary_of
from tools.train.romance.spelling import host_spellings, spell
from tools.train.romance.words import Vocabulary
from tools.train.treebank import Tree, lines, parse, write

# The treebanks whose scheme is kept, and those that are brought into it.
_TREEBANKS = {
    "french": (("ud/fr_parisstories", "ud/fr_rhapsodie"), ("ud-extra/fr_gsd",)),
    "spanish": (("ud/es_gsd_resplit",), ("ud/es_coser_resplit", "ud-extra/es_pud")),
    "italian": (("ud/it_markit",), ("ud-extra/it_pud", "ud-extra/it_twittiro")),
}
_STORIES = {"french": "text/fr-storybooks.txt.gz"}
# The French treebanks are of speech, and have hesitations of their own.
_FILLERS = {
    "spanish": [("eh", "INTJ"), ("mm", "INTJ"), ("pues", "SCONJ"), ("bueno", "INTJ")],
    "italian": [
        *((form, "INTJ") for form in ("eh", "eh", "ehm", "mh")),
        *((form, "ADV") for form in ("cioè", "insomma", "tipo")),
    ],
}
_HESITANT_SHARE = 0.1
# Of the dev splits, one sentence in so many is kept out of training.
_DEV_EVERY = {"french": 6, "spanish": 1, "italian": 6}
_GENERATED_TREES, _GENERATED_LINES = 16_000, 90_000
_REWORDED_TREES, _REWORDED_LINES = 2500, 25_000
_REWORDED_SHARE = 0.6
_COMMON_VERB = 3e-4  # such verbs have constructions of their own


def main(language: str, data: Path, sources: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    if language == "portuguese":
        trees = scheme.read_treebank(data / "ud/pt_bosque/train.conllu.gz")
        spoken = filter(None, (scheme.as_spoken(tree, random) for tree in trees))
        _write_trees(folder / "train.conllu", list(spoken), language)
        return
    vocabulary = vocabulary_of(language, sources)
    treebanks, dev = _treebanks(language, data, vocabulary, random)
    grammar = TalkGrammar(language, vocabulary, random)

    def talk(count: int, widening: float) -> Iterator[Tree]:
        for _ in range(count):
            words, end = grammar.sentence(widening)
            yield scheme.as_spoken(Tree(spell(language, words, random)), random, end)

    reworded = _reworded(treebanks, vocabulary, frequencies(language), random)
    train = [*treebanks, *islice(reworded, _REWORDED_TREES), *talk(_GENERATED_TREES, widening=0.3)]
    if fillers := _FILLERS.get(language):
        for at in random.sample(range(len(train)), int(_HESITANT_SHARE * len(train))):
            train[at] = scheme.with_hesitation(train[at], fillers, random)
    for name, trees in (("dev", dev), ("treebanks", treebanks), ("train", train)):
        _write_trees(folder / f"{name}.conllu", trees, language)
    _write_lines(folder / "lexicon.tsv", _lexicon_rows(language, vocabulary))
    unlabelled = [
        *_stories(data / _STORIES[language] if language in _STORIES else None),
        *map(_text, talk(_GENERATED_LINES, widening=0.4)),
        *map(_text, islice(reworded, _REWORDED_LINES)),
    ]
    _write_lines(folder / "unlabelled.txt", dict.fromkeys(unlabelled))


def _write_trees(path: Path, trees: list[Tree], language: str) -> None:
    write(path, (scheme.with_shown_features(_copy(tree), language) for tree in trees))


def _copy(tree: Tree) -> Tree:
    return parse([line.split("\t") for line in lines(tree)])


def _treebanks(
    language: str, data: Path, vocabulary: Vocabulary, random: Random
) -> tuple[list[Tree], list[Tree]]:
    train: list[Tree] = []
    dev: list[Tree] = []
    models, others = _TREEBANKS[language]
    for name in (*models, *others):
        for path in (data / name / f"{split}.conllu.gz" for split in ("train", "dev")):
            trees = scheme.read_treebank(path) if path.exists() else ()
            for number, tree in enumerate(filter(scheme.without_markup, trees)):
                scheme.harmonize(tree, language, vocabulary, is_model=name in models)
                tree = scheme.with_elisions_whole(tree, language == "italian" and number % 4 == 1)
                if spoken := scheme.as_spoken(tree, random):
                    is_dev = path.name.startswith("dev") and number % _DEV_EVERY[language] == 0
                    (dev if is_dev else train).append(spoken)
    return train, dev


def _stories(path: Path | None) -> Iterator[str]:
    text = gzip.decompress(path.read_bytes()).decode().replace("’", "'") if path else ""
    common = set(re.findall(r"\b[a-zà-ÿ]+", text))
    for line in text.splitlines():
        if words := re.findall(r"\w[\w'-]*", line):
            if re.split("['-]", words[0].lower())[0] in common:
                words[0] = words[0].lower()
            yield " ".join([*words, next((mark for mark in "?!" if mark in line[-3:]), ".")])


def _reworded(
    trees: list[Tree], vocabulary: Vocabulary, frequency: dict[str, float], random: Random
) -> Iterator[Tree]:
    """No end of the trees, with other words of the lexicon that have the same features."""

    def slot(form: str, upos: str, feats: str) -> tuple[str, str, bool]:
        return upos, feats, form[0] in "aeiouhéèêàâîô"  # so that elisions stay right

    forms = defaultdict(list)
    for form, entries in vocabulary.by_form.items():
        if form in frequency and form not in vocabulary.listed and len(form) > 3:
            for entry in (entry for entry in entries if entry.upos != "ADV"):
                forms[slot(form, entry.upos, format_feats(entry.feats))].append(entry)
    weights = {k: [*accumulate(frequency[e.form] ** 0.5 for e in es)] for k, es in forms.items()}

    while True:
        tree = _copy(random.choice(trees))
        for token in tree.tokens:
            word = token.words[-1]
            key = slot(word.form, word.upos, word.feats)
            governs = any(child.deprel in ("xcomp", "ccomp", "fixed") for child in word.children)
            is_free = not governs and word.deprel != "fixed" and token.form.endswith(word.form)
            is_common = word.upos == "VERB" and frequency.get(word.lemma, 0) > _COMMON_VERB
            if is_free and not is_common and key in forms and random.random() < _REWORDED_SHARE:
                [entry] = random.choices(forms[key], cum_weights=weights[key])
                token.form = token.form.removesuffix(word.form) + entry.form
                word.form, word.lemma = entry.form, entry.lemma
        yield tree


def _lexicon_rows(language: str, vocabulary: Vocabulary) -> Iterator[str]:
    entries = [entry for entries in vocabulary.by_form.values() for entry in entries]
    hosts = (
        entry._replace(form=form)
        for entry in entries
        if entry.feats.get("Mood") == "Imp" or entry.feats.get("VerbForm") in ("Inf", "Ger")
        for form in sorted(host_spellings(language, entry.form))
    )
    for form, upos, lemma, feats, _ in (*entries, *hosts):
        yield f"{form}\t{upos}\t{lemma}\t{scheme.shown(language, upos, feats)}"


def _text(tree: Tree) -> str:
    return " ".join(token.form for token in tree.tokens)


def _write_lines(path: Path, rows: Iterable[str]) -> None:
    path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(sys.argv[1], *map(Path, sys.argv[2:]))
