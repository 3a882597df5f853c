"""What the learners and export-vocab may write over."""

import pytest

TEXT = "walks walked talks talked\n" * 3


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text").write_text(TEXT)
    return tmp_path


@pytest.mark.parametrize(
    "command",
    [
        "learn-bpe text",
        "learn-bpe text --bpe-mode both",
        "learn-sutra text",
        "learn-morphs text",
        "learn-vocab text",
        "export-vocab TOK --to opennmt",
        "export-vocab TOK --to fairseq",
    ],
)
@pytest.mark.parametrize("other", ["Dear Jo,\n", "cat\t3\ndog\t1\n", "@UTF8\n@Begin\n", '{"a": 1}'])
def test_only_a_file_of_the_same_kind_is_replaced(run, folder, tokenizer_file, command, other):
    argv = [tokenizer_file if part == "TOK" else part for part in command.split()]
    assert [run(*argv, "-o", "out").status for _ in range(2)] == [0, 0]
    (folder / "out").write_text(other)
    assert "out: exists, and is not" in run(*argv, "-o", "out").err
    assert (folder / "out").read_text() == other


def test_the_folder_of_another_tokenizer_is_left_whole(run, folder, tokenizer_file):
    export = "export-vocab", tokenizer_file, "--to", "huggingface", "-o", "hf"
    assert [run(*export).status for _ in range(2)] == [0, 0]
    (folder / "hf/tokenizer.json").unlink()
    (folder / "hf/tokenizer_config.json").write_text('{\n  "add_prefix_space": false\n}')
    assert "tokenizer_config.json: exists, and is not" in run(*export).err
    assert not (folder / "hf/tokenizer.json").exists()
