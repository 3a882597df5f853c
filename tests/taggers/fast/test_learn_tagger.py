import re
from itertools import count

import pytest
import safetensors.torch
import torch

from morpipe.taggers.fast.training import fitting, trainer
from morpipe.taggers.fast.training.course import TrainingCourse
from morpipe.taggers.fast.training.model_file import load_model
from morpipe.taggers.fast.training.scoring import score
from morpipe.taggers.fast.training.treebank import example_of
from morpipe.ud.conllu import parse_sentences, read_sentences


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("il parle au chien", "il parle à le chien"),
        ("il cherche des chiens", "il cherche des chiens"),
        ("il parle des chiens", "il parle de les chiens"),
        ("il dessine l'escargot", "il dessine l' escargot"),
    ],
)
def test_tokens_are_split_by_their_context(analyse, french, text, words):
    ud = analyse(text, "--lang=fr", "--model", french)
    assert [word["form"] for word in ud] == words.split()


def test_a_new_word_is_analysed_like_those_that_were_learnt(analyse, french):
    word = analyse("il cherche des moutons .", "--lang=fr", "--model", french)[3]
    assert [word[key] for key in ("lemma", "feats", "head", "deprel")] == [
        "mouton",
        "Number=Plur",
        2,
        "obj",
    ]


def test_scores_count_each_kind_of_mistake(french, treebank, write_sentence):
    predictor = load_model(french).predictor()
    assert {*score(predictor, list(map(example_of, read_sentences([treebank])))).values()} == {100}
    contrary = write_sentence(
        "il lui NOUN _ 2 obj",
        "cherche chercher VERB _ 4 acl",
        "le le DET Gender=Masc 4 det:other",
        "chat chat NOUN _ 0 root",
        ". . PUNCT _ 4 punct",
    )
    examples = list(map(example_of, parse_sentences(contrary.split("\n"), "")))
    expected = {"splits": 100, "UPOS": 80, "UFeats": 40, "lemma": 80, "UAS": 40, "LAS": 20}
    assert score(predictor, examples) == expected


def test_each_epoch_is_scored_and_the_best_is_kept(learn, treebank, tmp_path, monkeypatch):
    merits = iter([50, 70, 60])
    names = ("UPOS", "UFeats", "lemma", "LAS")
    monkeypatch.setattr(trainer, "score", lambda *_: dict.fromkeys(names, next(merits)))
    result = learn(treebank, tmp_path / "model", "--dev", treebank, "--epochs=3")
    lines = result.err.splitlines()
    assert lines[0] == "learn-tagger: 72 sentences to learn from, 72 to score on"
    assert [line.partition("LAS ")[2] for line in lines[1:]] == [
        "50.00 (kept)",
        "70.00 (kept)",
        "60.00",
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_without_dev_some_sentences_are_held_out(learn, treebank, tmp_path):
    (tmp_path / "more").write_bytes(treebank.read_bytes() * 3)
    result = learn(tmp_path / "more", tmp_path / "model", "--epochs=1")
    assert "206 sentences to learn from, 10 to score on" in result.err
    assert re.search(r"epoch 1 of 1: splits \S+ UPOS \S+ UFeats \S+ lemma \S+ UAS", result.err)


@pytest.fixture
def interrupted(learn, treebank, tmp_path, monkeypatch):
    """The model of a training that was stopped in its third epoch."""
    calls, loss = count(1), TrainingCourse.loss

    def stopping(*arguments):
        if next(calls) == 6:
            raise KeyboardInterrupt
        return loss(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
        patch.setattr(TrainingCourse, "loss", stopping)
        learn(treebank, tmp_path / "model", "--epochs=4")
    return tmp_path / "model"


def test_a_resumed_training_ends_in_the_same_bytes(learn, treebank, interrupted, tmp_path):
    assert "resuming in epoch 3" in learn(treebank, interrupted, "--epochs=4", "--resume").err
    assert "resuming" not in learn(treebank, tmp_path / "straight", "--epochs=4", "--resume").err
    assert interrupted.read_bytes() == (tmp_path / "straight").read_bytes()


def test_a_checkpoint_is_neither_lost_nor_misused(learn, treebank, interrupted):
    checkpoint = interrupted.with_name("model.checkpoint")
    before = checkpoint.read_bytes()
    assert "give --resume, or delete it" in learn(treebank, interrupted).err
    assert "other sentences or options" in learn(treebank, interrupted, "--resume", "--seed=1").err
    assert "past epoch 1" in learn(treebank, interrupted, "--resume", "--epochs=1").err
    assert checkpoint.read_bytes() == before
    checkpoint.write_bytes(before[:1000])
    assert "this checkpoint is damaged" in learn(treebank, interrupted, "--resume").err


def test_adapting_learns_what_is_new_and_keeps_the_rest(
    run, analyse, french, write_sentence, tmp_path
):
    corrected = write_sentence("zut zutter X Foreign=Yes 2 vocative", "oh oh INTJ _ 0 root")
    adapted = tmp_path / "adapted"
    result = run(
        "learn-tagger", "--init", french, "-o", adapted, "--epochs=60", stdin=corrected * 190
    )
    assert result.status == 0
    word = analyse("zut oh", "--lang=fr", "--model", adapted)[0]
    assert (word["lemma"], word["upos"], word["deprel"]) == ("zutter", "X", "vocative")
    old = "il parle au chien ."
    assert analyse(old, "--lang=fr", "--model", adapted) == analyse(
        old, "--lang=fr", "--model", french
    )


def write_encoder(folder, pieces, name="bert.embeddings.word_embeddings.weight"):
    (folder / "vocab.txt").write_text("\n".join(pieces) + "\n", encoding="utf-8")
    table = torch.randn(len(pieces), 8, generator=torch.Generator().manual_seed(0))
    safetensors.torch.save_file({name: table}, folder / "model.safetensors")


def test_pretrained_pieces_in_the_treebanks_letters_are_kept(learn, analyse, treebank, tmp_path):
    write_encoder(tmp_path, ["[PAD]", "chat", "кот", "##s", "mouton"])
    assert learn(treebank, tmp_path / "out", "--vectors", tmp_path, "--epochs=1").status == 0
    inventory, network = load_model(tmp_path / "out")
    assert (inventory.pieces, network.vectors.shape) == (["chat", "##s", "mouton"], (3, 8))
    assert len(analyse("moutons кот", "--lang=fr", "--model", tmp_path / "out")) == 2


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda folder: (folder / "vocab.txt").unlink(), "no vocab.txt here"),
        (lambda folder: (folder / "model.safetensors").write_text("?"), "cannot be read"),
        (lambda folder: write_encoder(folder, ["a", "b"], "other"), "no word embeddings"),
        (lambda folder: write_encoder(folder, ["кот", "пёс"]), "for another script"),
    ],
)
def test_vectors_that_cannot_be_used(learn, treebank, tmp_path, spoil, problem):
    write_encoder(tmp_path, ["a", "b"])
    spoil(tmp_path)
    result = learn(treebank, tmp_path / "out", "--vectors", tmp_path)
    assert result.status == 3
    assert problem in result.err


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (["oh oh _ _ 0 root"], "stdin:1: word 1 has no UPOS"),
        (["oh oh INTJ _ _ root"], "stdin:1: word 1 has no HEAD"),
        (["oh oh INTJ _ 2 root"], "stdin:1: word 1 cannot have the head 2"),
        (["oh oh INTJ _ 1 root"], "stdin:1: word 1 cannot have the head 1"),
        (["oh oh INTJ _ 0 root"] * 1001, "1,001 words; the limit is 1,000"),
        ([], "no sentences to learn from"),
    ],
)
def test_sentences_that_cannot_be_learnt(run, write_sentence, tmp_path, rows, problem):
    result = run("learn-tagger", "--lang=fr", "-o", tmp_path / "out", stdin=write_sentence(*rows))
    assert result.status == 3
    assert problem in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("", "give --lang"),
        ("--lang=zzzz", "not a language code"),
        ("--init=en --width=64", "--init brings its own"),
        ("--lang=fr --width=100", "a multiple of 32"),
        ("--lang=fr --layers=9", "8 at most"),
        ("--lang=fr --seed=-1", "0 or more"),
        ("--lang=fr --related=x", "are for a teacher"),
    ],
)
def test_bad_usage(run, options, problem):
    result = run("learn-tagger", "-o", "out", *options.split())
    assert result.status == 2
    assert problem in result.err
