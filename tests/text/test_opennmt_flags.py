import pytest

from morpipe.commands.tokenize import prepare


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-joiner_annotate f", "--joiner-annotate f"),
        ("--joiner_annotate=true -case_feature 1", "--joiner-annotate --case-feature"),
        ("-joiner_annotate -joiner_new 0 -joiner_annotate False", ""),
        ("-mode char --bpe_BOT_marker=^", "--mode=char --bpe-bot-marker=^"),
        ("-m space -jc -b x", "--mode=space --joiner-annotate --case-feature --bpe-model=x"),
        ("--bpe_model_path x --num_threads 2", "--bpe-model=x --nparallel=2"),
        ("-segment_number", "--segment-numbers"),
        ("-segment_alphabet Han Thai f", "--segment-alphabet=Han --segment-alphabet=Thai f"),
        ("-joiner -@- - -- -mode", "--joiner=-@- - -- -mode"),
        ("-joiner -case_feature", "--joiner --case-feature"),
    ],
)
def test_respelling(theirs, ours):
    assert prepare(theirs.split()) == ours.split()


@pytest.mark.parametrize("flags", ["-case_feature=maybe", "-sp_model x", "-mode"])
def test_what_is_wrong_in_any_spelling_is_refused(run, flags):
    assert run("tokenize", *flags.split()).status == 2


def test_help_shows_one_spelling(run):
    assert "--joiner-annotate" in (shown := run("tokenize", "-help").out)
    assert "_annotate" not in shown
    assert "--segment-case" not in run("detok", "-h").out
