import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import morpipe
from morpipe import Tokenizer


@pytest.fixture
def exported(tmp_path, monkeypatch):
    """What `transformers` makes of a tokenizer, and whether that is a tokenizer.json."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    transformers = pytest.importorskip("transformers")
    modules = str(tmp_path / "modules")
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", modules)

    def load(tokenizer):
        morpipe.export_vocab(tokenizer, to="huggingface", output=tmp_path / "hf")
        native = (tmp_path / "hf/tokenizer.json").exists()
        auto = transformers.AutoTokenizer
        auto.from_pretrained(tmp_path / "hf", trust_remote_code=not native).save_pretrained(
            tmp_path / "again"
        )
        return auto.from_pretrained(tmp_path / "again", trust_remote_code=not native), native

    return load


@pytest.mark.parametrize(
    ("kind", "options", "is_native"),
    [
        ("bpe", {"size": 300}, True),
        ("bpe", {"size": 500}, True),
        ("bpe", {"size": 330, "lossless": True}, True),
        ("bpe", {"size": 500, "lossless": True}, True),
        ("bpe", {"size": 400, "lossless": True, "case_markup": True}, False),
        ("block", {"size": 400, "lossless": True}, False),
    ],
)
def test_transformers_gives_our_ids(
    exported, corpus, learned, awkward_text, kind, options, is_native
):
    ours = morpipe.learn_vocab(corpus, bpe_model=learned[kind], special="<mask>", **options)
    theirs, native = exported(ours)
    assert (native, len(theirs), theirs.pad_token_id) == (is_native, len(ours), ours.pad_id)
    assert "<mask>" in theirs.all_special_tokens

    @settings(max_examples=80 if native else 10)
    @given(st.lists(awkward_text, min_size=5, max_size=5))
    def check(texts):
        texts = [*texts, *(record["text"] for record in corpus[:3])]
        assert theirs(texts)["input_ids"] == ours.encode_batch(texts)
        if ours.settings.lossless:
            padded = theirs(texts, padding=True)["input_ids"]
            assert theirs.batch_decode(padded, skip_special_tokens=True) == texts

    check()
    assert pickle.loads(pickle.dumps(theirs))("<s> a")["input_ids"] == ours.encode("<s> a")


@pytest.mark.parametrize(("toolkit", "separator"), [("opennmt", "\t"), ("fairseq", " ")])
def test_a_list_holds_the_pieces_in_the_order_of_their_ids(run, tokenizer_file, toolkit, separator):
    rows = run("export-vocab", tokenizer_file, "--to", toolkit).out.splitlines()
    pieces, counts = zip(*(row.split(separator) for row in rows), strict=True)
    assert Tokenizer.load(tokenizer_file).ids_of(pieces) == list(range(4, 380))
    assert min(map(int, counts)) == 1 < max(map(int, counts))


def test_a_list_goes_into_a_file_or_a_folder(run, tokenizer_file, tmp_path):
    for output in tmp_path / "a", f"{tmp_path}/b/":
        assert run("export-vocab", tokenizer_file, "--to", "fairseq", "-o", output) == (0, b"", "")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b/dict.txt").read_bytes()


def test_refusals(run, tokenizer_file, tmp_path):
    assert "name one with -o" in run("export-vocab", tokenizer_file, "--to", "huggingface").err
    assert (
        "also an input"
        in run("export-vocab", tokenizer_file, "--to=opennmt", "-o", tokenizer_file).err
    )
    run("learn-vocab", "-o", tmp_path / "tokenizer.json", stdin="a")
    result = run("export-vocab", tmp_path / "tokenizer.json", "--to=huggingface", "-o", tmp_path)
    assert "needs an adapter; remove it, or choose another folder" in result.err
