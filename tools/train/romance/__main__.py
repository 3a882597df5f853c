"""Write a language's training data and the table of its lexicon.

    python -m tools.train.romance LANGUAGE DATA SOURCES FOLDER

SOURCES is where the lexicons were unpacked.
"""

import gc
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice, repeat
from pathlib import Path
from random import Random

from morpipe.ud.word import format_feats
from tools.train.romance import scheme
from tools.train.romance.conventions import settle
from tools.train.romance.disfluency import as_really_said
from tools.train.romance.grammar import TalkGrammar
from tools.train.romance.lexicons import frequencies, vocabulary_of
from tools.train.romance.spelling import host_spellings, spell, unaccented
from tools.train.romance.words import Vocabulary
from tools.train.treebank import Tree, TreeWord, write

# The treebanks whose scheme is kept, and those that are brought into it.
_TREEBANKS = {
    "french": (("ud/fr_parisstories", "ud/fr_rhapsodie"), ("ud-extra/fr_gsd",)),
    "spanish": (("ud/es_gsd_resplit",), ("ud/es_coser_resplit", "ud-extra/es_pud")),
    "italian": (("ud/it_markit",), ("ud-extra/it_pud", "ud-extra/it_twittiro")),
}
# Of the dev splits, one sentence in so many is kept out of training.
_DEV_EVERY = {"french": 6, "spanish": 1, "italian": 6}
_TREEBANK_REPEATS, _REWORDED_TREES, _GENERATED_TREES = 2, 4000, 48_000
_GENERATED_FOR_TEACHER = 3500
_WIDENING = 0.25
_REWORDED_SHARE = 0.6
_TYPED_PLAINLY = 3e-7  # a Spanish word so common is listed without its accent too
_COMMON_VERB = 3e-4  # such verbs have constructions of their own


def main(language: str, data: Path, sources: Path, folder: Path) -> None:
    gc.disable()  # it would walk millions of words again and again, and free none
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    vocabulary = vocabulary_of(language, sources)
    treebanks, dev = _treebanks(language, data, vocabulary, random)
    grammar = TalkGrammar(language, vocabulary, random)

    def talk(count: int) -> Iterator[Tree]:
        sentences = (grammar.sentence(_WIDENING) for _ in repeat(None))
        if language == "spanish":  # Italian gained nothing by it, and French says its subjects
            sentences = (one for one in sentences if not _passes_for_a_command(*one, vocabulary))
        for words, end in islice(sentences, count):
            yield scheme.as_spoken(Tree(spell(language, words, random)), random, end)

    reworded = _reworded(treebanks, vocabulary, frequencies(language), random)
    train = [*_TREEBANK_REPEATS * treebanks, *islice(reworded, _REWORDED_TREES)]
    train = [*map(Tree.copy, train), *talk(_GENERATED_TREES)]
    for tree in (*train, *dev, *treebanks):
        settle(tree, language, vocabulary)
    train = as_really_said(train, language, vocabulary, random)
    for_teacher = train[: len(treebanks)] + train[-_GENERATED_FOR_TEACHER:]
    parts = {"dev": dev, "treebanks": treebanks, "train": train, "teacher": for_teacher}
    for name, trees in parts.items():
        write(folder / f"{name}.conllu", (scheme.with_shown_features(t, language) for t in trees))
    _write_lines(folder / "lexicon.tsv", _lexicon_rows(language, vocabulary))


def _passes_for_a_command(words: list[TreeWord], end: str, vocabulary: Vocabulary) -> bool:
    """*abre la caja* might be said of someone, but in talk it is nearly always said to someone."""
    verb = next(word for word in words if word.deprel == "root")
    before = words[: words.index(verb)]
    opens = all(word.deprel in ("discourse", "vocative", "cc", "punct") for word in before)
    is_third = "Mood=Ind" in verb.feats and "Number=Sing|Person=3" in verb.feats
    moods = {entry.feats.get("Mood") for entry in vocabulary.readings(verb.form, "VERB")}
    is_bare = verb.child("obj") and not verb.child("nsubj") and verb.lemma != "haber"
    return bool(end != "?" and opens and is_third and is_bare and "Imp" in moods)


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
        tree = random.choice(trees).copy()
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
    """A form that is a subjunctive or a polite order, as *coma* is, is likelier the first."""
    entries = [entry for entries in vocabulary.by_form.values() for entry in entries]
    entries.sort(key=lambda e: e.feats.get("Mood") == "Imp" and e.feats.get("Person") != "2")
    frequency = frequencies(language) if language == "spanish" else {}
    plain = (
        entry._replace(form=form)
        for entry in entries
        if frequency.get(entry.form, 0) > _TYPED_PLAINLY
        if (form := unaccented(entry.form, vocabulary))
    )
    hosts = (
        entry._replace(form=form)
        for entry in entries
        if entry.feats.get("Mood") == "Imp" or entry.feats.get("VerbForm") in ("Inf", "Ger")
        for form in sorted(host_spellings(language, entry.form))
    )
    for form, upos, lemma, feats, _ in (*entries, *plain, *hosts):
        yield f"{form}\t{upos}\t{lemma}\t{scheme.shown(language, upos, feats)}"


def _write_lines(path: Path, rows: Iterable[str]) -> None:
    path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(sys.argv[1], *map(Path, sys.argv[2:]))
