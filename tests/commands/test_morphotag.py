from pathlib import Path

import pytest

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


def test_a_language_that_fast_tag_lacks_goes_to_stanza(run, monkeypatch):
    from morpipe.commands import stanza_tag
    from morpipe.taggers.model import NoModel

    def refuse(lang):
        raise NoModel(f"Stanza was asked for {lang}")

    monkeypatch.setattr(stanza_tag, "loader", lambda args: refuse)
    assert "Stanza was asked for spa" in run("morphotag", FARM, "--lang=es", "--force-lang").err


@pytest.mark.parametrize(
    "options", ["--resegment", "--tagger fast --package default", "--force-lang", "--replace"]
)
def test_options_that_would_do_nothing_are_refused(run, options):
    assert run("morphotag", FARM, *options.split())[:2] == (2, b"")
