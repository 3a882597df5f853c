"""Labels, titles, and who the child is."""

import pytest

from morpipe import MorpipeError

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
    result = run("text2chat", "--no-cut", stdin=typed)
    assert (
        "*CHI:\tI went to the store .\n*CHI:\twell he said , go .\n@Comment:\t[the phone rings]\n"
    ) in result.out
    assert "taken as that of the speaker above: line 3." in result.err


@pytest.mark.parametrize(
    "typed", ["Sam's sample\n\nmore juice\nall gone", "Sam\n1. more juice\n2. all gone"]
)
def test_a_list_without_labels_is_the_childs(run, typed):
    result = run("text2chat", "--no-cut", stdin=typed)
    assert "*CHI:\tmore juice .\n*CHI:\tall gone .\n@End" in result.out
    assert "@Comment:\tSam" in result.out
    assert "names no speaker, so all of it is taken as the child's" in result.err


DUCK = "E: What did the duck do?\nC: He fell in.\n{}E: Then what?\nC: It is wet.\n{}"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (DUCK.format("He swam.\n", ""), "he fell in / he swam / it is wet"),
        (DUCK.format("\nShe seemed tired.\n\n", "\nAll went well."), "he fell in / it is wet"),
        (DUCK.format("Note: he points.\n", "The child was tired."), "he fell in / it is wet"),
        (DUCK.format("%com:\tpoints at\n\tthe book\n", "MLU = 3.5"), "he fell in / it is wet"),
        (
            DUCK.format("Picture 2\n", "E: And?\nC: big dog\nmore"),
            "he fell in / it is wet / big dog / more",
        ),
        ("E: What?\nC: He fell.\nThen what?\nC: It is wet.", "he fell / it is wet"),
        ("E: What?\nC: One.\nC: Two.\nAnd?\nE: Oh.\nC: Six.\n   Ten.", "one / two / six / ten"),
        (
            DUCK.format("(Kit gets up\nand walks)\n", "---\nAll went well."),
            "he fell in / it is wet",
        ),
        (DUCK.format("# check\nSunny Clinic\n", "© 2024 Sunny"), "he fell in / it is wet"),
        ("Child: a boy of 4\nExaminer: a student\nExaminer: Hi.\nChild: Bye.", "bye"),
        ("E1: Hi.\nC1: One. (1)\nC2: Two dogs. (3)\nE2: Oh.", "one / two dogs"),
        ("Speaker: Mom\nText: Hi.\nSpeaker: Child\nText: Bye.", "bye"),
        ("Pat | Clinic: Hi.\nChild: Bye.\nPat | Clinic: Oh.", "bye"),
        ("Examiner\nHi.\nChild\nB.\nD- dog.\nExaminer\nOh.", "b / &+d dog"),
        ("Mom said Hi.\nChild said Bye.\nExaminer said Oh.\nChild said No.", "bye / no"),
        ("E: What? C: He fell. E: And? C: He swam.", "he fell / he swam"),
        (
            "E: What?\nC; He fell.\nE - And?\nC He swam.\nC: At 3:30.",
            "he fell / he swam / at three thirty",
        ),
        ("E: what is it\nChild: Doggy\nE: yes\nChild: Mommy", "doggy / Mommy"),
        (
            "Mommy\nmore juice\nMommy\nall gone\nDaddy\nup\nDaddy\ngo",
            "Mommy / more juice / Mommy / all gone / Daddy / up / Daddy / go",
        ),
        (
            "Mommy, look\nMommy, up\nNo, mine\n2 dogs",
            "Mommy , look / Mommy , up / no , mine / two dogs",
        ),
        (
            "Title\n\nbig dog\nmore juice\nall gone\n\nTotal utterances: 3",
            "big dog / more juice / all gone",
        ),
        (
            "Mom  0:01\nHi.\n\nChild  0:03\nYeah\nI fell.\n\n0:05\nOh.\n\nChild  0:07\nNo",
            "yeah / I fell / no",
        ),
        (
            "PR\nPat Reed\n0 minutes 2 seconds0:02\nPat Reed 0 minutes 2 seconds\nHi.\n"
            "Child\n0 minutes 4 seconds0:04\nChild 0 minutes 4 seconds\nBye.\n"
            "PR\nPat Reed\n0 minutes 6 seconds0:06\nPat Reed 0 minutes 6 seconds\nOh.",
            "bye",
        ),
        ("[3/14/24, 2:03 PM] Mom: Hi.\n[3/14/24, 2:04 PM] Sam: Bye.", "bye"),
        ("| Speaker | Text |\n|---|---|\n| Mom | Hi. |\n| Sam | Bye. |", "bye"),
    ],
)
def test_a_line_is_the_childs_only_where_the_file_shows_it(childs, typed, expected):
    assert childs(typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("[00:00.000 --> 00:02.000] Hi.\n[00:02.000 --> 00:04.000] Bye.", "--child all"),
        ("0:01\nYeah\n0:03\nhe fell in\n0:05\nYeah\n0:07\nokay", "--child all"),
        ("0:01 Pat Reed: Hi.\n0:03 Pat Reed: Bye.", "which speaker is the child"),
        ("Hi.\nExaminer\nBye.\nChild\nOh.\nExaminer", "below its text"),
        ("Hi.\tBye.\nWhat?\tA dog.\nOh.\tYes.", "which columns"),
        ("Hi said Examiner.\nBye said Child.\nOh said Examiner.", "no layout that we can"),
        ("Name: Kit\nC: Hi.\nK: Bye.", "which speaker is the child"),
        ("Child: Hi.\nE: Oh.\nC: Bye.", "which speaker is the child"),
    ],
)
def test_it_does_not_guess_who_spoke(childs, typed, message):
    with pytest.raises(MorpipeError, match=message):
        childs(typed)


@pytest.mark.parametrize(
    "legend",
    [
        *("C = clinician, K = child", "Key: C=Clinician K=Child", "C = clinician\nK = child"),
        *("Clinician (C), Child (K)", "Child: K\nClinician: C", "C: Clinician\nK: Child"),
        "Speakers: K - child; C - clinician",
        "C is the clinician and K is the child.",
    ],
)
def test_a_legend_says_who_is_who(childs, legend):
    assert childs(legend + "\n" + "C: What is it?\nK: A dog.\n" * 2) == "a dog / a dog"


def test_a_child_under_two_labels(childs):
    assert childs("S1: Hi.\nS2: Oh.\nS3: Bye.", child="S1,S3") == "hi / bye"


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
    assert f"|CHI|{written}|" in headers("Age: 9;0\nAge: 2;0\nC: Hi.", age=age)[2]
    assert f"|CHI|{written}|" in headers(f"Name: Jo   Age: {age} | Sex: F\nC: Hi.")[2]
    assert f"|CHI|{written}|" in headers(f"Age: {age}\nC: Hi.")[2]


@pytest.mark.parametrize("age", ["4.2", "50", "4;13", "four", ""])
def test_an_unclear_age_is_refused(run, age):
    result = run("text2chat", "--age", age, stdin="C: Hi.")
    assert (result.status, "years;months" in result.err) == (2, True)
