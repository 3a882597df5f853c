import csv

import pytest

from morpipe.languages.english.fluency import spelled_syllables
from morpipe.measures.fluency import measure_fluency

HEADER = "@Begin\n@Languages:\teng\n@ID:\teng|c|CHI|4;00.|male|CWS||Target_Child|||\n"


@pytest.fixture(scope="module")
def records(run):
    def records(*lines):
        """A line without a sign is the child's, and `%10_20%` is a bullet."""
        tiers = (line if line[0] in "*@" else f"*CHI:\t{line}" for line in lines)
        return run("chat-extract", stdin=HEADER + "\n".join(tiers).replace("%", "\x15")).records

    return records


@pytest.fixture(scope="module")
def table(run):
    def table(records, *options):
        result = run("ud2fluency", *options, stdin=records)
        assert result.err == ""
        return list(csv.DictReader(result.out.splitlines()))

    return table


@pytest.mark.parametrize(
    ("column", "main", "count", "near_miss"),
    [
        ("filled_pauses", "&-um a &uh dog", 2, "&=coughs a &*MOT:um dog"),
        ("filled_pauses", "a um dog eh@fp", 2, "um"),
        ("filled_pauses", "uh a dog", 1, "uh huh a dog"),
        ("fragments", "a &+d dog", 1, "a &~d dog"),
        ("nonwords", "a &~d dog", 1, "a &+d dog"),
        ("pauses", "a (.) &-um (1.5) dog", 2, "(.) a dog , (..)"),
        ("repetitions", "a [/] a [/] <a dog> [/] a dog", 3, "no no no"),
        ("revisions", "a [//] <the cat> [//] the dog", 2, "a [///] the dog"),
        ("reformulations", "<a cat> [///] it ran", 1, "<a cat> [/-] it ran"),
        ("false_starts", "<a cat> [/-] it ran", 1, "a cat +//"),
        ("unclear_retracings", "a [/?] the dog", 1, "a [?] dog"),
        ("repetitions", "<A dog> [/?] &-um a dog", 1, "<a dog> [/?] a cat"),
        ("revisions", "<a dog> [/?] a cat", 1, "a [/?] a [/?] a cat"),
        ("word_repetitions", "a [/] a (.) [/] a dog [/] dog", 2, "<a dog> [/] a dog"),
        ("word_repetitions", "a [/] &-um a [/] a dog", 2, "a [//] the dog"),
        ("word_units", "a [/] a [/] a dog", 2, "<a &-um> [/] a dog"),
        ("phrase_repetitions", "<a &-um> [/] a dog", 1, "<a (.)> [/] a dog"),
        ("word_revisions", "<a> [//] the dog", 1, "<a cat> [//] the dog"),
        ("phrase_revisions", "<a cat> [//] the dog", 1, "a [//] the dog"),
        ("monosyllable_repetitions", "jumped [/] jumped [/] jumped", 1, "going [/] going"),
        ("monosyllable_units", "makes [/] makes [/] makes", 2, "&+m [/] makes"),
        ("prolongations", "s:::o lo:ng [/] long", 2, "so &*MOT:yes pato@s:spa goed [: went]"),
        ("broken_words", "a rhi^no", 1, "+^ a rhino"),
        ("blocks", "≠but", 1, "but"),
        ("part_word_repetitions", "↫d-d↫duck ↫r↫ran", 2, "&+d duck"),
        ("part_word_units", "↫d-d↫duck ↫r↫ran", 3, "duck-billed"),
        ("stutter_like", "≠a [/] a ↫d-d↫du:ck ra^n", 5, "&-um <a duck> [/] a duck"),
        ("typical", "&-um <a &+d> [/] a (.) cat [//] dog", 5, "a [/] a d:og"),
        ("mazes", "&-um (.) a [/] &+d a dog &-uh ran", 2, "a dog [e] (.) xxx ran"),
        ("maze_words", "<a &-um cat> [//] a &+d dog", 4, "a &~da dog"),
        ("utterances_with_mazes", "&-um a &-um dog", 1, "a (.) dog"),
    ],
)
def test_each_kind_and_its_near_miss(records, column, main, count, near_miss):
    end = "." if near_miss.endswith("/") else " ."
    hit, miss = (measure_fluency(records(it)) for it in (f"{main} .", near_miss + end))
    assert (getattr(hit, column), getattr(miss, column), miss.utterances) == (count, 0, 1)


def test_shares_and_weights(records):
    found = measure_fluency(records("&-um I [/] I [/] I ↫w↫wanted ≠a , b:all ."))
    assert (found.words, found.syllables, found.mean_units) == (4, 5, 1.5)
    assert (found.stutter_like_percent, found.typical_percent) == (80, 20)
    assert found.weighted_stutter_like == 100 * (1 + 2 + 2 + 2) / 5
    assert (found.maze_percent, found.words_per_maze) == (300 / 7, 3)


@pytest.mark.parametrize(
    ("main", "syllables"),
    [
        ("jumped makes going idea , every ice_cream don’t", 12),
        ("blicked blickses", 3),
        ("[- spa] mi tía quiere un reloj aéreo", 12),
        ("[- ita] la mia gioia è qui", 6),
        ("[- fra] une petite fée que tu aimes", 7),
        ("[- deu] die Bäume feiern bequem", 7),
        ("[- fin] talo", None),
    ],
)
def test_syllables(records, main, syllables):
    assert measure_fluency(records(f"{main} .")).syllables == syllables


def test_syllables_by_spelling():
    words = {"make": 1, "makes": 1, "jumped": 1, "table": 2, "boxes": 2, "wanted": 2, "going": 2}
    assert {word: spelled_syllables(word) for word in words} == words


def test_each_rate_has_its_clock(records, table):
    child, mother = table(
        records(
            "&-um a &+d dog . %0_2400%",
            "*MOT:\tyes . %3000_4000%",
            "it ran . %5000_5600%",
            "away . %5000_5600%",
            "xxx . %6000_12000%",
            "bye .",
        )
    )
    assert (child["seconds"], child["words"], child["words_per_minute"]) == ("3", "6", "100")
    assert (child["sample_seconds"], child["sample_words_per_minute"]) == ("12", "35")
    assert child["note"] == "The rates leave out 1 utterance without a time"
    assert (child["sex"], child["group"], mother["sample_seconds"]) == ("male", "CWS", "12")


@pytest.mark.parametrize(
    ("duration", "rate"),
    [("00:01:00-00:01:30", "4"), ("0:00:10, 0:00:50", "2"), ("10:30-11:30", "")],
)
def test_without_bullets_only_a_stated_duration_gives_a_rate(records, table, duration, rate):
    [row] = table(records(f"@Time Duration:\t{duration}", "a dog ."))
    assert (row["seconds"], row["words_per_minute"]) == ("", "")
    assert row["sample_words_per_minute"] == rate


def test_gems_have_their_own_time(records, table):
    lines = "@G:\tA", "a . %0_1000%", "@G:\tB", "b b . %2000_8000%", "@G:\ta", "a . %9000_11000%"
    rows = table(records(*lines), "--by-gem")
    assert [(row["gem"], row["sample_seconds"]) for row in rows] == [("A", "3"), ("B", "6")]
    assert table(records(*lines), "--gem", "a") == rows[:1]


def test_each_file_has_its_own_clock(records, table):
    second = [record | {"file": "g.cha"} for record in records("a . %5000_7000%")]
    assert [row["sample_seconds"] for row in table(records("a . %0_1000%") + second)] == ["1", "2"]


def test_records_of_an_earlier_release_are_counted_alike(records, table):
    new = records("&-um a [/] a dog .", "s:o .")
    added = {"uncounted", "retracings", "stutters"}
    assert table([{key: it[key] for key in it.keys() - added} for it in new]) == table(new)


def test_an_utterance_that_cannot_be_read_is_noted(run, records):
    result = run("ud2fluency", stdin=records("a dog .", "a <dog ."))
    assert (result.status, result.out.endswith(",1 utterance could not be read\n")) == (1, True)
