"""A second run to the same -o loses nothing that somebody did to the first run's output."""

import os
from pathlib import Path

import pytest

NOTE, HI, BYE = "@Comment:\tat home", "*CHI:\thi .", "*MOT:\tbye ."
GRA = "%gra:\t1|0|ROOT 2|1|DEP"


@pytest.fixture
def inject(run, save, chat, tagged):
    def inject(*options, change=lambda record: record):
        return run("chat-inject", "raw", "-o", "out", *options, stdin=[*map(change, tagged("raw"))])

    save(chat(NOTE, HI, BYE), "raw/f.cha")
    os.utime("raw/f.cha", (1, 1))
    assert inject().status == 0
    return inject


def edit(old, new, name="out/f.cha"):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new, 1))
    return Path(name).read_text()


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("x|hi", "intj|hi", 9),
        (HI, "*CHI:\thi [!] .", 8),
        ("at home", "at school", 7),
        (BYE, f"%com:\twaves\n{BYE}", 11),
        (f"{NOTE}\n", "", 7),
        ("@End\n", "", 13),
    ],
)
@pytest.mark.parametrize("options", [[], ["--keep-going"]])
def test_a_corrected_file_is_refused_without_replace(inject, old, new, line, options):
    first, corrected = Path("out/f.cha").read_text(), edit(old, new)
    result = inject(*options)
    assert (result.status, Path("out/f.cha").read_text()) == (1, corrected)
    assert f"out/f.cha:{line}: left as it was" in result.err
    assert (inject("--replace").status, Path("out/f.cha").read_text()) == (0, first)


def test_a_rerun_may_add_tiers_and_what_the_source_has_gained(inject):
    edit(f"%mor:\tx|hi .\n{GRA}\n", "")
    assert inject().status == inject("--comment").status == 0
    edit(BYE, f"*CHI:\tup .\n{BYE}", "raw/f.cha")
    assert inject("--comment").status == 0
    assert all(item in Path("out/f.cha").read_text() for item in ("x|hi", "x|up", "x|bye"))


def test_our_comment_stays_until_a_rerun_has_a_new_one(inject):
    inject("--comment")
    first, older = Path("out/f.cha").read_text(), edit("with toy", "with another")
    for options in [], ["--keep-existing", "--comment"]:
        assert (inject(*options).status, Path("out/f.cha").read_text()) == (0, older)
    assert (inject("--comment").status, Path("out/f.cha").read_text()) == (0, first)


def test_keep_existing_keeps_tiers_wherever_the_words_are_the_same(inject):
    corrected = edit("x|hi .", "intj|hello\n\t.")
    assert (inject("--keep-existing").status, Path("out/f.cha").read_text()) == (0, corrected)
    edit("bye", "night", "raw/f.cha")
    assert (inject("--keep-existing").status, Path("out/f.cha").read_text()) == (1, corrected)
    assert inject("--keep-existing", "--replace").status == 0
    assert Path("out/f.cha").read_text() == corrected.replace("bye", "night")


@pytest.mark.parametrize("key", ["skip", "error"])
@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_an_utterance_that_gets_no_tiers_keeps_those_of_the_output(inject, key, options):
    corrected = edit("x|hi", "intj|hi")
    result = inject(*options, change=lambda record: record | {key: "another language"})
    assert (result.status, Path("out/f.cha").read_text()) == (key == "error", corrected)


def test_another_transcript_of_the_same_name_is_refused(inject, save, chat):
    other = save(chat("*CHI:\tball ."), "out/f.cha").read_text()
    assert (inject().status, Path("out/f.cha").read_text()) == (1, other)


def test_what_is_no_transcript_is_never_replaced(inject, save):
    save("Chapter 1\n*CHI:\thi .\n", "out/f.cha")
    result = inject("--replace", "--keep-going")
    assert (result.status, Path("out/f.cha").read_text()[:7]) == (1, "Chapter")
    assert "exists, and is not a transcript" in result.err


def test_an_output_that_is_saved_meanwhile_is_left(inject, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: edit("at home", "at school"))
    assert "since it was saved" in inject("--comment").err
    assert "at school" in Path("out/f.cha").read_text()


def test_a_copy_becomes_private_when_its_source_does(inject):
    os.chmod("raw/f.cha", 0o600)
    assert (inject().status, os.stat("out/f.cha").st_mode & 0o777) == (0, 0o600)
