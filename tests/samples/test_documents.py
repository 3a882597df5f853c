"""Word, Excel, RTF, ELAN and Praat, in what is their own."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl import Workbook

from morpipe import MorpipeError


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_word_is_read_as_it_is_shown(childs, headers):
    document = docx.Document()
    document.sections[0].header.add_paragraph("Age: 4;2")
    paragraph = document.add_paragraph("E: What?\nC: He ")
    for change, text in (("del", "<w:delText>ran </w:delText>"), ("ins", "<w:t>fell</w:t>")):
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r>{text}</w:r></w:{change}>"))
    paragraph.add_run(" out").font.strike = True
    paragraph.add_run(" in.")
    document.add_table(1, 1).cell(0, 0).text = "E: Oh?\nC: Yes."
    assert childs(saved(document)) == "he fell in / yes"
    assert "|4;02.|" in headers(saved(document))[2]


def test_a_form_and_merged_cells_in_word(childs, headers):
    document = docx.Document()
    form = [["Name", "Kit", "Age", "4;2"]]
    talk = [["Speaker", "Utterance"], ["Mom", "What?"], ["Kit", "One."], ["", "Two."]]
    for rows in (form, talk):
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    table.cell(2, 0).merge(table.cell(3, 0))
    assert childs(saved(document)) == "one / two"
    assert "|4;02.|" in headers(saved(document))[2]


def test_another_sheet_is_a_heading(headers):
    book = Workbook()
    book.active.append(["Age", "4;2"])
    talk = book.create_sheet()
    for row in (["Speaker", "Text"], ["C", "Hi."]):
        talk.append(row)
    assert "|4;02.|" in headers(saved(book))[2]


def test_a_table_in_rtf(childs):
    rows = rb"Who\cell Text\cell\row Mom\cell Hi.\cell\row Kit\cell A caf\'e9.\cell\row"
    assert childs(rb"{\rtf1\ansi " + rows + b"}") == "a café"


def elan(*tiers):
    """Each tier is its attributes and one annotation. A parent is always the first."""
    xml = (
        '<TIME_SLOT TIME_SLOT_ID="s" TIME_VALUE="10"/><TIME_SLOT TIME_SLOT_ID="e" TIME_VALUE="90"/>'
    )
    for at, (attributes, text) in enumerate(tiers):
        kind, link = "ALIGNABLE_ANNOTATION", 'TIME_SLOT_REF1="s" TIME_SLOT_REF2="e"'
        if "PARENT_REF" in attributes:
            kind, link = "REF_ANNOTATION", 'ANNOTATION_REF="0"'
        value = f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE>"
        xml += f'<TIER {attributes}><{kind} ANNOTATION_ID="{at}" {link}>{value}</{kind}></TIER>'
    return f"<ANNOTATION_DOCUMENT>{xml}</ANNOTATION_DOCUMENT>"


@pytest.mark.parametrize(
    ("speech", "other", "note"),
    [
        ('TIER_ID="CHI"', 'TIER_ID="English" PARENT_REF="CHI"', "English"),
        ('TIER_ID="CHI"', 'TIER_ID="CHI-smiles"', "CHI-smiles"),
        ('TIER_ID="CHI" PARTICIPANT="Kit"', 'TIER_ID="hands" PARTICIPANT="Kit"', "hands"),
        ('TIER_ID="speech" PARTICIPANT="Child"', 'TIER_ID="Notes"', "Notes"),
    ],
)
def test_a_dependent_tier_is_no_speech(tiers, speech, other, note):
    expected = ["*CHI: hi . •10_90•", f"%com: {note}: wide"]
    assert tiers(elan((speech, "Hi."), (other, "wide"))) == expected


def test_text_under_a_tier_of_references(childs):
    tiers = ('TIER_ID="ref@CHI"', "a.001"), ('TIER_ID="tx@CHI" PARENT_REF="ref@CHI"', "Hi.")
    assert childs(elan(*tiers)) == "hi"


def test_a_tier_of_speakers(childs):
    assert childs(elan(('TIER_ID="text"', "Hi."), ('TIER_ID="speaker"', "Child"))) == "hi"


@pytest.mark.parametrize(
    ("named", "message"),
    [
        (['TIER_ID="default"'], "--child all"),
        (['TIER_ID="a" PARTICIPANT="C"', 'TIER_ID="b" PARTICIPANT="C"'], "whether 'a' or 'b'"),
    ],
)
def test_tiers_that_do_not_show_whose_they_are(childs, named, message):
    with pytest.raises(MorpipeError, match=message):
        childs(elan(*((tier, "Hi.") for tier in named)))
