"""Layouts of other people and programs that are easy to misread."""

import json

import pytest

from morpipe import MorpipeError

TALK = "{0}: What did the duck do?\n{1}: He fell in.\n{0}: Then what?\n{1}: It is wet.\n"
SAID = "he fell in / it is wet"
FORM = "Client:\tKit Moss\tDOB:\t03/14/2019\nClinician:\tP. Reed, M.S.\tDate:\t06/20/2024\n"
COPIED = "{0[0]}{0[4]}\n{0}\n0 minutes {1} seconds0:0{1}\n{0} 0 minutes {1} seconds\n{2}\n"
TURNS = [
    ("Pat Reed", 1, "What did the duck do?"),
    ("Kit Moss", 3, "He fell in."),
    ("Pat Reed", 5, "Then what?"),
    ("Kit Moss", 7, "It is wet."),
]


@pytest.mark.parametrize(
    "typed",
    [
        TALK.format("E", "C") + "She got tired after this and we stopped.",
        TALK.format("E", "C") + "She got tired after this.\nWe will go on next week.",
        TALK.format("E", "C") + "Mom reports that this is typical of him",
        "P - patient (child)\nT - the therapist\n\n" + TALK.format("T", "P").replace(":", " -"),
        "Participants: Pat Reed (PR), clinician; Kit Moss (KM), child\n" + TALK.format("PR", "KM"),
        TALK.format("Mom", "Page"),
        TALK.format("Story", "Child"),
        "speaker,text\n" + TALK.format("Mom", "Story").replace(": ", ","),
        "Story: The Duck\nPage: 1\n" + TALK.format("Mom", "Kit") + "Story: The end\nPage: 2",
        "id,gloss,stem,speaker_code,speaker_role\n1,Why,why,MOT,Mother\n"
        "2,He fell in,he fall in,CHI,Target_Child\n3,It is wet,it be wet,CHI,Target_Child",
        r"{\rtf1\ansi C: He {\deleted\revauthdel1 ran}{\revised fell} in.\par"
        r" C: It is \strike dry \strike0 wet.\par}",
        "1\n0:01,0 --> 0:02,0\n>> MOM: Why?\n\n2\n0:03,0 --> 0:04,0\n>> KIT: He fell in.\n\n"
        "3\n0:05,0 --> 0:06,0\nIt is wet.",
    ],
)
def test_only_the_childs_words_are_the_childs(childs, typed):
    assert childs(typed) == SAID


@pytest.mark.parametrize("closing", ["\tIt sank.", "it sank"])
def test_the_last_turn_goes_on_if_it_looks_so(childs, closing):
    assert childs(TALK.format("E", "C") + closing) == f"{SAID} / it sank"


@pytest.mark.parametrize("end", ["\n", "\tlaughs\n"])
def test_a_form_above_the_talk(childs, headers, end):
    typed = FORM + TALK.format("Clinician", "Kit").replace(": ", ":\t").replace("\n", end)
    assert childs(typed) == SAID
    assert "|5;03.|" in headers(typed)[2]


def test_speech_with_a_fields_word_is_no_form(childs):
    typed = "0:01\tE\tWhat now?\tsmiles\n0:03\tC\tIt is story time.\tpoints\n0:05\tC\tYes.\tnods"
    assert childs(typed) == "it is story time / yes"


def test_a_remark_on_two_people_is_no_legend(childs):
    with pytest.raises(MorpipeError, match="cannot tell which speaker"):
        childs("Setting: T reads to child\n" + TALK.format("T", "K"))


@pytest.mark.parametrize("layout", [COPIED, "[ 00:00:0{1}.000 -->  00:00:0{1}.900 ] {0}: {2}\n"])
def test_timed_text(tiers, layout):
    read = tiers("".join(layout.format(*turn) for turn in TURNS), child="Kit Moss")
    first, second = (line for line in read if line.startswith("*CHI"))
    assert first.startswith("*CHI: he fell in . •3000_") and second.startswith("*CHI: it is wet .")


def test_blanks_among_a_recognizers_words(childs):
    words = [
        {"text": text, "start": at + step / 9, "end": at + (step + 1) / 9, "speaker_id": who}
        for who, at, said in TURNS
        for step, word in enumerate(said.split())
        for text in (word, " ")
    ]
    assert childs(json.dumps({"words": words}), child="Kit") == SAID


def test_an_offset_and_a_duration(tiers):
    times = ({"offsetMilliseconds": 1000 * at, "durationMilliseconds": 900} for _, at, _ in TURNS)
    phrases = [
        {"speaker": who, "nBest": [{"display": said}]} | time
        for (who, _, said), time in zip(TURNS, times, strict=True)
    ]
    assert "*CHI: he fell in . •3000_3900•" in tiers(json.dumps({"phrases": phrases}), child="Kit")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            "$ Child\n+ Language: Spanish\nC Va buscando+la para dar+se+la.",
            "buscándola para dársela",
        ),
        ("Lingua: italiano\nC: Ho 1 palla e 21 case.", "una palla e ventuno case"),
    ],
)
def test_spelling_that_the_next_piece_settles(childs, typed, said):
    assert childs(typed).endswith(said)


@pytest.mark.parametrize(
    "data",
    [
        "C: Hi.\nC: It’s wet.".encode("mac_roman"),
        "C: Hi.\nC: El pájaro.".encode("mac_roman"),
        "C: Hi.\nC: Он лезет.".encode("cp1251"),
        "C: Hi.\nC: A café.\n".encode() + "C: It’s wet.".encode("cp1252"),
    ],
)
def test_another_encoding_is_refused(childs, data):
    with pytest.raises(MorpipeError, match=r"sample.txt:2: not text in UTF-8"):
        childs(data)


def test_windows_1252_with_its_own_runs_of_signs(childs):
    typed = "Langue : français\nC: « Créé » à l’école… Ça, c’est ÉTÉ."
    assert childs(typed.encode("cp1252")) == childs(typed)
