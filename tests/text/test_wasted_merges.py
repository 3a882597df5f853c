import pytest

TEXT = "The Cat said, (the cat sat.) 12, 3.5 re-ran it's WiFi!\n" * 3


@pytest.mark.parametrize("command", ["tokenize", "learn-vocab --size 270"])
@pytest.mark.parametrize(
    ("learning", "using", "advice"),
    [
        ("", "", "--tok-mode conservative"),
        ("--tok-mode conservative", "--mode aggressive", "--tok-mode aggressive"),
        ("--tok-mode conservative", "--case-markup", "--tok-mode conservative --tok-case-markup"),
        ("--bpe-mode both", "", "--tok-mode conservative"),
    ],
)
def test_waste_is_noticed_and_the_advice_ends_it(run, tmp_path, command, learning, using, advice):
    def complaint(flags):
        run("learn-bpe", *flags.split(), "-o", tmp_path / "codes", stdin=TEXT)
        result = run(*command.split(), *using.split(), "-b", tmp_path / "codes", stdin=TEXT)
        assert result.status == 0
        return result.err

    assert complaint(learning).endswith(f"learn the codes with {advice}\n")
    assert complaint(advice) == ""
