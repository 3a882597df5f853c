"""One sample in every format, and files that are none."""

import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpipe import MorpipeError, chat_extract, fast_tag, text2chat, ud2mlu
from morpipe.chat.scanner import scan
from morpipe.samples.formats import READERS
from morpipe.samples.text2chat import convert

# As typed, in SALT, and in CHAT.
SAID = [
    ("He stopped the {}.", "He stop/ed the {}.", "he stopped the {} ."),
    ("Um, I I want 2 {}s.", "(Um I) I want two {}/s.", "&-um I [/] I want two {}s ."),
    ("Where’s Mr. Lee’s {}?", "Where/'s Mr Lee/z {}?", "where's Mr Lee's {} ?"),
    ("No, it’s my {}! (laughs)", "No, it/'s my {}! {{laughs}}", "no , it's my {} &=laughs !"),
    ("Mommy is getting the {}…", "Mommy is get/ing the {}>", "Mommy is getting the {} +..."),
    ("The tr- {} goes here.", "The (tr*) {} go/3s here.", "the &+tr {} goes here ."),
    ("A (unintelligible) {}.", "A X {}.", "a xxx {} ."),
    ("He goed to the {}.", "He goed|go to the {}.", "he goed to the {} ."),
    ("What is that {} doing?", "What is that {} do/ing?", "what is that {} doing ?"),
    ("Big {}.", "Big {}.", "big {} ."),
]
ROWS = [
    ("Mom" if at == 8 else "Child", *(form.format(noun) for form in forms))
    for noun in ("truck", "train", "tree", "tractor", "trumpet")
    for at, forms in enumerate(SAID)
]
TITLE = "Language sample at home"


def table(separator, title, case):
    sheet = csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n")
    sheet.writerows([[title, "", "", ""], ["", "", "", ""]] if title else [])
    sheet.writerow(map(case, ["Start", "End", "Speaker", "Text"]))
    sheet.writerows([at, at + 0.9, case(who), said] for at, (who, said, _, _) in enumerate(ROWS))
    return text.getvalue()


def cues(point, line):
    return "".join(
        f"{at + 1}\n00:00:{at:02}{point}000 --> 00:00:{at:02}{point}900\n{line(who, said)}\n\n"
        for at, (who, said, _, _) in enumerate(ROWS)
    )


def written(suffix, title="", case=str):
    segments = [
        {"start": at, "end": at + 0.9, "text": f" {said}", "speaker": case(who)}
        for at, (who, said, _, _) in enumerate(ROWS)
    ]
    return {
        "txt": f"{title}\n" + "".join(f"{case(who)}: {said}\n" for who, said, _, _ in ROWS),
        "slt": f"{title}\n$ Child, Mom\n" + "".join(f"{case(w[0])} {s}\n" for w, _, s, _ in ROWS),
        "csv": table(",", title, case),
        "semicolons.csv": table(";", title, case),
        "tsv": table("\t", title, case),
        "srt": f"{title}\n\n" + cues(",", lambda who, said: f"{case(who)}: {said}"),
        "vtt": f"WEBVTT {title}\n\n" + cues(".", lambda who, said: f"<v {case(who)}>{said}</v>"),
        "json": json.dumps({"language": "en", "segments": segments}, indent=1),
    }[suffix]


def read(path, text):
    path.write_text(text, encoding="utf-8")
    return list(chat_extract(path))


def words(records):
    return [(record["speaker"], record["words"], record["end"]) for record in records]


@pytest.fixture(scope="module")
def twin(tmp_path_factory):
    tiers = "".join(f"*{'MOT' if who == 'Mom' else 'CHI'}:\t{main}\n" for who, _, _, main in ROWS)
    return read(
        tmp_path_factory.mktemp("twin") / "f.cha", f"@Begin\n@Languages:\teng\n{tiers}@End\n"
    )


@pytest.mark.parametrize(
    "suffix", ["txt", "slt", "csv", "semicolons.csv", "tsv", "srt", "vtt", "json"]
)
def test_each_format_gives_the_words_and_the_mlu_of_its_twin(tmp_path, twin, suffix):
    plain = written(suffix)
    variants = [
        "\ufeff" + plain.replace("\n", "\r\n"),
        plain.replace("\n", "\r"),
        re.sub(r"\n\n+", "\n\n\n", plain) if "-->" in plain else plain.replace("\n", "\n\n"),
        written(suffix, TITLE, str.upper),
        written(suffix, TITLE, str.lower),
        plain,
    ]
    for name in ("no-suffix", f"sample.{suffix}"):
        for text in variants:
            (tmp_path / name).write_bytes(text.encode())
            records = read(tmp_path / "f.cha", text2chat(tmp_path / name, cut=False))
            assert words(records) == words(twin)
    ours, theirs = ([row.mlu_morphemes for row in ud2mlu(fast_tag(it))] for it in (records, twin))
    assert ours == theirs
    assert (records[7].get("time") == [7000, 7900]) == (suffix not in ("txt", "slt"))


@pytest.mark.parametrize(
    "sheet",
    [
        'Utterance,Who\nHi.,Mom\n"No, me.",Sam\nMine.,',
        "speaker,text\nMom,Hi.\nSam,No, me.\nSam,Mine.",
        'Who,What the child said,Utterance #\nMom,Hi.,1\nSam,"No, me.",2\nSam,Mine.,3',
        "Mom;Hi.\nSam;No, me.\nSam;Mine.",
        'Mom,Child Response\nHi.,"No, me."\n,Mine.',
        '#,Mom,Child\n1,Hi.,"No, me."\n2,,Mine.',
        'speaker\ttext\nMom\t"Hi.\nSam\tNo, me.\nSam\tMine.',
    ],
)
def test_layouts_of_a_table(tiers, sheet):
    assert tiers(sheet, "f.csv") == ["*MOT: hi .", "*CHI: no , me .", "*CHI: mine ."]


@pytest.mark.parametrize("row", ["{},{}", "{}\t\t{}", "{};{}", "{}: {}", "{} - {}"])
def test_a_table_is_told_from_typed_lines_without_a_header(tiers, row):
    rows = [row.format("Mom", "Hi."), row.format("Sam", "No, me.")] * 3
    title = ["Speakers: Mom, Child, Dad"] if row[2] in ": " else []
    assert tiers("\n".join(title + rows))[-6:] == ["*MOT: hi .", "*CHI: no , me ."] * 3


def test_a_tables_other_cells_are_kept(tiers, headers):
    sheet = "Age;4;2\nStart (ms);End (ms);Speaker;Text;Context\n500;900;C;Hi.;waves\n;;;;Break\n"
    assert tiers(sheet)[1:] == ["*CHI: hi . •500_900•", "%com: Context: waves", "@Comment: Break"]
    assert "|4;02.|" in headers(sheet)[2]


def test_captions_are_joined_and_cut_at_sentences(tiers):
    vtt = """WEBVTT

intro
00:01.000 --> 00:02.000 align:start
<v.loud Mom>Tom &amp; I <i>went</i>
to the

NOTE checked twice

00:02.000 --> 00:03.000
zoo.

00:04.000 --> 00:06.000
<v Sam>Me too. Me three.
"""
    assert tiers(vtt) == [
        "*MOT: Tom and I went to the zoo . •1000_3000•",
        "@Comment: checked twice",
        "*CHI: me too . •4000_5000•",
        "*CHI: me three . •5000_6000•",
    ]


def test_a_sentence_goes_on_under_a_repeated_label(tiers):
    said = ["[SPEAKER_00]: Well?", "[SPEAKER_01]: Yes. He is big", "[SPEAKER_01]: and brown."]
    srt = "".join(f"00:00:0{at},000 --> 00:00:0{at},900\n{it}\n\n" for at, it in enumerate(said))
    mains = [line.partition(" •")[0] for line in tiers(srt, child="speaker_01")]
    assert mains == ["*SP0: well ?", "*CHI: yes .", "*CHI: he is big and brown ."]


def captions(*texts):
    times = (f"00:00:0{at},000 --> 00:00:0{at + 1},000" for at in range(9))
    return "".join(f"{next(times)}\n{text}\n\n" for text in texts)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["He fell in.", "He fell in.\nIt is wet.", "It is wet."], "he fell in / it is wet"),
        (["C: He", "C: He fell", "C: He fell in.", "C: He fell in. Oh."], "he fell in / oh"),
        (["<u>Go</u> on.", "Go <u>on.</u>", "<u>Go</u> on.", "Go <u>on.</u>"], "go on / go on"),
        (["No.", "No.", "He fell.", "[Music]"], "no / no / he fell / &=music"),
    ],
)
def test_words_that_are_shown_again_count_once(childs, texts, expected):
    assert childs(captions(*texts), child="all") == expected


def test_a_caption_without_a_label(childs):
    assert childs(captions("C: One.", "Oh?", "C: Two.", "- And?", "E: Hm.")) == "one / two"
    assert childs(captions("C: One.", "Two.", "E: Oh?", "And?", "C: Six.")) == "one / two / six"


def test_a_cues_name_may_be_its_speakers(childs):
    cues = [
        f'{n} "{who}" (17)\n0:0{n}.000 --> 0:0{n}.900\nHi.\n'
        for n, who in enumerate(["Mom", "Sam"] * 2)
    ]
    assert childs("\n".join(["WEBVTT\n", *cues])) == "hi / hi"


def test_pieces_of_words_are_joined(childs):
    pieces = [
        {"start": at / 5, "end": at / 5 + 0.2, "text": it}
        for at, it in enumerate([" It", "'s", " all", " wet", "."])
    ]
    assert childs(json.dumps(pieces), child="all") == "it's all wet"


def test_words_keep_their_times(tiers):
    words = [("Hi.", 1, 1.2), ("I'm", 2, 2.1), ("4", None, None), ("now.", 2.5, 4)]
    listed = [dict(zip(["word", "start", "end"], word, strict=True)) for word in words]
    segment = {"text": "Hi. I'm 4 now.", "start": 1, "end": 4, "speaker": "C", "words": listed}
    assert tiers(json.dumps([segment])) == [
        "*CHI: hi . •1000_1200•",
        "*CHI: I'm four now . •2000_4000•",
    ]


def test_a_meetings_clock_starts_from_zero(tiers):
    assert tiers("[Mom] 14:03:01\nHi.\n[Sam] 14:03:04\nBye.")[0] == "*MOT: hi . •0_3000•"


def test_a_column_of_facts_is_a_heading(headers):
    sheet = "Child ID,Age,Speaker,Text\n7,4;2,E,Hi.\n{},4;2,C,Bye.\n"
    assert "|4;02.|" in headers(sheet.format(7))[2]
    with pytest.raises(MorpipeError, match="two children"):
        headers(sheet.format(8))


@pytest.mark.parametrize(
    "result",
    [
        [{"start": 1, "end": 2.5, "text": " Hi."}],
        {"text": "Hi.", "chunks": [{"timestamp": [1.0, 2.5], "text": "Hi."}]},
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": "Hi."}]},
    ],
)
def test_whispers_kin(tiers, result):
    assert tiers(json.dumps(result), child="all") == ["*CHI: hi . •1000_2500•"]


def test_bullets_never_go_back(tiers):
    sheet = "start,end,speaker,text\n5,9,C,One.\n6,10,C,Two.\n1,2,E,Three."
    assert [line[6:] for line in tiers(sheet)] == [
        "three . •1000_2000•",
        "one . •5000_9000•",
        "two . •9000_10000•",
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the sample is empty"),
        (b"[nobody speaks]", "no utterance found"),
        (b"PK\x03\x04", "cannot be read as a document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a .doc or .xls file"),
        (b"%PDF-1.7\nC: hi", "this is a PDF"),
        (b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0", "this is a recording"),
        (b"\x89PNG\r\n\x1a\n\0\0", "this is a picture"),
        (b'<talk>\n<u who="CHI">Hi.</u>\n</talk>', "this is XML"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>', "has a DOCTYPE"),
        (b"<ANNOTATION_DOCUMENT><TIER>", "cannot be read as an ELAN file"),
        (b'File type = "ooTextFile"\nObject class = "Pitch 1"', "TextGrid"),
        (b'{"segments": [', "stdin:1: broken JSON"),
        (b"@UTF8\n@Begin\n", "this is CHAT already"),
        (b'{"segments": [{"start": 1}]}', "holds no speech"),
        (b"1\n00:01 --> soon\nHi.", "stdin:2: cannot read the times"),
        (b'speaker,text\nC,"Hi.\nC,Bye.', "stdin:2: a quotation mark"),
        (b"text,speaker\nNo, me.,C", "stdin:2: the row has 3 cells"),
    ],
)
def test_a_bad_file_is_named(run, data, message):
    result = run("text2chat", stdin=data)
    assert (result.status, result.out, message in result.err) == (3, "", True), result.err


PIECES = [
    *"()[]{}<>*%&$+=-–…\"“”'’.,;:?!^~/|@#_\t\n\n\n     0",
    *("C: ", "C ", "E: ", "$ Child\n", "speaker,text\n", "00:00:01,000 --> 00:00:02,000\n"),
    *("I ", "dog ", "um ", "X ", "21", "/ed", "/*s", "[EO:went]", "[/]", "(laughs)", "é", "ˈ", "²"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, *READERS]))
def test_any_text_gives_sound_tiers_or_a_message(pieces, form):
    try:
        lines = convert(
            f"C: {''.join(pieces)}".encode(), "f", form=form, cut=False
        ).text.splitlines()
    except MorpipeError as error:
        assert error.place
    else:
        assert all(scan(line.split("\t")[1]).end for line in lines if line.startswith("*"))


@given(st.lists(st.sampled_from([*PIECES[:-16], " zebra ", " zebra "]), max_size=30), st.booleans())
def test_no_word_is_dropped(pieces, is_salt):
    said = "well " + "".join(pieces).replace("|", "")
    text = convert(
        f"C {said}".encode() if is_salt else f"C: {said}".encode(),
        "f",
        form="salt" if is_salt else "text",
        child="C",
        lang="eng",
        cut=False,
    ).text
    assert text.lower().count("zebra") >= said.count("zebra")
