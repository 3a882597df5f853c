from pathlib import Path

import pytest

from morpipe import MorpipeError
from morpipe.measures.norms_file import norms_text, read_norms

HEADER = "from,to,words,words_sd\n"


def test_the_bundled_bands_run_from_two_and_a_half_to_nine():
    norms = read_norms()
    assert [(band.first, band.last) for band in norms.bands] == [
        (m, m + 5) for m in range(30, 108, 6)
    ]
    assert norms.band_of(53.9).spreads == {"mlu_morphemes": (4.57, 0.76), "mlu_words": (4.10, 0.65)}
    assert (norms.band_of(29.9), norms.band_of(108)) == (None, None)
    assert (norms.source[:4], norms.language) == ("Rice", "eng")


def test_the_released_sample_opens():
    norms = read_norms(Path(__file__).parents[1] / "released" / "norms-1.csv")
    assert norms[1:4] == ("an invented table", "nobody", "fra")
    assert norms.bands[0] == (24, 29, {"mlu_words": (2.1, 0.5)})


def test_the_sample_of_version_2_opens_and_is_written_back_the_same():
    path = Path(__file__).parents[1] / "released" / "norms-2.csv"
    norms = read_norms(path)
    assert (norms.task, norms.dialect, norms.correlation) == ("narrative", "AAE", 0.25)
    assert norms.counting[:4] == (50, {"bch"}, ("Frog", "Cat"), "salt")
    assert norms.accuracy == (10, 8, 40, 6)
    assert norms.bands[1].spreads == {"mlu_morphemes": (6.5, 1.1)}
    assert norms_text(norms) == path.read_text()


def test_what_version_1_ignored_is_still_ignored(tmp_path):
    remarks = "# morpipe norms 1\n# Task: ask Jo\n# First: edition\n"
    (tmp_path / "ours.csv").write_text(
        f"{remarks}from,to,words,words_sd,utterances\n30,35,2,1,many"
    )
    assert read_norms(tmp_path / "ours.csv").measures == ["mlu_words"]


def test_enni_has_length_and_tense_from_four_to_nine():
    norms = read_norms("ENNI")
    assert (norms.task, norms.bands[0].first, norms.bands[-1].last) == ("narrative", 48, 119)
    assert all({"mlu_morphemes", "tense"} <= band.spreads.keys() for band in norms.bands)
    assert (norms.accuracy.impaired, norms.accuracy.typical) == (25, 191)


def test_an_unknown_name_gets_the_known_ones():
    with pytest.raises(MorpipeError, match="name a file, rice or enni"):
        read_norms("eni")


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "30,35,2.5,0.5",
        '\ufeffOur norms;;;\r\n;;;\r\nFROM;TO;Words;Words SD\r\n"2;06";"2;11";2,5;0,5\r\n;;;\r\n',
        "MLU words (mean)\tMLU words SD\tAge from\tAge to\tn\r2.5\t0.5\t2:6\t2:11\t20\r",
    ],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, text):
    (tmp_path / "ours.csv").write_bytes(text.encode())
    assert read_norms(tmp_path / "ours.csv")[:2] == (
        [(30, 35, {"mlu_words": (2.5, 0.5)})],
        "ours.csv",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age,mlu\n30,2", "no norms found; the columns are from, to"),
        ("# morpipe norms 3\n", ":1: these are norms of version 3"),
        (f"# Task: juggling\n{HEADER}30,35,2,1", ":1: 'juggling' is not a task"),
        (f"# Counted: by eye\n{HEADER}30,35,2,1", ":1: 'by eye' is no way of counting"),
        (f"# Correlation: -1\n{HEADER}30,35,2,1", ":1: '-1' is not between"),
        (f"# Typical below: 5 of 4\n{HEADER}30,35,2,1", ":1: '5 of 4' is no share"),
        (HEADER + "2.6,2.11,2,1", ":2: '2.6' is not an age"),
        (HEADER + "30,35,2,0", ":2: '0' is not a number above 0"),
        (HEADER + "30,35,,", ":2: the row has no mean"),
        (HEADER + "35,30,2,1", ":2: the row's ages run backwards"),
        (HEADER + "30,36,2,1\n36,41,3,1", ":3: these ages overlap"),
        ("from;to;words;words_sd\n2;06;2;11;2;1", ":2: the row has more cells"),
    ],
)
def test_a_bad_table_is_named(tmp_path, text, message):
    (tmp_path / "ours.csv").write_text(text)
    with pytest.raises(MorpipeError, match=message):
        read_norms(tmp_path / "ours.csv")
