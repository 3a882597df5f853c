"""Labels, titles, and who the child is."""

import pytest

EXCHANGE = ["*MOT: what happened ?", "*CHI: it fell ."] * 2


@pytest.mark.parametrize(
    "form",
    [
        *("{}: {}", "{}:{}", "{} : {}", "*{}:\t{}", "**{}:** {}", "{}\t{}", "{} - {}", "{} – {}"),
        *("{}- {}", "[{}] {}", "({}) {}", "1. {}: {}", "12) {} - {}", "• {}: {}", "{}:\n{}\n"),
        *("  {}: {}  ", "{}; {}", "{}> {}"),
    ],
)
def test_ways_to_write_a_label(tiers, form):
    lines = [form.format("Mom", "What happened?"), form.format("Sam", "It fell.")] * 2
    assert tiers("\n".join(lines)) == EXCHANGE


def test_bare_initials(tiers):
    assert tiers("M What happened?\nC It fell.\n" * 2) == EXCHANGE


@pytest.mark.parametrize(
    "title",
    [
        "Language sample",
        "Language Sample: Sam, at home.",
        "Sam Jones - 3 March",
        "Child: Sam\nExaminer: Jane Doe\nAge: 4;2\n---",
        "Setting: the kitchen.\n\nSam was tired today.",
    ],
)
def test_a_title_is_a_comment(tiers, title):
    comments = [f"@Comment: {line}" for line in title.split("\n") if line]
    assert (
        tiers(title + "\n" + "Mom: What happened?\nChild: It fell.\n" * 6)
        == comments + EXCHANGE * 3
    )


def test_lines_without_a_label(run):
    typed = (
        "C: I went to\nthe store.\nwell - he said: go.\n[the phone rings]\nE: Oh?\nC: Yes.\nE: Hm."
    )
    result = run("text2chat", stdin=typed)
    assert (
        "*CHI:\tI went to the store .\n*CHI:\twell he said , go .\n@Comment:\t[the phone rings]\n"
    ) in result.out
    assert "stdin:3: 1 line without a label given to the speaker above" in result.err


@pytest.mark.parametrize(
    "typed", ["Sam's sample\n\nmore juice\nall gone", "Sam\n1. more juice\n2. all gone"]
)
def test_a_list_without_labels_is_the_childs(run, typed):
    result = run("text2chat", stdin=typed)
    assert "*CHI:\tmore juice .\n*CHI:\tall gone .\n@End" in result.out
    assert "@Comment:\tSam" in result.out
    assert "the lines name no speaker" in result.err


def test_times_become_bullets(tiers):
    typed = "[0:01] E: Hi.\nC (0:03): Hi.\nE  0:04\nWhat?\n0:05-0:07.5 C: This."
    bullets = [line.split()[-1] for line in tiers(typed)]
    assert bullets == ["•1000_3000•", "•3000_4000•", "•4000_5000•", "•5000_7500•"]


@pytest.mark.parametrize(
    ("labels", "child", "participants"),
    [
        ("C E", None, "CHI Target_Child, INV Investigator"),
        ("Mom Zoë", None, "CHI Zoë Target_Child, MOT Mother"),
        ("C Child", None, "CHI Target_Child, C Unidentified"),
        ("SLP chi CHI", None, "CHI Target_Child, THE Therapist"),
        (
            "Chip Ann Anna",
            "anna",
            "CHI Anna Target_Child, CH1 Chip Unidentified, ANN Ann Unidentified",
        ),
        ("Child Dad", "C", "CHI Target_Child, FAT Father"),
        (
            "Speaker_1 Speaker_2",
            "speaker 2",
            "CHI Speaker_2 Target_Child, SP1 Speaker_1 Unidentified",
        ),
    ],
)
def test_who_is_who(headers, labels, child, participants):
    typed = "".join(f"{label}: Hello.\n" for label in labels.split())
    assert headers(typed, child=child)[1] == f"@Participants: {participants}"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "cannot tell which speaker is the child; give --child with one of Ann, Bob"),
        (["--child", "Cy"], "no speaker is called 'Cy'; give --child with one of Ann, Bob"),
    ],
)
def test_it_asks_for_the_child(run, options, message):
    assert run("text2chat", *options, stdin="Ann: Hi.\nBob: Hi.") == (
        3,
        b"",
        f"text2chat: stdin: {message}\n",
    )


@pytest.mark.parametrize(
    ("age", "written"),
    [("4;2", "4;02."), ("4;02.15", "4;02.15"), ("4 years, 2 months", "4;02."), ("30m", "2;06.")],
)
def test_ages(headers, age, written):
    assert f"|CHI|{written}|" in headers("Age: 9;0\nC: Hi.", age=age)[2]
    assert f"|CHI|{written}|" in headers(f"Name: Jo   Age: {age} | Sex: F\nC: Hi.")[2]
    assert f"|CHI|{written}|" in headers(f"Age: {age}\nC: Hi.")[2]


@pytest.mark.parametrize("age", ["4.2", "50", "4;13", "four", ""])
def test_an_unclear_age_is_refused(run, age):
    result = run("text2chat", "--age", age, stdin="C: Hi.")
    assert (result.status, "years;months" in result.err) == (2, True)
