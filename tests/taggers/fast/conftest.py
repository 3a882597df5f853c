"""A small French treebank, written for these tests, and a model that has learnt it."""

from itertools import product

import pytest

NOUNS = ["chat", "chien", "lapin", "camion", "bateau", "jardin"]
VOWEL_NOUNS = ["ours", "avion", "arbre", "oiseau", "enfant", "escalier"]
VERBS = {"regarde": "regarder", "cherche": "chercher", "dessine": "dessiner"}
SING, PLUR = "Number=Sing", "Number=Plur"


def conllu(*rows):
    """A sentence from rows of `form lemma upos feats head deprel`; `au=2` opens a token of two."""
    lines, number = [], 1
    for row in rows:
        if " " not in row:
            form, size = row.split("=")
            lines.append(f"{number}-{number + int(size) - 1}\t{form}" + "\t_" * 8)
            continue
        form, lemma, upos, feats, head, deprel = row.split()
        misc = "SpaceAfter=No" if form.endswith("'") else "_"
        lines.append(
            "\t".join([str(number), form, lemma, upos, "_", feats, head, deprel, "_", misc])
        )
        number += 1
    return "\n".join(lines) + "\n\n"


def sentences():
    for (noun, other), (verb, lemma) in product(zip(NOUNS, VOWEL_NOUNS), VERBS.items()):  # noqa: B905
        he = ["il il PRON _ 2 nsubj", f"{verb} {lemma} VERB Mood=Ind 0 root"]
        yield conllu(
            *he, "le le DET _ 4 det", f"{noun} {noun} NOUN {SING} 2 obj", ". . PUNCT _ 2 punct"
        )
        yield conllu(
            *he, "l' le DET _ 4 det", f"{other} {other} NOUN {SING} 2 obj", "? ? PUNCT _ 2 punct"
        )
        yield conllu(*he, "des un DET _ 4 det", f"{noun}s {noun} NOUN {PLUR} 2 obj")
    for noun in NOUNS:
        he = ["il il PRON _ 2 nsubj", "parle parler VERB Mood=Ind 0 root"]
        to = ["au=2", "à à ADP _ 5 case", "le le DET _ 5 det"]
        of = ["des=2", "de de ADP _ 5 case", "les le DET _ 5 det"]
        yield conllu(*he, *to, f"{noun} {noun} NOUN {SING} 2 obl:arg", ". . PUNCT _ 2 punct")
        yield conllu(*he, *of, f"{noun}s {noun} NOUN {PLUR} 2 obl:arg", ". . PUNCT _ 2 punct")
        yield conllu("oh oh INTJ _ 0 root", "! ! PUNCT _ 1 punct")


@pytest.fixture(scope="session")
def write_sentence():
    return conllu


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("treebank") / "train.conllu"
    path.write_text("".join(sentences()), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def learn(run):
    """Run learn-tagger with the smallest network."""

    def learn(treebank, output, *options):
        return run(
            "learn-tagger",
            treebank,
            "-o",
            output,
            "--lang=fr",
            "--width=32",
            "--layers=1",
            *options,
        )

    return learn


@pytest.fixture(scope="session")
def french(learn, treebank):
    path = treebank.with_name("french.safetensors")
    assert learn(treebank, path, "--epochs=80").status == 0
    return path


@pytest.fixture(scope="session")
def analyse(run):
    """The UD words that fast-tag gives a line of text, or a record."""

    def analyse(source, *options):
        source = source if isinstance(source, str) else [source]
        result = run("fast-tag", *options, stdin=source)
        assert (result.status, result.err) == (0, "")
        return result.records[0]["ud"]

    return analyse
