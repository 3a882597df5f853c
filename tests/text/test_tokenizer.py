"""Tokenizer files: learning one, ids from Python, and ids from the commands."""

import json
import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morpipe
from morpipe import MorpipeError, Tokenizer, UsageError

RELEASED = Path(__file__).parents[1] / "released"
LINE = "The lowest rate, किताबें!"


@pytest.fixture(scope="module")
def tokenizer(tokenizer_file):
    return Tokenizer.load(tokenizer_file)


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("bpe", {}),
        ("bpe", {"mode": "aggressive", "case_markup": True, "joiner": "@@"}),
        ("bpe", {"mode": "space", "joiner_new": True}),
        ("bpe", {"mode": "none"}),
        ("v3", {"spacer_annotate": True, "case_markup": True, "soft_case_regions": True}),
        ("sutra", {"mode": "none", "spacer_annotate": True, "spacer_new": True}),
        ("block", {"case_markup": True, "preserve_placeholders": True}),
        ("", {"mode": "char"}),
        ("", {"mode": "space", "spacer_annotate": True}),
    ],
)
@pytest.mark.parametrize("size", [265, 340])
def test_lossless_ids_give_back_any_text(corpus, learned, awkward_text, kind, options, size):
    tokenizer = morpipe.learn_vocab(
        corpus, size=size, lossless=True, bpe_model=learned.get(kind, ""), **options
    )
    assert len(tokenizer) == size

    @settings(max_examples=30)
    @given(st.lists(awkward_text, min_size=5, max_size=5), st.sampled_from([0, 0.3 * bool(kind)]))
    def check(texts, dropout):
        batch = tokenizer.encode_batch(texts, dropout=dropout, seed=1)
        assert tokenizer.decode_batch(batch) == texts
        assert all(tokenizer.unk_id < number < size for ids in batch for number in ids)

    check()


def test_what_is_rare_falls_to_pieces_then_characters_then_bytes():
    text = [{"text": "विद्या विद्या क्षमा मन"}]
    tokenizer = morpipe.learn_vocab(text, size=400)
    assert tokenizer.pieces("विद्या") == ["विद्या"]
    assert tokenizer.pieces("क्षविन") == ["क्ष￭", "वि￭", "न"]
    assert tokenizer.pieces("द्विक") == ["द्￭", "वि￭", "क￭", "<0x20>"]
    assert tokenizer.pieces("न é") == ["न", "<0xC3>", "<0xA9>", "<0x20>"]


def test_frequent_merges_come_before_rare_aksharas(learned):
    text = [{"text": "lower " * 9 + "क्षि त्री ज्ञा"}]
    tokenizer = morpipe.learn_vocab(text, size=272, bpe_model=learned["bpe"])
    assert tokenizer.pieces("lower") == ["lower"]


def test_one_id_of_a_morph_serves_at_any_place_in_a_word():
    tokenizer = Tokenizer.load(RELEASED / "tokenizer-1.json")
    assert tokenizer.pieces("घरा मध्येला") == ["घरा￭", "<0x20>", "मध्ये", "￭", "ला"]


def test_a_lone_joiner_does_not_cut_an_escape(corpus, learned):
    tokenizer = morpipe.learn_vocab(corpus, size=400, bpe_model=learned["block"], lossless=True)
    assert tokenizer.pieces("▁")[:4] == ["％￭", "2￭", "5", "￭"]
    assert tokenizer.decode(tokenizer.encode("▁")) == "▁"


@pytest.mark.parametrize("sample", sorted(RELEASED.glob("tokenizer-*.json")), ids=lambda p: p.stem)
def test_a_released_tokenizer_gives_the_ids_that_it_did(sample, tmp_path):
    Tokenizer.load(sample).save(tmp_path / "again")
    tokenizer = Tokenizer.load(tmp_path / "again")
    line, ids = sample.with_suffix(".ids").read_text(encoding="utf-8").splitlines()
    assert tokenizer.encode(line) == list(map(int, ids.split()))
    composed = unicodedata.normalize("NFC", line) if tokenizer.file.version > 1 else line
    assert tokenizer.decode(map(int, ids.split())) == composed


@pytest.mark.parametrize("learner", ["learn-bpe", "learn-sutra", "learn-sutra --block"])
@pytest.mark.parametrize("text", ["{0} {0}", "{1} {1}", "{0} {1} {0} {1}"])
def test_two_spellings_have_the_same_ids(run, tmp_path, learner, text):
    spellings = "ब\u095cा", "बड\u093cा"
    (tmp_path / "codes").write_text(run(*learner.split(), stdin=text.format(*spellings)).out)
    source = [{"text": text.format(*spellings)}]
    tokenizer = morpipe.learn_vocab(source, bpe_model=tmp_path / "codes", size=300)
    assert list(map(tokenizer.pieces, spellings)) == [[spellings[1]]] * 2
    exact = morpipe.learn_vocab(source, bpe_model=tmp_path / "codes", size=300, lossless=True)
    assert exact.decode_batch(exact.encode_batch(spellings)) == list(spellings)


def test_a_piece_that_two_spellings_reached_in_two_ways_stays(tmp_path):
    one, other = "\u095c", "ड\u093c"
    merges = [f"{one} का</w>", f"ल {other}", f"ल{other} का</w>", f"ल {one}का</w>"]
    (tmp_path / "codes").write_text("\n".join(["#version: 0.2", *merges]), encoding="utf-8")
    text = [{"text": f"ल{one}का"}]
    tokenizer = morpipe.learn_vocab(text, bpe_model=tmp_path / "codes", size=300)
    assert tokenizer.pieces(f"ल{one}का") == [f"ल{other}का"]


def test_lossless_ids_have_room_for_line_breaks():
    tokenizer = morpipe.learn_vocab([{"text": "a " * 10_000 + "a"}], size=300, lossless=True)
    assert len(tokenizer.encode(" a\na ")) == 5


@pytest.mark.parametrize(
    "options",
    [
        {"lossless": True, "case_markup": True},
        {"mode": "aggressive", "case_markup": True, "joiner_new": True},
        {"mode": "space", "spacer_annotate": True, "no_substitution": True},
        {"mode": "none", "lossless": True},
        {"support_prior_joiners": True},
    ],
)
def test_placed_ids_are_the_ids_in_the_order_of_the_text(corpus, learned, awkward_text, options):
    tokenizer = morpipe.learn_vocab(corpus, size=340, bpe_model=learned["block"], **options)

    @settings(max_examples=60)
    @given(awkward_text.map(lambda text: unicodedata.normalize("NFC", f"{text} low")))
    def check(text):
        placed = [it for word in tokenizer.placed_ids(text) for it in word]
        assert [it.id for it in placed] == tokenizer.encode(text)
        assert [it.start for it in placed] == sorted(it.start for it in placed)
        assert placed[-1].end == len(text)

    check()


def test_ids_that_the_text_cannot_fill_are_unused(run):
    result = run("learn-vocab", "--size", 300, stdin="a")
    assert json.loads(result.out)["unused"] == 37
    assert "37 ids of 300 stay unused" in result.err


def test_a_placeholder_has_the_id_of_its_key_wherever_it_stands(tokenizer, corpus):
    [key] = tokenizer.ids_of("｟URL｠")
    assert tokenizer.encode("｟URL：other.org｠") == [key]
    assert key in tokenizer.encode("a｟URL：x｠b")
    assert tokenizer.decode(tokenizer.encode("(｟URL：x｠b")) == "(｟URL｠b"
    translated = {"text": "｟URL：x.org｠", "tokens": tokenizer.pieces("see (｟URL｠)")}
    [record] = morpipe.detok([translated], tokenizer=tokenizer, restore_placeholders=True)
    assert record["text"] == "see (x.org)"


def test_text_that_spells_a_special_token_stays_text():
    text = "<s> <mask> <0x41> <unused0> </s>"
    tokenizer = morpipe.learn_vocab([{"text": text}], size=400, mode="space", special="<mask>")
    ids = tokenizer.encode(text, bos=True, eos=True)
    assert (ids[0], ids[-1], min(ids[1:-1]) > 4) == (tokenizer.bos_id, tokenizer.eos_id, True)
    assert tokenizer.decode([*ids, tokenizer.pad_id, *tokenizer.ids_of("<mask>")]) == text


def test_dropout_differs_from_call_to_call_unless_seeded(tokenizer):
    def draws(**seed):
        return {tuple(tokenizer.encode(LINE * 3, dropout=0.3, **seed)) for _ in range(10)}

    assert (len(draws()) > 5, len(draws(seed=4))) == (True, 1)
    assert {tokenizer.decode(ids) for ids in draws()} == {LINE * 3}
    with pytest.raises(UsageError, match="between 0 and 1"):
        tokenizer.encode(LINE, dropout=2)


def test_a_batch_may_be_an_array_and_one_text_may_not_be_a_batch(tokenizer):
    texts = [LINE, "", "low"]
    assert tokenizer.encode_batch(np.array(texts)) == list(map(tokenizer.encode, texts))
    assert tokenizer.ids_of(np.array(["<s>", "</s>"])) == [tokenizer.bos_id, tokenizer.eos_id]
    with pytest.raises(TypeError, match="encode_batch takes several"):
        tokenizer.encode(texts)


def test_it_decodes_whatever_a_model_writes(tokenizer):
    assert tokenizer.decode(np.array(tokenizer.encode(LINE))) == LINE
    assert tokenizer.decode(tokenizer.ids_of(["<0xE0>", "<0xFF>"])) == "\ufffd\ufffd"
    assert tokenizer.decode(range(len(tokenizer)))
    for wrong in -100, len(tokenizer):
        with pytest.raises(MorpipeError, match=f"{wrong} is no id"):
            tokenizer.decode([7, wrong])


def test_a_spawned_process_encodes_without_the_file(tokenizer):
    assert len(pickle.dumps(tokenizer)) < 10_000
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(tokenizer.encode, LINE).result() == tokenizer.encode(LINE)


def test_no_torch_is_imported(tokenizer_file):
    script = (
        "import sys, morpipe; morpipe.Tokenizer.load(sys.argv[1]).encode('a'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script, tokenizer_file], text=True)
    assert "torch" not in modules.split()


@pytest.mark.parametrize("flags", ["", "--nparallel 2", "--bpe-dropout 0.5 --seed 3"])
def test_the_commands_give_the_same_ids_and_take_them_back(run, tokenizer, tokenizer_file, flags):
    text = f"{LINE}\n\n{LINE} 12\n"
    dropout = {"dropout": 0.5, "seed": 3} if "seed" in flags else {}
    expected = tokenizer.encode_batch(text.splitlines(), **dropout)
    ids = run("tokenize", "--tokenizer", tokenizer_file, "--to", "ids", *flags.split(), stdin=text)
    assert [list(map(int, line.split())) for line in ids.out.splitlines()] == expected
    assert run("detok", "--tokenizer", tokenizer_file, "--from", "ids", stdin=ids).out == text


def test_pieces_and_records(run, tokenizer, tokenizer_file):
    pieces = run("tokenize", "--tokenizer", tokenizer_file, stdin=f"{LINE} é")
    assert pieces.out.split() == tokenizer.pieces(f"{LINE} é")
    assert run("detok", "--tokenizer", tokenizer_file, stdin=pieces).out == f"{LINE} é\n"
    records = [{"text": "12", "skip": "no"}, {"words": ["lower"]}]
    ids = run("tokenize", "--tokenizer", tokenizer_file, "--to", "ids", stdin=records)
    assert ids.out.splitlines() == ["", " ".join(map(str, tokenizer.encode("lower")))]


@pytest.mark.parametrize(
    ("command", "text", "status", "message"),
    [
        ("tokenize --to ids", "a", 2, "ids need --tokenizer"),
        ("tokenize --tokenizer TOK --mode char", "a", 2, "--mode contradicts --tokenizer"),
        ("tokenize --tokenizer CODES", "a", 3, "not a tokenizer file"),
        ("detok --tokenizer TOK --from ids", "7\n7 x8", 3, "stdin:2: 'x8' is no id"),
        ("detok --tokenizer TOK --from ids", "380", 3, "stdin:1: 380 is no id"),
        ("detok --tokenizer TOK", "301 302", 3, "give --from ids"),
        ("learn-vocab --bpe-model -", "a b", 2, "cannot both come from standard input"),
        ("learn-vocab --size 100", "a", 2, "--size must be from 261"),
        ("learn-vocab --special <0x41>", "a", 2, "cannot be a special token"),
        ("learn-vocab --bpe-model CODES -o CODES", "a", 2, "is also an input"),
    ],
)
def test_refusals(run, codes, tokenizer_file, command, text, status, message):
    argv = [{"TOK": tokenizer_file, "CODES": codes}.get(part, part) for part in command.split()]
    result = run(*argv, stdin=text)
    assert (result.status, message in result.err) == (status, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "version 3 is unknown"),
        ({"options": {"normalize_cmd": "true"}}, "`normalize_cmd` cannot be"),
        ({"options": {"mode": True}}, "`mode` cannot be"),
        ({"options": {"mode": "gentle"}}, "damaged: 'gentle' is no mode"),
        ({"pieces": [["￭", 1], ["￭", 1]]}, "listed twice"),
        ({"pieces": []}, "it lacks ￭"),
        ({"pieces": 3}, "damaged: Expected `array`"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, tokenizer_file, change, message):
    (tmp_path / "tok").write_text(json.dumps(json.loads(tokenizer_file.read_bytes()) | change))
    with pytest.raises(MorpipeError, match=message):
        Tokenizer.load(tmp_path / "tok")
