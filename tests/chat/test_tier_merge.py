"""What chat-inject makes of one transcript."""

import re

import pytest

from morpipe.stream import spool

HI, MOR, GRA = "*CHI:\thi .", "%mor:\tx|hi .", "%gra:\t1|0|ROOT 2|1|DEP"
COM = "%com:\twaves"


@pytest.fixture
def through(run, save, tagged):
    def through(text, *options):
        save(text)
        return run("chat-inject", "f.cha", *options, stdin=tagged("f.cha"))

    return through


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([HI, COM], [HI, MOR, GRA, COM]),
        (["*CHI:\thi", "\t.", "", COM], ["*CHI:\thi", "\t.", MOR, GRA, "", COM]),
        ([HI, COM, "%mor:\ta|b", "\tc|d .", "%gra:\t1"], [HI, COM, MOR, GRA]),
        ([HI, "%gra:\t1", COM, "%mor:\t2"], [HI, GRA, COM, MOR]),
        ([HI, "%mor:\t1", COM], [HI, MOR, GRA, COM]),
        ([HI, "%gra:\t1", ""], [HI, MOR, GRA, ""]),
        ([HI, COM, "%gra:\t1"], [HI, COM, MOR, GRA]),
        ([HI, "%mor:\t1", "%MOR:\t2", "%xmor:\t3"], [HI, MOR, GRA, "%xmor:\t3"]),
        ([HI, "%mor:\tx|hi", "\t.", GRA], [HI, "%mor:\tx|hi", "\t.", GRA]),
        (["*CHI:\txxx .", MOR, COM, GRA], ["*CHI:\txxx .", COM]),
    ],
)
def test_where_tiers_go(through, chat, before, after):
    assert through(chat(*before)) == (0, chat(*after).encode(), "")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("old", [[], ["%mor:\t1"], ["%gra:\t1"], ["%mor:\t1", "%gra:\t2"]])
def test_the_files_own_line_ends_and_bom(through, newline, old):
    def saved(*lines):
        return "\ufeff" + newline.join(["@Begin", *lines])

    assert through(saved(HI, *old)).out == saved(HI, MOR, GRA)


def test_an_indented_note_below_a_blank_line_is_nobodys_continuation(through, chat):
    tagged = chat(HI, MOR, GRA, "", "\t(the tape is changed)")
    assert through(chat(HI, "", "\t(the tape is changed)")).out == tagged
    assert through(tagged).out == tagged


def test_a_bad_utterance_is_left_and_the_rest_tagged(through, chat):
    bad = ["*CHI:\t<big dog .", "%mor:\tmine"]
    result = through(chat(HI, *bad, HI))
    assert (result.status, result.out) == (1, chat(HI, MOR, GRA, *bad, HI, MOR, GRA))
    assert result.err == (
        "chat-inject: 1 file done; utterances: 2 tagged, 0 wordless, 0 skipped, 1 failed\n"
    )
    assert through(chat(HI, *bad), "--keep-going").status == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mor": "x|hi x|there ."}, "2 items for 1 word"),
        ({"mor": "x|hi ?"}, "ends in ?"),
        ({"mor": "x|hi\n@End ."}, "not one line"),
        ({"gra": "1|0|ROOT\n2|1|DEP"}, "not one line"),
        ({"gra": "1|0|ROOT"}, "1 relation for 2"),
        ({"gra": "1|2|DEP 2|1|DEP"}, "one ROOT"),
        ({"gra": "1|0|ROOT 2|0|ROOT"}, "one ROOT"),
        ({"gra": "1|0|ROOT 2|2|PUNCT"}, "in a circle"),
        ({"gra": "1|2|ROOT 2|1|PUNCT"}, "the head of a ROOT is 0"),
        ({"gra": "1|0|ROOT 2|99|PUNCT"}, "whose head is no chunk"),
        ({"gra": "1|0|ROOT 3|1|PUNCT"}, "index 2 is due"),
        ({"mor": "x|h~x|i~x|s .", "gra": "1|0|ROOT 2|3|DEP 3|2|DEP 4|1|PUNCT"}, "in a circle"),
        ({"mor": None}, "ud2mor"),
    ],
)
def test_tiers_that_do_not_fit_are_never_written(run, save, chat, tagged, change, cause):
    save(chat(HI))
    record = {key: value for key, value in (tagged("f.cha")[0] | change).items() if value}
    result = run("chat-inject", "f.cha", stdin=[record])
    assert (result.status, result.out) == (1, chat(HI))
    assert "f.cha:7: " in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("edited", "cause"),
    [
        ([HI, "*CHI:\tstop ."], "f.cha:8: the record was made from other words, 'go .'"),
        ([HI], "f.cha: a record is for utterance 2"),
        ([HI, "*CHI:\tgo .", HI], "f.cha:8: the records end here"),
    ],
)
def test_records_of_another_version_are_refused(run, save, chat, tagged, edited, cause):
    save(chat(HI, "*CHI:\tgo ."))
    records = tagged("f.cha")
    save(chat(*edited))
    result = run("chat-inject", "f.cha", stdin=records)
    assert (result.status, result.out) == (3, "")
    assert cause in result.err


def test_missing_records_need_partial(run, save, chat, tagged):
    save(chat(HI, HI))
    first, second = tagged("f.cha")
    refused = run("chat-inject", "f.cha", "--keep-going", stdin=[first])
    assert (refused.status, refused.out) == (3, "")
    assert "f.cha:8: the records were cut short" in refused.err
    assert run("chat-inject", "f.cha", "--partial", stdin=[second]).out == chat(HI, HI, MOR, GRA)
    assert "two records" in run("chat-inject", "f.cha", stdin=[first, first]).err
    assert "from chat-extract" in run("chat-inject", "f.cha", stdin=[{"text": "hi"}]).err


def test_an_emptied_transcript_names_the_shell(through):
    result = through("")
    assert result.status == 3
    assert "by >" in result.err
    assert "--in-place" in result.err


def test_tier_names(through, chat):
    old = [HI, "%mor:\tco|hi .", "%gra:\t1"]
    new = chat(*old, MOR.replace("mor", "xumor"), GRA.replace("gra", "xugra"), COM)
    assert through(chat(*old, COM), "--tier-names", "xumor,xugra").out == new
    assert through(new, "--tier-names", "%xumor, %xugra").out == new


@pytest.mark.parametrize("names", ["com,pho", "mor,xgra", "xa,xa", "xa", "xa,xb,xc", "xa,x b"])
def test_tier_names_cannot_take_another_tier(through, chat, names):
    assert through(chat(HI), "--tier-names", names).status == 2


def test_one_comment_however_often_it_is_run(through, chat):
    once = through(chat("@Comment:\tmine", "@G:\tone", HI), "--comment").out
    assert "@Comment:\tmine\n@Comment:\tTiers by morpipe 1." in once
    assert " with toy\n@G:" in once
    assert through(once.replace("with toy", "with another"), "--comment").out == once


def test_an_indented_note_is_not_lost_with_a_tier_of_another_name(through, chat):
    text = chat(HI, "%xa:\tx|old .", "\ta note")
    result = through(text, "--tier-names", "xa,xb")
    assert (result.status, result.out) == (1, text)
    assert "f.cha:7: an indented line is no part of the %xa of line 8" in result.err


@pytest.mark.parametrize("step", [1, -1])
def test_a_large_file_goes_through_the_disk_in_any_order(
    run, save, chat, tagged, monkeypatch, step
):
    monkeypatch.setattr(spool, "MAX_HELD", 1000)
    save(chat(*[HI, COM] * 50))
    result = run("chat-inject", "f.cha", "--comment", stdin=tagged("f.cha")[::step])
    assert re.sub("@Comment.*\n", "", result.out) == chat(*[HI, MOR, GRA, COM] * 50)
