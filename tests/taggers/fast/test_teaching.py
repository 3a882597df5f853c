"""Teaching, with an encoder too small to know anything beforehand."""

import json
import re
import string
from itertools import count
from pathlib import Path
from random import Random

import pytest
import torch
import transformers

from morpipe.taggers.fast.model_format import read_inventory
from morpipe.taggers.fast.training import fitting
from morpipe.taggers.fast.training.course import TrainingCourse
from morpipe.taggers.fast.training.teaching.teacher import TeacherModel
from morpipe.taggers.fast.training.teaching.teacher_file import load_teacher
from morpipe.taggers.fast.training.teaching.tutoring import TeacherCourse
from morpipe.taggers.fast.training.teaching.unlabelled import SentenceVariations, read_unlabelled
from morpipe.taggers.fast.training.treebank import read_examples

RELEASED = Path(__file__).parents[2] / "released" / "teacher-1.safetensors"
TEXT = "il parle des chats .\nil cherche des jardins .\nil dessine l'ours ?\n"


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, treebank):
    folder = tmp_path_factory.mktemp("encoder")
    forms = {word["form"] for example in read_examples(treebank) for word in example.words}
    letters = [lead + letter for letter in string.ascii_lowercase for lead in ("", "##")]
    marks = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *".?!'"]
    pieces = list(dict.fromkeys([*marks, *letters, *sorted(forms), "au"]))
    tokenizer = transformers.BertTokenizer({p: n for n, p in enumerate(pieces)})
    tokenizer.backend_tokenizer.enable_padding()  # as some published ones have it
    tokenizer.save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 40}
    config = transformers.BertConfig(
        vocab_size=len(pieces), num_hidden_layers=1, num_attention_heads=2, **sizes
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.fixture
def teach(learn, treebank, encoder, tmp_path):
    (tmp_path / "text").write_text(TEXT, "utf-8")

    def teach(name, *options):
        taught = ["--teacher", encoder, "--unlabelled", tmp_path / "text", *options]
        return learn(treebank, tmp_path / name, *taught)

    return teach


@pytest.fixture(scope="module")
def teacher(run, treebank, encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "teacher.safetensors"
    run("learn-teacher", treebank, "-o", path, "--encoder", encoder, "--epochs=150")
    assert list(path.parent.iterdir()) == [path]
    return path


def test_a_teacher_labels_text_as_the_treebank_would(run, teacher):
    result = run("teacher-tag", "--teacher", teacher, stdin="il dessine l'ours ?\n" * 2)
    assert [line.split("\t")[:8] for line in result.out.splitlines()] == [
        ["# text = il dessine l'ours ?"],
        ["1", "il", "il", "PRON", "_", "_", "2", "nsubj"],
        ["2", "dessine", "dessiner", "VERB", "_", "Mood=Ind", "0", "root"],
        ["3-4", "l'ours", *"______"],
        ["3", "l'", "le", "DET", "_", "_", "4", "det"],
        ["4", "ours", "ours", "NOUN", "_", "Number=Sing", "2", "obj"],
        ["5", "?", "?", "PUNCT", "_", "_", "2", "punct"],
        [""],
    ]


def test_a_word_has_only_its_own_pieces(teacher):
    network = load_teacher(teacher, "cpu").network
    network.learn_words(["chat", "xyz"])
    assert network.length(["chat"]) == network.length([]) + 1


def test_a_released_teacher_still_labels(run):
    result = run("teacher-tag", "--teacher", RELEASED, stdin="il parle au chien .\n")
    relations = [row[7] for row in map(str.split, result.out.splitlines()[1:-1])]
    assert relations == ["nsubj", "root", "_", "case", "det", "obl:arg", "punct"]


def test_the_small_model_learns_what_only_the_labels_have(
    learn, analyse, treebank, write_sentence, tmp_path
):
    labels = write_sentence("zut zut X _ 2 vocative", "oh _ INTJ _ 0 root") * 20
    (tmp_path / "labels").write_text(labels)
    learn(treebank, tmp_path / "model", "--labelled", tmp_path / "labels", "--epochs=40")
    word, _ = analyse("zut oh", "--lang=fr", "--model", tmp_path / "model")
    assert (word["upos"], word["deprel"]) == ("X", "vocative")
    assert "zut" not in read_inventory(tmp_path / "model").lemmas.values()


def test_variations_are_labelled_without_any_text(run, teacher, treebank):
    result = run("teacher-tag", "--teacher", teacher, "--vary", treebank, "--variations=3")
    assert 72 < result.out.count("# text") <= 3 * 72


def test_a_model_is_no_teacher(run, french):
    result = run("teacher-tag", "--teacher", french, stdin="oh\n")
    assert result.status == 3
    assert "not a teacher" in result.err


def test_all_three_steps_at_once_leave_only_the_model(teach, treebank, tmp_path):
    result = teach("model", "--teacher-epochs=1", "--epochs=1", "--variations=0", "--dev", treebank)
    assert re.search(r"teacher's epoch 1 of 1: UPOS \d+\.\d\d LAS \d", result.err)
    assert "the teacher labelled 3 sentences" in result.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "text"]


def test_the_tags_of_related_languages_stay_with_the_teacher(teach, write_sentence, tmp_path):
    (tmp_path / "other").write_text(
        write_sentence("il il SYM Odd=Yes 2 orphan", "y y X _ 0 root") * 50
    )
    result = teach("model", "--related", tmp_path / "other", "--teacher-epochs=2", "--epochs=1")
    inventory = read_inventory(tmp_path / "model")
    assert result.status == 0
    assert "SYM" not in {upos for upos, _, _ in inventory.tags}
    assert "orphan" not in inventory.relations


def test_a_sentence_too_long_for_the_encoder_is_left_out_and_counted(teach, tmp_path):
    (tmp_path / "text").write_text("il parle " * 40 + ".\n" + TEXT, "utf-8")
    result = teach("model", "--teacher-epochs=1", "--epochs=1", "--variations=0")
    assert "labelled 3 sentences" in result.err
    assert "left out as too long for its encoder: 1 sentence" in result.err


@pytest.mark.parametrize(
    "stage", [(TeacherCourse, "loss"), (TeacherModel, "label"), (TrainingCourse, "loss")]
)
def test_killed_at_any_stage_it_resumes_to_the_same_bytes(teach, tmp_path, monkeypatch, stage):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    options = ["--teacher-epochs=3", "--epochs=2"]
    calls, step = count(1), getattr(*stage)

    def stopping(*arguments):
        if next(calls) == (1 if stage[0] is TeacherModel else 3):
            raise KeyboardInterrupt
        return step(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*stage, stopping)
        teach("model", *options)
    assert "give --resume" in teach("model", *options).err
    assert "teacher's epoch 1 " not in teach("model", *options, "--resume").err
    teach("straight", *options)
    assert (tmp_path / "model").read_bytes() == (tmp_path / "straight").read_bytes()


def test_an_encoder_that_cannot_be_loaded_leaves_nothing_behind(learn, treebank, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    result = learn(treebank, tmp_path / "model", "--teacher", empty)
    assert result.status == 3
    assert "the encoder cannot be loaded" in result.err
    assert list(tmp_path.iterdir()) == [empty]


def test_text_is_prose_or_set_apart_or_records(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffWell, don't!\r\n\r\nget 'em , pa' ?\r\n".encode())
    (tmp_path / "b").write_text(json.dumps({"words": ["and", "then"], "end": "+..?"}) + "\n")
    assert list(read_unlabelled([tmp_path / "a", tmp_path / "b"])) == [
        (("Well", ",", "don't"), 2),
        (("get", "'em", ",", "pa'"), 1),
        (("and", "then"), 1),
    ]


def test_variations_are_new_sentences_of_whole_tokens(treebank):
    examples = read_examples(treebank)
    old = {tuple(token.form for token in example.tokens) for example in examples}
    new = [tokens for tokens, _ in SentenceVariations(examples).draw(5, Random(0))]
    assert len(new) == 5 * len(examples)
    assert len({*new} - old) > 10
    assert {token for tokens in new for token in tokens} <= {t for tokens in old for t in tokens}
    assert all(tokens[0] in ("il", "oh") for tokens in new if len(tokens) != 2)
