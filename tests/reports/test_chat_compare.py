import csv
import io
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe.reports.comparing import chat_compare as comparing
from morpipe.reports.comparing.agreement import Agreement


def save(path, lines):
    """The first utterance is on line 3. A line without a sign is the child's."""
    body = "".join(f"{line}\n" if line[0] in "*%@" else f"*CHI:\t{line}\n" for line in lines)
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(f"@Begin\n@Languages:\teng\n{body}@End\n")
    return path


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.out)))


@pytest.fixture
def compare(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda first, second, *options: rows_of(
        run("chat-compare", save("a.cha", first), save("b.cha", second), *options)
    )


def has(row, **cells):
    return {name: row[name] for name in cells} == {name: str(it) for name, it in cells.items()}


def test_a_substitution_costs_one(compare):
    [row] = compare(["the dog ran home fast ."], ["the cat ran fast today ."])
    assert has(row, file="a.cha", words=5, wer=0.6, tagged_words=0, class_agreement="")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Well , (be)cause bi:g !", "well because big ."),
        ("he goed [: went] [*] .", "he goed ."),
        ("gonna [: going to] gonna [: going to] .", "gonna gonna ."),
        ("caf\u00e9 (.) xxx &=laughs .", "cafe\u0301 ."),
    ],
)
def test_only_what_was_said_is_compared(compare, first, second):
    assert has(compare([first], [second])[0], wer=0, wer_with_mazes=0)


def test_mazes_count_in_one_rate_only(compare):
    [row] = compare(["the [/] &-um the dog ."], ["the dog ."])
    assert has(row, wer=0, words_with_mazes=4, wer_with_mazes=0.5, maze_agreement="")
    [row] = compare(["the [/] &-um the dog ."], ["the &-um the dog ."])
    assert has(row, wer=0.5, wer_with_mazes=0, maze_agreement=0.5, maze_kappa=0.5)


def test_a_recognizers_speakers_are_matched_by_their_words(compare):
    first = ["*MOT:\tlook at that .", "big dog .", "*MOT:\tyes ."]
    [row] = compare(first, ["*S1:\tlook at that .", "*S0:\tbig dog yes ."])
    assert has(row, wer=0, speaker_agreement=0.833, boundary_agreement=0.5)
    [row] = compare(first, ["*S1:\tlook it that .", "*S0:\ta big dog yes ."], "--speaker", "CHI")
    assert has(row, words=2, substitutions=0, insertions=1)


@pytest.mark.parametrize("lines", [["no .", "*MOT:\tno ."], ["*MOT:\tno .", "no ."]])
def test_of_two_equal_words_the_same_speakers_is_paired(compare, lines):
    for first, second in ((lines, ["no ."]), (["no ."], lines)):
        assert has(compare(first, second)[0], speaker_agreement=1)


def test_a_gem_of_the_first_is_found_in_the_second(compare):
    first = ["hello there .", "@G:\tstory", "a frog jumped ."]
    [row] = compare(first, ["hello where a frog jumped up ."], "--gem", "story")
    assert has(row, words=3, substitutions=0, insertions=1)


def test_codes_that_both_have_are_not_matched_anew(compare):
    [row] = compare(["*MOT:\thi .", "ball ."], ["hi .", "*MOT:\tball ."])
    assert has(row, speaker_agreement=0, speaker_kappa=-1)


def test_tiers_are_compared_on_the_same_words(compare):
    first = [
        "it's big .",
        "%mor:\tpron|it~aux|be adj|big .",
        "%gra:\t1|3|NSUBJ 2|3|COP 3|0|ROOT 4|3|PUNCT",
    ]
    second = [
        "oh it's big .",
        "%mor:\tintj|oh pron|it~aux|have adj|big .",
        "%gra:\t1|4|DISCOURSE 2|4|NSUBJ 3|2|AUX 4|0|ROOT 5|4|PUNCT",
    ]
    [row] = compare(first, second)
    assert has(row, tagged_words=3, class_agreement=1, class_kappa=1, item_agreement=0.5)
    assert has(row, lemma_agreement=0.667, head_agreement=0.667, relation_agreement=0.667)
    listed = {row["kind"]: row for row in compare(first, second, "--differences")}
    assert has(listed["head"], first="big", second="it", first_line=3)
    assert has(listed["insertion"], first_utterance="CHI: it's big .", second="oh")


def test_an_unreadable_utterance_is_no_error_of_words(compare, run):
    [row] = compare(["one .", "<two three .", "four ."], ["one .", "two three .", "four ."])
    assert has(row, words=2, wer=0, failed=1)
    assert run("chat-compare", "a.cha", "b.cha").status == 1


def test_folders_pair_by_name_and_can_be_pooled(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, said in {
        "a/1": "a b c .",
        "b/1": "a b c .",
        "a/2": "d .",
        "b/2": "e .",
        "b/3": "f .",
    }.items():
        save(f"{name}.cha", [said])
    result = run("chat-compare", "a", "b", "--total")
    assert [(row["file"], row["wer"]) for row in rows_of(result)] == [
        ("1.cha", "0"),
        ("2.cha", "1"),
        ("total", "0.25"),
    ]
    assert (result.status, "b/3.cha: the other folder has no" in result.err) == (1, True)
    assert run("chat-compare", "a/2.cha", "b").status == 0
    assert run("chat-compare", "a/2.cha", "absent.cha")[:2] == (3, b"")


def test_too_long_a_transcript_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "MAX_WORDS", 2)
    path = save(tmp_path / "a.cha", ["a b c ."])
    assert "over 2 words" in run("chat-compare", path, path).err


def test_kappa_is_cohens():
    """Two readers accept 20 proposals, refuse 15, and differ on 5 and on 10."""
    agreement = Agreement()
    for labels in Counter(yy=20, yn=5, ny=10, nn=15).elements():
        agreement.add(*labels)
    assert (agreement.share, agreement.kappa) == (0.7, 0.4)


# What each edit makes of an utterance `a b c d e`, and the differences that it must give.
EDITS = {
    "none": (["a b c d e ."], {}),
    "substitute": (["a b Z d e ."], {"substitution": 1}),
    "delete": (["a b d e ."], {"deletion": 1}),
    "insert": (["a b Z c d e ."], {"insertion": 1}),
    "cut": (["a b .", "c d e ."], {"boundary": 1}),
    "reassign": (["*MOT:\ta b c d e ."], {"speaker": 5}),
    "retrace": (["a b c [//] d e ."], {"deletion": 1, "maze": 1}),
    "restart": (["<a b> [/] a b c d e ."], {"maze word": 2}),
    "repeat": (["a b [/] b &-um c d e ."], {"maze word": 2}),
}


@settings(max_examples=50)
@given(edits=st.lists(st.sampled_from(list(EDITS)), max_size=8))
def test_known_edits_are_reported(tmp_path_factory, edits):
    def spelled(line, number):  # so that no two utterances share a word
        return "".join(it + "x" * number if it in "abcdeZ" else it for it in line)

    folder, edits = tmp_path_factory.mktemp("pair"), ["none", *edits]
    first = [spelled("a b c d e .", n) for n in range(len(edits))]
    second = [spelled(line, n) for n, edit in enumerate(edits) for line in EDITS[edit][0]]
    [result] = comparing.chat_compare(save(folder / "a", first), save(folder / "b", second))
    expected = sum((Counter(EDITS[edit][1]) for edit in edits), Counter())
    assert Counter(it.kind for it in result.differences) == expected
    assert {it.first_line - 3 for it in result.differences} == {
        n for n, edit in enumerate(edits) if edit != "none"
    }
    errors = expected["substitution"] + expected["deletion"] + expected["insertion"]
    assert result.cells()["wer"] == errors / (5 * len(edits))


def test_a_row_for_each_gem_says_whose_it_is(compare):
    header = "@ID:\teng|x|CHI|4;00.|male|SLI||Target_Child|||"
    first = [header, "@G:\tcat", "a big cat .", "@G:\tkite", "up it goes .", "@G:\tCat", "it sat ."]
    second = ["a pig cat .", "up it goes .", "it sat down ."]
    cat, kite, total = compare(first, second, "--by-gem", "--total")
    assert has(cat, gem="cat", words=5, wer=0.4, sex="male", group="SLI")
    assert has(kite, gem="kite", words=3, wer=0)
    assert has(total, gem="", words=8, wer=0.25)
    assert [row["gem"] for row in compare(first, second, "--differences")] == ["cat", "Cat"]


@pytest.mark.parametrize("is_swapped", [False, True])
def test_a_missed_repeat_beside_a_wrong_word_is_no_disagreement_on_mazes(compare, is_swapped):
    lines = [["the [/] the girl ran . \x151_2\x15"], ["the boy ran ."]]
    rows = compare(*lines[:: -1 if is_swapped else 1], "--differences")
    assert sorted(row["kind"] for row in rows) == ["maze word", "substitution"]
    assert "CHI: the [/] the girl ran ." in rows[0].values()


def test_a_gem_may_have_a_comma_in_its_label(compare):
    lines = ["@G:\tplay, day 2", "a cat .", "@G:\tplay, day 3", "a big dog ."]
    assert has(compare(lines, lines, "--gem", "Play, day 2")[0], words=2)
