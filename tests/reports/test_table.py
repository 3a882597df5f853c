import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.reports.sheet import sheet_lines

REPORTS = ("ud2table", "ud2mlu", "ud2html")


def table(result, names, **dialect):
    rows = csv.DictReader(result.out.splitlines(), **dialect)
    return [[row[name] for name in names.split()] for row in rows]


def test_a_contraction_has_a_row_for_each_piece(run, from_tiers, tagged):
    names = "word_index word gra_index form lemma"
    expected = [
        ["1", "we're", "1", "we", "we"],
        ["1", "we're", "2", "'re", "be"],
        ["2", "done", "3", "done", "done"],
    ]
    records = from_tiers(
        "*CHI: we're done . \x15100_900\x15",
        "%mor: pron|we-Prs-Nom-P1~aux|be-Fin-Ind-Pres-P1 adj|done-S1 .",
        "%gra: 1|3|NSUBJ 2|3|COP 3|0|ROOT 4|3|PUNCT",
    )
    result = run("ud2table", stdin=records)
    assert table(result, names) == [*expected, ["", ".", "4", ".", "."]]
    assert result.out.splitlines()[2] == (
        "f.cha,7,1,test,CHI,Target_Child,30,30,100,900,,,eng,1,we're,,,,2,'re,be,AUX,,"
        "Mood=Ind|Number=Plur|Person=1|Tense=Pres|VerbForm=Fin,3,done,cop,aux|be-Fin-Ind-Pres-P1,,,,,,"
    )
    from_tagger = run("ud2table", stdin=[tagged("we/PRON~'re/AUX/be done/ADJ")])
    assert table(from_tagger, names)[:3] == expected


def test_a_replaced_word_has_what_was_said_and_its_code(run, from_tiers):
    records = from_tiers(
        "*MOT: I swimmed [: swam] [* m] .",
        "%mor: pron|I-Prs-Nom-S1 verb|swim-Fin-Ind-Past-S1-irr .",
        "%gra: 1|2|NSUBJ 2|0|ROOT 3|2|PUNCT",
    )
    assert table(run("ud2table", stdin=records), "form said errors months child_months") == [
        ["I", "", "", "", "30"],
        ["swam", "swimmed", "m", "", "30"],
        [".", "", "", "", "30"],
    ]


def test_indexes_are_those_of_gra_where_a_special_form_was_split(run, tagged):
    record = tagged("moo/NOUN~'s/PART cow/NOUN", marks=[{"word": 0, "form": "o"}])
    for word, confidence in zip(record["ud"], ("0.9", "0.4", "0.7"), strict=False):
        word["misc"] = f"Confidence={confidence}|Other=1"
    assert table(run("ud2table", stdin=[record]), "gra_index special_form mor confidence")[:2] == [
        ["1", "o", "on|moos", ""],
        ["2", "", "noun|cow", "0.7"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "＝A1"])
@pytest.mark.parametrize("command", ["ud2table", "ud2mlu"])
def test_a_formula_stays_text(run, tagged, command, text):
    assert table(run(command, stdin=[tagged("a/X", file=text)]), "file")[0] == [f"'{text}"]


@pytest.mark.parametrize(("form", "gem"), [("csv", "a;=4+4;b"), ("tsv", "a; @A1"), ("tsv", "a,=1")])
def test_a_formula_after_another_separator_is_quoted(run, tagged, form, gem):
    assert f'"{gem}"' in run("ud2table", "--to", form, stdin=[tagged("a/X", gem=gem)]).out


def test_tsv_and_the_byte_order_mark(run, tagged):
    result = run("ud2table", "--to", "tsv", "--bom", stdin=[tagged('é,"a/X', gem="a\tb")])
    assert result.data.startswith(b"\xef\xbb\xbffile\tline\t")
    assert table(result, "form gem", delimiter="\t")[0] == ['é,"a', "a b"]


@given(st.lists(st.text("a,;\"'\t\r\n\u2028=- é"), min_size=2, max_size=2), st.sampled_from(",\t"))
def test_a_row_is_one_line_of_harmless_cells(row, separator):
    _, line = sheet_lines("ab", [row], form="csv" if separator == "," else "tsv")
    [cells] = csv.reader(line.splitlines(), delimiter=separator)
    for cell, text in zip(cells, row, strict=True):
        assert not cell.strip().startswith(("=", "-"))
        assert " ".join(cell.split()).lstrip("' ") == " ".join(text.split()).lstrip("' ")


def test_utterances_without_rows_are_counted(run):
    result = run("ud2table", stdin=[{"words": ["a"]}, {"words": []}, {"words": ["a"], "skip": "x"}])
    assert (result.status, table(result, "form")) == (0, [])
    assert "1 utterance without tags" in result.err
    assert "no rows for 1 utterance that an earlier stage skipped" in result.err


@pytest.mark.parametrize("command", REPORTS)
def test_unaligned_words_fail_only_their_record(run, tagged, command):
    result = run(command, stdin=[tagged("a/X b/X", words=["ab"], line=7), tagged("c/X", gem="ok")])
    assert result.status == 1
    assert result.err.splitlines() == [
        f"{command}: f.cha:7: `ud` is not aligned with `words`; put realign first",
        f"{command}: 1 record failed",
    ]


@pytest.mark.parametrize("command", REPORTS)
def test_empty_input_gives_an_empty_report_and_a_transcript_none(run, command):
    empty, transcript = run(command), run(command, stdin="@UTF8\n@Begin\n")
    assert (empty.status, empty.err) == (0, "")
    assert empty.out.startswith(("file,", "<!doctype html>"))
    assert (transcript.status, transcript.out) == (3, "")
    assert "put chat-extract first" in transcript.err
