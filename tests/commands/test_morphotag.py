import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import morpipe
from morpipe.chains import sharing, tier_maker
from morpipe.chat.corpus import find_sources

EXAMPLES = Path(__file__).parents[2] / "examples"
FARM = EXAMPLES / "farm.cha"


@pytest.mark.parametrize(
    ("options", "tagger"),
    [([], "fast-tag"), (["--tagger", "fast"], "fast-tag"), (["--tagger", "stanza"], "stanza-tag")],
)
def test_it_equals_the_pipeline(run, options, tagger):
    tiers = run("ud2mor", stdin=run(tagger, stdin=run("chat-extract", FARM)))
    result = run("morphotag", FARM, "--comment", *options)
    assert result.data == run("chat-inject", FARM, "--comment", stdin=tiers).data
    counts = "1 file done; utterances: 6 tagged, 1 wordless, 0 skipped, 0 failed"
    assert (result.status, result.err) == (0, f"morphotag: {counts}\n")


def test_fixes_are_applied_and_counted(run, tmp_path):
    (rules := tmp_path / "rules.csv").write_text("form,new_lemma\npond,pool\n")
    result = run("morphotag", FARM, "--fixes", rules)
    assert "noun|pool" in result.out
    assert "fired 1 time" in result.err


@pytest.mark.parametrize("tagger", ["fast", "stanza"])
def test_a_rule_that_changes_a_tag_changes_the_parse(run, tmp_path, tagger):
    (path := tmp_path / "f.cha").write_text(
        "@Begin\n@Languages:\teng\n*CHI:\tthe baby water bottle .\n@End\n"
    )
    (rules := tmp_path / "rules.csv").write_text("form,tag,new_tag\nwater,NOUN,VERB\n")
    assert "3|4|COMPOUND" in run("morphotag", path, "--tagger", tagger).out
    result = run("morphotag", path, "--tagger", tagger, "--fixes", rules)
    assert "verb|water" in result.out and "3|4|COMPOUND" not in result.out
    assert "fired 1 time\n" in result.err


@pytest.mark.parametrize("lang", ["eng", "spa", "deu"])
def test_a_language_with_a_bundled_model_does_without_stanza(run, monkeypatch, lang):
    monkeypatch.setitem(sys.modules, "stanza", None)
    result = run("morphotag", FARM, "--lang", lang, "--force-lang")
    assert (f"Stanza's model of {lang} needs stanza" in result.err) == (lang == "deu")


def test_a_second_run_succeeds_and_keeps_corrections_if_asked(run, tmp_path):
    again = partial(run, "morphotag", EXAMPLES / "corpus", "-o", tmp_path)
    assert again().status == again().status == 0
    copy = min(tmp_path.iterdir())
    copy.write_text(corrected := copy.read_text().replace("noun|", "propn|", 1))
    assert [again(*flags).status for flags in ([], ["--keep-existing"])] == [1, 0]
    assert copy.read_text() == corrected


@pytest.mark.parametrize("options", [["--before", FARM], ["--lang", "spa"]])
def test_skipping_costs_the_output_no_tiers(run, tmp_path, options):
    again = partial(run, "morphotag", FARM, "-o", copy := tmp_path / "f.cha", "--replace")
    again()
    copy.write_text(corrected := copy.read_text().replace("noun|", "propn|", 1))
    again(*options)
    assert copy.read_text() == corrected


@pytest.mark.parametrize("keyword", ["before", "fixes"])
def test_the_function_writes_over_no_other_input(tmp_path, keyword):
    (other := tmp_path / "other").write_text("form,new_lemma\npond,pool\n")
    with pytest.raises(morpipe.UsageError, match="other: is also an input"):
        morpipe.morphotag(FARM, output=other, replace=True, **{keyword: other})


def test_it_is_a_function(run, tmp_path):
    summary = morpipe.morphotag(FARM, output=tmp_path / "f.cha", lang="English")
    assert (summary.files, summary.utterances["tagged"]) == (1, 6)
    assert (tmp_path / "f.cha").read_bytes() == run("morphotag", FARM).data


def test_jobs_change_no_file_and_no_message(run, tmp_path):
    corpus = shutil.copytree(EXAMPLES / "corpus", tmp_path / "corpus")
    (corpus / "0.cha").write_text("no transcript")
    for name in "ab":
        lines = ["@Begin", "@Languages:\teng", "*CHI:\t[- tlh] qapla .", "*CHI:\t<pond .", "@End"]
        (corpus / f"{name}.cha").write_text("\n".join([*lines[:4], "*CHI:\tpond .", lines[4]]))
    (rules := tmp_path / "rules.csv").write_text("form,new_lemma\npond,pool\n")

    def outcome(jobs):
        output = tmp_path / str(jobs)
        result = run(
            "morphotag", corpus, "-o", output, "--tagger=fast", "--fixes", rules, f"--jobs={jobs}"
        )
        files = {path.name: path.read_bytes() for path in output.iterdir()}
        return result.status, sorted(result.err.splitlines()), files

    alone = outcome(1)
    assert (alone[0], len(alone[2])) == (1, 8)
    assert outcome(3) == alone


def test_an_error_in_a_worker_stops_the_run(run, tmp_path):
    options = ["--jobs=2", "--lang=tlh", "--force-lang", "--tagger=fast"]
    result = run("morphotag", EXAMPLES / "corpus", "-o", tmp_path, *options)
    assert (result.status, result.err.count("no model of tlh")) == (3, 1)


def test_english_needs_no_torch_and_reports_to_no_one(tmp_path):
    script = (
        "import morpipe, os, sys; before = {**os.environ};"
        "morpipe.morphotag(sys.argv[1], output=sys.argv[2]);"
        "assert 'torch' not in sys.modules and os.environ == before"
    )
    home = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    command = [sys.executable, "-c", script, FARM, tmp_path / "f.cha"]
    subprocess.run(command, env=os.environ | home, check=True)
    assert os.listdir(tmp_path) == ["f.cha"]  # the runtime's telemetry would keep an identifier


@pytest.mark.parametrize(
    "options", ["--resegment", "--tagger fast --package default", "--force-lang", "--replace"]
)
def test_options_that_would_do_nothing_are_refused(run, options):
    assert run("morphotag", FARM, *options.split())[:2] == (2, b"")


@pytest.fixture
def repetitive(tmp_path):
    """Repeats that differ only in a mark, the terminator or the language, and some that fail."""
    said = ["a fly .", "a fly ?", "a fly$v .", "a fly@o .", "[- tlh] a fly .", "<a fly .", "xxx ."]
    lines = [f"*CHI:\t{main}\n*MOT:\tthat is fly{'s' * n} .\n" for n in range(9) for main in said]
    (path := tmp_path / "f.cha").write_text(f"@Begin\n@Languages:\teng\n{''.join(lines)}@End\n")
    return path


@pytest.mark.parametrize("options", ["--jobs=1", "--jobs=2", "--no-cache"])
def test_repeats_batches_and_jobs_change_no_tier(run, repetitive, monkeypatch, options):
    tiers = run("ud2mor", stdin=run("fast-tag", stdin=run("chat-extract", repetitive)))
    for limit in "BATCH_WORDS", "LONE_BATCH_WORDS", "MAX_REMEMBERED":
        monkeypatch.setattr(tier_maker, limit, 20)
    result = run("morphotag", repetitive, "--tagger=fast", "--comment", options)
    assert result.data == run("chat-inject", repetitive, "--comment", stdin=tiers).data
    assert "9 utterances failed for want of a model" in result.err
    assert "99 tagged, 9 wordless, 0 skipped, 18 failed" in result.err


def test_rules_and_marks_give_the_tiers_of_the_pipeline(run, tmp_path):
    said = """she's got it .; what's he want ?; the kettle's boiling .; he want more .; Ann .; boo .
        ; gonna putted [: put] it +...; look , a moo@o !; the café’s shut .; I like ice_cream"""
    lines = "".join(f"*CHI:\t{main.strip()}\n" for main in said.split(";"))
    (path := tmp_path / "f.cha").write_text(f"@Begin\n@Languages:\teng\n{lines}@End\n", "utf-8")
    tiers = run("ud2mor", stdin=run("fast-tag", "--confidence", stdin=run("chat-extract", path)))
    assert run("morphotag", path).data == run("chat-inject", path, stdin=tiers).data


@pytest.mark.parametrize(
    ("sizes", "cores", "megabytes", "expected"),
    [
        ([300], 8, 9000, 1),
        ([900], 2, 9000, 2),
        ([9000, 10], 8, 9000, 4),
        ([500] * 3, 8, 9000, 3),
        ([500] * 9, 8, 9000, 8),
        ([500] * 9, 8, 700, 2),
        ([500] * 9, 8, 100, 1),
    ],
)
def test_processes_follow_the_work_the_cores_and_the_memory(
    monkeypatch, sizes, cores, megabytes, expected
):
    monkeypatch.setattr(sharing, "usable_cores", lambda: cores)
    monkeypatch.setattr(sharing, "free_memory", lambda: megabytes << 20)
    monkeypatch.setattr(sharing, "_opening", lambda _: b"\n*CHI:\thi .\n%com:\twaves to Ann")
    files = sharing.Sharing(list(range(len(sizes))), [1000 * size for size in sizes])
    assert sharing.affordable_processes(files.busy_processes(), 1, False) == expected
    assert [file for share in files.shares(expected) for file in share] == files.sources


def test_stanza_is_expected_where_a_transcript_declares_a_language_without_a_model(tmp_path):
    for languages, expected in ("eng, fra", False), ("eng, deu", True):
        (tmp_path / "f.cha").write_text(f"@Begin\n@Languages:\t{languages}\n")
        assert sharing.Sharing.of(find_sources([tmp_path])).declares_unbundled() == expected
