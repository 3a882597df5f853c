"""What headings state, the sample's languages, and facts that contradict each other."""

import pytest

from morpipe import MorpipeError, chat_extract
from morpipe.samples.text2chat import convert

TALK = "\nE: What is it?\nC: It is a big dog.\n"
SPANISH = "\nC: El niño tenía una rana.\nC: La rana se fue por la ventana.\n"


@pytest.mark.parametrize(
    ("heading", "header"),
    [
        ("Name: Kit Age: 4;2 Sex: F", "|4;02.|female|"),
        ("Name\tKit\tAge\t4;2", "CHI Kit Target_Child"),
        ("Kit Moss (4;2)", "|4;02.|"),
        ("**Age:** 4 years and 2 months", "|4;02.|"),
        ("Edad: 4 años y 2 meses\nSexo: femenino", "|4;02.|female|"),
        ("Date de naissance : 3 février 2020\nDate : 5 avril 2024", "|4;02.|"),
        ("Age: 4\nDOB: 2020-03-14\nDate: 2024-05-20", "|4;02.|"),
        ("Mother's name: Ann\nName: Kit\nChild: Kit Moss\nMental age: 3;0", "CHI Kit Target"),
        ("Task: story retell\nContext: classroom", "@Types: cross, narrative, unspecified"),
        ("Language sample: play with a farm", "cross, conversation,"),
        ("Narrative sample", "cross, narrative,"),
        ("Tarea: narración", "cross, narrative,"),
        ("Dialect: African American English", "@Comment: Dialect of CHI: AAE"),
        ("Language: American English", "@Languages: eng"),
    ],
)
def test_a_heading(headers, heading, header):
    assert header in "\n".join(headers(heading + TALK))


def test_options_prevail_and_reach_the_records(tmp_path):
    sample = f"Task: play\nDialect: SWE{TALK}".encode()
    chat = convert(sample, "s", task="narrative", dialect="AAE", cut=False).text
    (path := tmp_path / "s.cha").write_text(chat, encoding="utf-8")
    *_, record = chat_extract(path)
    assert (record["task"], record["dialect"]) == ("narrative", "AAE")


@pytest.mark.parametrize(
    ("sample", "message"),
    [
        (f"Age: 4;2\nAge: 5;0{TALK}", "s:2: two ages: '5;0' here, and '4;2' on line 1; give --age"),
        (f"Age: 4;2\nDOB: 2018-01-01\nDate: 2024-05-20{TALK}", "'4;2' here, and '6;04 by the"),
        (f"Name: Kit Moss{TALK}Name: Bo Moss{TALK}", "two children: 'Bo Moss' here, and 'Kit"),
        (f"Child: Kit Moss{TALK}\nChild: Bo Lee{TALK}", "two children"),
        (f"Date: 2024-01-01{TALK}Date: 2024-06-01{TALK}", "two dates"),
        (f"Sex: F\nGender: boy{TALK}", "two sexes"),
        (f"Language: English\nLanguage: French{TALK}", "two languages"),
        (f"Language: English{SPANISH}", "says 'English', but the child's words are Spanish"),
        (f"Language: Elvish{TALK}", "not a language that we know"),
        ("C: Der Hund läuft in den Garten.\nC: Wir gehen jetzt.", "cannot tell the sample's lang"),
        ("C: O menino tinha uma rã.\nC: Ela não está em casa.", "cannot tell the sample's lang"),
        (f"{SPANISH * 3}C: The boy was looking for the frog.", "give --lang spa,eng"),
        ("C: I want the Schmetterling@s now.", "no second language"),
    ],
)
def test_it_stops_and_asks(sample, message):
    with pytest.raises(MorpipeError) as raised:
        convert(sample.encode(), "s", cut=False)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("said", "lang"),
    [
        ("Tengo un perro. Dámelo, es del niño.", "spa"),
        ("Il est où le chien ? C'est au bébé.", "fra"),
        ("Il cane è nella scatola. Voglio la palla.", "ita"),
        ("No.", "eng"),
        ("Wabbit goed dere. Me no wanna.", "eng"),
    ],
)
def test_the_language_is_told_from_the_words(headers, said, lang):
    assert headers(f"C: {said}")[0] == f"@Languages: {lang}"


def test_each_sentence_has_its_own_language(tiers):
    said = "C: Tengo 2 perros. I have 2 dogs. [- eng] No. Estaban chasing@s al perro."
    assert tiers(said, lang="spa,eng") == [
        "*CHI: tengo dos perros .",
        "*CHI: [- eng] I have two dogs .",
        "*CHI: [- eng] no .",
        "*CHI: estaban chasing@s al perro .",
    ]


def test_marks_on_every_word_are_the_utterances(tiers):
    assert tiers("C: big@s dog@s. [- eng] perro@s.", lang="spa,eng") == [
        "*CHI: [- eng] big dog .",
        "*CHI: perro .",
    ]


def test_a_mark_brings_its_language_in(headers):
    assert headers("C: I want the perro@s and the big ball.")[0] == "@Languages: eng, spa"
    assert headers("C: I want it.\nC: [- deu] Nein danke.")[0] == "@Languages: eng, deu"


def test_each_unit_keeps_its_line_and_its_mazes():
    sample = b"E: What?\nC: The frog jumped out and the the boy woke up.\nC: Yes."
    conversion = convert(sample, "s")
    assert (conversion.origins, conversion.cuts) == ([1, 2, 2, 3], {2})
    assert conversion.mazes == {2: ["the"]}
