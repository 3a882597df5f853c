"""`stanza-tag` with the bundled English models."""

import random
import shutil
import sys
import unicodedata

import pytest
import torch

from morpipe.mor.ud2mor import ud2mor
from morpipe.taggers.stanza.model_files import BUNDLED, bundled_files, in_folder
from morpipe.taggers.stanza.pipeline import StanzaModel
from morpipe.taggers.stanza.stanza_tag import stanza_tag
from morpipe.taggers.tagging import TaggingSettings, TaggingStage

TALK = [
    "she didn't feed Ann's ducks",
    "more juice",
    "I wanna see the one that you made yesterday",
    "no",
    "look , it's Zorblat's",
    "where did the children put their little red boots when they came in",
]


@pytest.fixture(scope="module")
def model():
    return StanzaModel(bundled_files("eng"))


def tiers(model, *texts, batch_words=8000, **keys):
    records = [{"words": text.split(), "end": ".", "lang": "eng", **keys} for text in texts]
    tagged = TaggingStage(lambda _: model, TaggingSettings(cache=False)).stream(
        records, batch_words
    )
    return list(ud2mor(tagged))


def test_a_sentence_gets_talkbanks_tiers(model):
    (record,) = tiers(model, "she didn't feed Ann's ducks")
    assert record["mor"] == (
        "pron|she-Prs-Nom-S3 aux|do-Fin-Ind-Past-S3-irr~part|not verb|feed-Inf-S "
        "propn|Ann~part|s noun|duck-Plur-Acc ."
    )
    assert record["gra"] == (
        "1|4|NSUBJ 2|4|AUX 3|4|ADVMOD 4|0|ROOT 5|7|NMOD-POSS 6|5|CASE 7|4|OBJ 8|4|PUNCT"
    )


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        ("don't", ["do", "n't"]),
        ("gonna", ["gon", "na"]),
        ("Zorblat's", ["Zorblat", "'s"]),
        ("ice-cream", ["ice-cream"]),
        ("o'clock", ["o'clock"]),
        ("café", ["café"]),
        (unicodedata.normalize("NFD", "café"), [unicodedata.normalize("NFD", "café")]),
        ("Mr._Brown", ["Mr._Brown"]),
    ],
)
def test_only_contractions_are_split(model, word, pieces):
    (record,) = tiers(model, f"they {word} go")
    assert [piece["form"] for piece in record["ud"] if piece.get("word") == 1] == pieces
    assert record["mor"].split()[1].count("~") == len(pieces) - 1


def test_odd_words_are_one_item_each_and_have_a_lemma(model):
    words = [
        "Claus'",
        "'",
        "'s",
        "_",
        "<PAD>",
        "a b",
        "a\n\nb",
        "\x85x",
        "好",
        "😀",
        "...",
        "a" * 1000,
    ]
    (record,) = tiers(model, "", words=words)
    assert len(record["mor"].split()) == len(words) + 1
    assert all(word["lemma"] for word in record["ud"])
    assert record["ud"][-2]["lemma"] == words[-1]
    assert {"a b", "a\n\nb"} < {word["form"] for word in record["ud"]}


def test_possessives_keep_their_own_lemma(model):
    (record,) = tiers(model, "I saw her with her dog")
    assert [word["lemma"] for word in record["ud"] if word["form"] == "her"] == ["she", "her"]


def test_a_special_form_is_not_split(model):
    (record,) = tiers(model, "say don't", marks=[{"word": 1, "form": "q"}])
    assert [word["form"] for word in record["ud"]] == ["say", "don't", "."]


def test_a_hint_decides_the_tag_and_the_parse_follows(model):
    hint = [{"word": 1, "hint": "v"}]
    short, long = tiers(model, "the flies", "the building's very tall indeed", marks=hint)
    assert [short["ud"][1][key] for key in ("upos", "lemma")] == ["VERB", "fly"]
    assert "Plur" not in short["mor"]
    assert [word["upos"] for word in long["ud"][:3]] == ["DET", "VERB", "AUX"]


def test_the_hosts_threads_are_put_back():
    before = torch.get_num_threads()
    assert "ud" in next(stanza_tag([{"text": "hi"}], lang="en", threads=before + 1))
    assert torch.get_num_threads() == before


def test_without_torch_it_says_what_it_lacks(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = run("stanza-tag", "--lang=en", stdin="hi\n")
    assert (result.status, result.out, result.err.count("\n")) == (3, "", 1)
    assert "needs torch" in result.err


def test_every_processor_of_a_folder_gets_the_character_models(tmp_path):
    for name in ("tokenize", "pos", "lemma", "depparse", "forward_charlm", "backward_charlm"):
        (tmp_path / f"{name}.pt").touch()
    paths = in_folder(tmp_path, "nld").paths
    assert paths["tokenize_forward_charlm_path"] == tmp_path / "forward_charlm.pt"
    assert {"lemma_forward_charlm_path", "lemma_backward_charlm_path"} < paths.keys()


def test_a_wordless_utterance_shifts_no_other(model):
    hi, nothing, bye = tiers(model, "hi", "", "bye")
    assert hi["mor"].endswith("|hi .") and bye["mor"].endswith("|bye .")
    assert "mor" not in nothing


def test_pieces_that_do_not_spell_the_word_are_aligned_by_position(model, monkeypatch):
    expander = model._pipeline.processors["mwt"].trainer
    monkeypatch.setattr(expander, "dict_expansion", lambda _: "ball is ball")
    (record,) = tiers(model, "Zorblat's ball")
    assert [word.get("word") for word in record["ud"]] == [0, 0, 0, 1, None]
    assert record["mwt"] == [{"first": 1, "last": 3, "form": "Zorblat's"}]


def test_an_utterance_does_not_depend_on_its_batch(model):
    together = tiers(model, *TALK)
    assert tiers(model, *TALK, batch_words=1) == together
    order = random.Random(0).sample(range(len(TALK)), len(TALK))
    assert tiers(model, *(TALK[at] for at in order)) == [together[at] for at in order]


def test_the_shortcuts_change_nothing(model, monkeypatch):
    monkeypatch.setattr("morpipe.taggers.stanza.pipeline.tune", lambda _: None)
    assert tiers(StanzaModel(bundled_files("eng")), *TALK) == tiers(model, *TALK)


def test_the_command_takes_plain_text_and_english_needs_no_network(run, site):
    result = run("stanza-tag", "--lang", "en", stdin="\ufeffThe children ran.\r\n\r\n")
    first, blank = result.records
    assert [word["lemma"] for word in first["ud"]] == ["the", "child", "run", "."]
    assert (first["model"], blank["words"]) == ("stanza-tag en morpipe-1", [])
    assert (result.status, result.err, site.asked) == (0, "", [])


def test_empty_input(run):
    assert run("stanza-tag") == (0, b"", "")


def test_a_folder_of_ones_own_needs_only_a_tagger_and_a_parser(tmp_path):
    for name in ("pos", "depparse", "pretrain"):
        (tmp_path / f"{name}.pt").symlink_to(BUNDLED / f"{name}.pt")
    (record,) = stanza_tag([{"text": "it's ducks"}], lang="nl", model=tmp_path)
    assert [word["lemma"] for word in record["ud"]] == ["it's", "ducks"]
    assert record["model"] == f"stanza-tag nl {tmp_path.name}"


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--model {}", 2, "--model needs --lang"),
        ("--lang en --model {} --model {}", 2, "takes one --model"),
        ("--lang en --model {} --package gum", 2, "give one of them"),
        ("--lang en --device abacus", 2, "torch has no device 'abacus' here"),
        ("--lang en --model {}/none", 3, "it has no pos.pt or depparse.pt"),
        ("--lang en --model {}", 3, "Stanza cannot load these models"),
        ("--lang ja --model {} --resegment", 3, "--resegment needs a tokenizer"),
    ],
)
def test_bad_options_get_one_line(run, tmp_path, options, status, message):
    for name in ("pos", "depparse"):
        shutil.copy(__file__, tmp_path / f"{name}.pt")
    result = run("stanza-tag", *options.replace("{}", str(tmp_path)).split(), stdin="hi\n")
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert message in result.err
