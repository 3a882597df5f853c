import pytest

from morpipe.chat.headers import months_of
from morpipe.stream.speakers import short_age

HI = "*CHI:\thi ."


@pytest.mark.parametrize(
    ("ages", "months"),
    [
        ("2;6.|2;06.00|2:06|2; 06|2;06|2y6m|2 yrs, 6 months|30 mo|P2Y6M", 30),
        ("2;06.15|2;06;15|2;06,15|2:06:15|2;06.15.|2y 6m 15d", 30.49),
        ("~30;|30|30 years", 360),
        ("|two|2.06|2,6|2;06-2;08|2 6|y", None),
    ],
)
def test_ages(ages, months):
    assert {months_of(age) for age in ages.split("|")} == {months}


@pytest.mark.parametrize("age", ["2.06", "2,6", "two", "30", "18"])
def test_an_unclear_age_is_named_once_and_left_out(run, chat, age):
    result = run("chat-extract", stdin=chat(HI, HI).replace("2;06.", age))
    assert [record.keys() & {"months", "child_months"} for record in result.records] == [set()] * 2
    assert result.err.startswith(f"chat-extract: stdin:5: the age '{age}' of CHI")
    assert (result.err.count("\n"), "2;06." in result.err) == (1, True)


def test_an_adults_age_may_be_one_number(run, chat):
    result = run("chat-extract", stdin=chat("*MOT:\thi .").replace("MOT||", "MOT|30|"))
    assert (result.records[0]["months"], result.err) == (360, "")


@pytest.mark.parametrize("header", ["@ID", "@Languages", "@Participants", "@G"])
@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_header_without_its_colon_is_named_and_read(run, chat, header, gap):
    clean = chat("@G:\tbath", HI, HI).replace("2;06.", "2:06")
    result = run("chat-extract", stdin=clean.replace(f"{header}:\t", header + gap, 1))
    assert result.records == run("chat-extract", stdin=clean).records
    assert (result.err.count("\n"), "has no colon" in result.err) == (1, True)


def test_an_id_that_lacks_a_field_is_named(run, chat):
    result = run("chat-extract", stdin=chat(HI).replace("farm|CHI", "CHI"))
    assert "stdin:5: the @ID is ignored" in result.err


JOINS = {
    "cat": lambda first, second: first + second,
    "byte-order marks": lambda first, second: f"\ufeff{first}\ufeff{second}",
    "no last line end": lambda first, second: first.rstrip() + second,
    "no @End": lambda first, second: first.replace("@End\n", "") + second,
    "no @UTF8": lambda first, second: first.rstrip() + second.replace("@UTF8\n", ""),
    "no @Begin": lambda first, second: first + second.replace("@Begin\n", ""),
}


@pytest.mark.parametrize("join", JOINS.values(), ids=JOINS)
def test_joined_transcripts_have_their_own_headers(run, chat, save, tagged, join):
    first = chat("@Bg:\tbath", "*CHI:\t(a b) hi .").replace("2;06.", "1;08.")
    first = first.replace("@ID", "@Options:\tCA\n@ID", 1)
    second = chat(HI).replace("2;06.", "3;00.").replace("eng, spa", "spa")
    text = join(first, second)
    save(text)
    result = run("chat-extract", "f.cha")
    keys = ("utt", "part", "child_months", "lang", "gem", "words")
    assert [[record.get(key) for key in keys] for record in result.records] == [
        [1, None, 20, "eng", "bath", ["hi"]],
        [2, 2, 36, "spa", None, ["hi"]],
    ]
    line = text.partition("@Languages:\tspa")[0].count("\n") + (text.count("@Begin") == 1)
    assert result.err.startswith(f"chat-extract: f.cha:{line}: another transcript starts here")
    assert result.err.count("\n") == 1
    assert run("chat-inject", "f.cha", stdin=tagged("f.cha")).out.count("%mor:\tx|hi .") == 2


def test_a_speakers_code_has_one_spelling(run, chat):
    text = chat("*chi:\thi .", HI, "*Dad:\thi .", "*DAD:\thi .")
    records = run("chat-extract", stdin=text).records
    assert [record["speaker"] for record in records] == ["CHI", "CHI", "Dad", "Dad"]
    assert records[0]["months"] == 30


def test_two_declared_speakers_may_differ_in_case_alone(run):
    text = "@Participants:\ta Child, A Adult\n*a:\thi .\n*A:\thi .\n"
    assert [record["speaker"] for record in run("chat-extract", stdin=text).records] == ["a", "A"]


@pytest.mark.parametrize(
    "languages", ["eng, spa", "en es", "English, Spanish", "ENG,SPA", "eng, Spanish"]
)
def test_languages_by_code_or_name(run, chat, languages):
    text = chat("*CHI:\tun@s dog .").replace("eng, spa", languages)
    [record] = run("chat-extract", stdin=text).records
    assert (record["lang"], record["marks"][0]["langs"]) == ("eng", ["spa"])


def test_an_age_is_written_as_it_is_read():
    assert short_age(months_of("2;06.29")) == "2;06"


@pytest.mark.parametrize(
    ("header", "child", "mother"),
    [
        ("@Types:\tlong, toyplay, TD", {"task": "conversation", "group": "TD"}, None),
        ("@types: Cross,Narrative,SLI", {"task": "narrative", "group": "SLI"}, None),
        ("@Types:\tcross, narrative, unspecified", {"task": "narrative"}, None),
        ("@Types:\tstory retell", {"task": "narrative"}, None),
        ("@Types:\tcross, toyplay, narrative, TD", {"task": "other", "group": "TD"}, None),
        (
            "@Types:\tcross, preverbal, AAE",
            {"task": "other", "group": "AAE", "dialect": "AAE"},
            None,
        ),
        ("@Types:\tcross", {}, {}),
        ("@Comment:\tDialect: African-American English", {"dialect": "AAE"}, {}),
        ("@Comment:\tdialect of MOT: Scots", {}, {"dialect": "Scots"}),
        ("@Comment:\tDialect of CHI: Standard American English", {}, {}),
        ("@Comment:\tthe mother has an r-less dialect", {}, {}),
    ],
)
def test_task_group_and_dialect(run, chat, header, child, mother):
    records = run("chat-extract", stdin=chat(header, HI, "*MOT:\thi .")).records
    found = [{key: r[key] for key in r.keys() & {"task", "group", "dialect"}} for r in records]
    assert found == [child, {"task": child["task"]} if mother is None else mother]


def test_the_speakers_own_group_prevails(run, chat):
    text = chat("@Types:\tcross, book, TD", HI).replace("|female||", "|F|late|")
    (record,) = run("chat-extract", stdin=text).records
    assert (record["sex"], record["group"]) == ("female", "late")


@pytest.mark.parametrize(
    "date", ["14-MAR-1962", "14-mar-62", "1962-03-14", "March 14th, 1962", "14/3/1962", "3.14.1962"]
)
def test_dates(run, chat, date):
    result = run("chat-extract", stdin=chat(f"@Date:\t{date}", HI))
    assert (result.records[0]["date"], result.err) == ("1962-03-14", "")


@pytest.mark.parametrize("date", ["3/4/2021", "31-FEB-2021", "spring 2021"])
def test_an_unclear_date_is_named_and_left_out(run, chat, date):
    result = run("chat-extract", stdin=chat("@Date:\t01-JAN-2020", f"@Date:\t{date}", HI))
    assert "date" not in result.records[0]
    assert result.err.startswith(f"chat-extract: stdin:8: the date '{date}'")


def test_names_only_when_asked_for(run, chat):
    text = chat("@Birth of CHI:\t02-JAN-2019", HI).replace("CHI Target", "CHI Mary_Ann Target")
    assert not {"name", "born"} & run("chat-extract", stdin=text).records[0].keys()
    (record,) = run("chat-extract", "--names", stdin=text).records
    assert (record["name"], record["born"]) == ("Mary Ann", "2019-01-02")
