"""Which files chat-inject writes, and how."""

import gzip
import os
from pathlib import Path

import orjson
import pytest

HI, MOR, GRA = "*CHI:\thi .", "%mor:\tx|hi .", "%gra:\t1|0|ROOT 2|1|DEP"


def contents(folder):
    files = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes().decode("latin-1") for path in files}


@pytest.fixture
def corpus(save, chat):
    for name in ("a.cha", "sub/b.CHA"):
        save(chat(HI), f"in/{name}")
    return {"a.cha": chat(HI), "sub/b.CHA": chat(HI)}


def test_a_folder_is_mirrored_whole(run, corpus, save, chat, tagged):
    save(chat(), "in/silent.cha")
    save(b"\xff", "in/bad.cha")
    os.chmod("in/a.cha", 0o664)
    result = run("chat-inject", "in", "-o", "out", stdin=tagged("in"))
    done = chat(HI, MOR, GRA)
    assert contents("out") == {
        "a.cha": done,
        "bad.cha": "\xff",
        "silent.cha": chat(),
        "sub/b.CHA": done,
    }
    assert os.stat("out/a.cha").st_mode & 0o777 == 0o664
    assert (result.status, result.err.count("\n")) == (1, 1)
    assert "3 files done, 1 failed" in result.err


def test_a_bad_file_is_not_copied_over_a_good_one(run, corpus, save, tagged):
    save("", "in/a.cha")
    save("good", "out/a.cha")
    assert run("chat-inject", "in", "-o", "out", stdin=tagged("in")).status == 1
    assert contents("out")["a.cha"] == "good"


def test_one_file_goes_to_a_file_or_into_a_folder(run, corpus, chat, tagged):
    for output in ("out/x.cha", "out", "out/new/"):
        run("chat-inject", "in/a.cha", "-o", output, stdin=tagged("in/a.cha"))
    assert contents("out") == dict.fromkeys(["a.cha", "new/a.cha", "x.cha"], chat(HI, MOR, GRA))


def test_in_place_keeps_modes_and_links(run, save, chat, tagged):
    real = save(chat(HI), "store/a.cha")
    real.chmod(0o640)
    os.mkdir("in")
    os.symlink(real, "in/a.cha")
    assert run("chat-inject", "in", "--in-place", stdin=tagged("in")) == (0, b"", "")
    assert contents("store") == {"a.cha": chat(HI, MOR, GRA)}
    assert (os.path.islink("in/a.cha"), real.stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize("where", [["--in-place"], ["-o", "out"]])
def test_a_file_that_would_not_change_is_not_rewritten(run, corpus, tagged, where):
    def inodes():
        assert run("chat-inject", "in", *where, stdin=tagged("in")).status == 0
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path().rglob("a.*")}

    assert inodes() == inodes()


@pytest.mark.parametrize("main", [HI, "*CHI:\txxx ."])
def test_old_tiers_change_only_with_replace(run, corpus, save, chat, tagged, main):
    mine = chat(main, "%mor:\tby|hand .")
    save(mine, "in/a.cha")
    result = run("chat-inject", "in", "--in-place", stdin=tagged("in"))
    assert contents("in") == {"a.cha": mine, "sub/b.CHA": chat(HI, MOR, GRA)}
    assert result.status == 1
    assert "a.cha:8: left as it was" in result.err
    assert "--replace" in result.err
    assert run("chat-inject", "in", "--in-place", "--replace", stdin=tagged("in")).status == 0
    assert "by|hand" not in contents("in")["a.cha"]


def test_a_read_only_file_is_left(run, corpus, tagged, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    assert "read-only" in run("chat-inject", "in", "--in-place", stdin=tagged("in")).err
    assert contents("in") == corpus


def test_a_failed_write_leaves_the_old_file_and_no_other(run, corpus, tagged, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = run("chat-inject", "in", "--in-place", stdin=tagged("in"))
    assert (result.status, contents("in")) == (1, corpus)
    assert "a.cha: cannot be written: No space left" in result.err


@pytest.mark.parametrize("tail", [b"", b'{"file":"sub/b'])
def test_a_stream_cut_between_files_is_noticed(run, corpus, chat, tagged, tail):
    stream = orjson.dumps(tagged("in")[0]) + b"\n" + tail
    assert run("chat-inject", "in", "--in-place", "--keep-going", stdin=stream).status == 3
    assert contents("in") == corpus | {"a.cha": chat(HI, MOR, GRA)}


def test_a_record_cannot_choose_a_path(run, corpus, save, chat, tagged):
    outside = save(chat(HI), "outside.cha")
    records = tagged("in")
    strangers = [records[0] | {"file": name} for name in ("../outside.cha", str(outside), "a.cha")]
    result = run("chat-inject", "in", "--in-place", stdin=records + strangers)
    assert (result.status, outside.read_text()) == (1, chat(HI))
    assert result.err.count("records for no file here") == 2
    assert "a.cha: more records came" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in", "need -o FOLDER or --in-place"),
        ("in -o out --in-place", "exclude each other"),
        ("in/a.cha --replace", "goes with -o or --in-place"),
        ("in --in-place --keep-existing", "give it to chat-extract"),
        ("in/a.cha -o new.docx", "a transcript is not a .docx file"),
        ("in -o in", "use --in-place"),
        ("in/a.cha -o in/../in/a.cha", "use --in-place"),
        ("in -o in/tagged", "lies inside"),
        ("in -o a.cha", "must name a folder"),
        ("a.cha in/a.cha -o out", "both a.cha and in/a.cha"),
        ("-", "standard input"),
    ],
)
def test_unsafe_targets_are_refused(run, corpus, save, arguments, cause):
    save("@Begin\n", "a.cha")
    result = run("chat-inject", *arguments.split())
    assert (result.status, contents("in")) == (2, corpus)
    assert cause in result.err


def test_a_transcript_that_is_saved_meanwhile_is_left(run, corpus, save, chat, tagged, monkeypatch):
    edited = chat("*CHI:\tho .")  # of the same size
    monkeypatch.setattr(os, "fsync", lambda _: save(edited, "in/a.cha"))
    result = run("chat-inject", "in", "--in-place", stdin=tagged("in"))
    assert (result.status, contents("in")) == (
        1,
        {"a.cha": edited, "sub/b.CHA": chat(HI, MOR, GRA)},
    )
    assert "a.cha: left as it is, since it was saved" in result.err


@pytest.mark.parametrize("content", [None, b"\xff"])
def test_keep_going_does_not_forgive_lost_output(run, corpus, save, tagged, content):
    if content:
        save(content, "in/sub/b.CHA")
    save("a file where a folder is due", "out/sub")
    result = run("chat-inject", "in", "-o", "out", "--keep-going", stdin=tagged("in"))
    assert (result.status, "cannot be written" in result.err) == (1, True)


@pytest.mark.parametrize("given", ["in", "in/a.cha"])
def test_output_at_a_link_to_itself_is_named(run, corpus, tagged, given):
    os.symlink("loop", "loop")
    result = run("chat-inject", given, "-o", "loop", stdin=tagged(given))
    assert (bool(result.status), "cannot be written" in result.err) == (True, True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_and_an_unreadable_folder_cost_no_other_file(run, corpus, chat, tagged, monkeypatch):
    def scandir(path, real=os.scandir):  # root may read anything
        if Path(path) == Path("in/sub"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    os.mkfifo("in/p.cha")
    monkeypatch.setattr(os, "scandir", scandir)
    named = run("chat-extract", "in").err
    assert "p.cha: not an ordinary file" in named
    assert "sub: the folder cannot be read: Permission denied" in named
    result = run("chat-inject", "in", "-o", "out", stdin=tagged("in"))
    assert (result.status, contents("out")) == (1, {"a.cha": chat(HI, MOR, GRA)})
    assert "1 file done, 2 failed" in result.err


def test_a_gzipped_transcript_gives_a_plain_copy(run, save, chat, tagged):
    save(gzip.compress(chat(HI).encode()), "f.cha.gz")
    assert run("chat-inject", "f.cha.gz", "-o", "out/", stdin=tagged("f.cha.gz")).status == 0
    assert contents("out") == {"f.cha": chat(HI, MOR, GRA)}
    assert run("chat-inject", "f.cha.gz", "--in-place", stdin=tagged("f.cha.gz")).status == 2
