import pytest

from morpipe import Tokenizer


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


def test_opennmt_is_told_to_keep_every_piece(run, tokenizer_file):
    result = run("export-vocab", "--to", "opennmt", stdin=tokenizer_file.read_text("utf-8"))
    assert "src_vocab_size: 380, tgt_vocab_size: 380" in result.err


def test_refusals(run, tokenizer_file, tmp_path):
    assert "name one with -o" in run("export-vocab", tokenizer_file, "--to", "huggingface").err
    assert (
        "also an input"
        in run("export-vocab", tokenizer_file, "--to=opennmt", "-o", tokenizer_file).err
    )
    run("learn-vocab", "-o", tmp_path / "tokenizer.json", stdin="a")
    result = run("export-vocab", tmp_path / "tokenizer.json", "--to=huggingface", "-o", tmp_path)
    assert "needs an adapter; remove it, or choose another folder" in result.err
