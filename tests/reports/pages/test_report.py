"""The page of chat-report, as text and in headless browsers."""

import html
import re
from pathlib import Path

import pytest

from morpipe import chat_report

SAMPLE = Path(__file__).parents[3] / "examples" / "sample.txt"
MARKUP = "<img/src=x/onerror=alert(1)>"
CHAT = """@UTF8
@Begin
@Languages:\t{lang}
@Participants:\tCHI {name} Target_Child, MOT Mother
@ID:\t{lang}|test|CHI|{age}||||Target_Child|||
@ID:\t{lang}|test|MOT|||||Mother|||
{body}
@End
"""
# The tiers call `dogs` a verb, as no tagger would.
CORRECTED = """*CHI:\tit dogs .
%mor:\tpron|it-Prs-Nom-S3 verb|dog-Fin-Ind-Pres-S3 .
%gra:\t1|2|NSUBJ 2|0|ROOT 3|2|PUNCT"""


@pytest.fixture
def transcript(tmp_path):
    def write(body=CORRECTED, file="f.cha", age="4;02.", lang="eng", name="Ann"):
        path = tmp_path / file
        path.write_text(CHAT.format(lang=lang, name=name, age=age, body=body), encoding="utf-8")
        return path

    return write


def words_of(page):
    text = re.sub(r"</?(?:b|i|u|q|mark|bdi)\b[^>]*>", "", page.partition("<main>")[2])
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", text)).split())


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    chat_report(SAMPLE, output=path)
    return path.as_uri()


def test_the_figures_are_those_of_ud2profile(run):
    records = run("fast-tag", stdin=run("chat-extract", stdin=run("text2chat", SAMPLE)))
    header, row = run(
        "ud2profile", "--speaker", "CHI", "--to", "tsv", stdin=records
    ).out.splitlines()
    cells = dict(zip(header.split("\t"), row.split("\t"), strict=True))
    for page in (
        run("chat-report", SAMPLE).out,
        run("ud2profile", "--to", "html", stdin=records).out,
    ):
        text = words_of(page)
        assert f"{float(cells['mlu_words']):.2f} MLU in words" in text
        assert f"The score is {cells['ipsyn']} of 118" in text
        assert "within the typical range for ages 4;0 to 4;5" in text
        assert "2 left out: they could not be fully made out" in text
        assert "he falled [fell] in the mud." in text
        assert "Rice, Smolik" in text and "This is not a diagnosis" in text
        assert "This sample is small" not in text


def test_a_files_own_tiers_count_where_they_align(run, transcript):
    stale = "*CHI:\tmore big cookies .\n%mor:\tnoun|cookie .\n%gra:\t1|0|ROOT 2|1|PUNCT"
    result = run("chat-report", transcript(f"{CORRECTED}\n{stale}"))
    text = words_of(result.out)
    assert "Regular third person -s 1 it dogs." in text
    assert (
        "own tags were used for 1 utterance" in text
        and "1 utterance had tiers that do not fit" in text
    )
    assert "This sample is small. It has 2 utterances" in text
    assert (result.status, "only 2 utterances to count" in result.err) == (0, True)


def test_none_of_clans_old_tiers_is_used(transcript):
    old = (
        "*CHI:\tmore cookie .\n%mor:\tqn|more n|cookie .\n%gra:\t1|2|QUANT 2|0|INCROOT 3|2|PUNCT\n"
    )
    text = words_of(chat_report(transcript(2 * old + CORRECTED), child="C").html)
    assert "in CLAN's old style, and were not used" in text and "own tags" not in text


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"age": "2;06."}, "within the typical range for ages 2;6 to 2;11"),
        ({"age": "8;11.20"}, "below the typical range for ages 8;6 to 8;11"),
        ({"age": "2;05.29"}, "no comparison with other children, because the norms have no group"),
        ({"age": ""}, "because the sample does not give the speaker's age"),
        ({"lang": "fin", "body": "*CHI:\tiso koira ."}, "norms are for samples wholly in English"),
        ({"body": "*CHI:\txxx ."}, "It has 0 utterances to count"),
    ],
)
def test_the_comparison_or_why_there_is_none(transcript, options, said):
    text = words_of(chat_report(transcript(**options)).html)
    assert said in text
    assert ("typical range" in text) == ("typical range" in said)


def test_other_norms(run, transcript, tmp_path):
    (tmp_path / "ours.csv").write_text(
        "Source: our clinic\nfrom,to,words,words_sd\n12,23,1.2,0.4\n"
    )
    result = run("chat-report", transcript(), "--norms", tmp_path / "ours.csv", "--age", "1;6")
    text = words_of(result.out)
    assert "2.00 words, which is above the typical range for ages 1;0 to 1;11" in text
    assert "2.0 SD above the mean of 1.20" in text and "Norms: our clinic." in text


def test_several_files_show_the_change_and_a_bad_one_is_named(run, transcript, tmp_path):
    (tmp_path / "early.txt").write_text("Age: 2;0\nC: Ball.")
    (tmp_path / "bad.txt").write_text("A: Hi.\nB: Hi.")
    result = run("chat-report", transcript(), tmp_path / "bad.txt", tmp_path / "early.txt")
    text = words_of(result.out)
    assert "Over 2 samples, the average went from 1.00 to 3.00 morphemes" in text
    assert "bad.txt could not be read (cannot tell which speaker is the child" in text
    assert (result.status, result.out.count("<article>")) == (1, 1)
    ids = re.findall(r' id="(.*?)"', result.out)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#(.*?)"', result.out)) <= set(ids)


def test_two_children_are_not_joined_in_one_curve(run, transcript):
    result = run("chat-report", transcript(), transcript(file="g.cha", name="Bo"))
    assert (result.out.count("<article>"), "Change over time" in result.out) == (2, False)
    assert "the files name 2 children" in result.err


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--age", "3;0", "--age", "4;0"], 2, "2 ages for 1 file"),
        (["--age", "4.2"], 2, "'4.2' is not an age"),
        (["--child", "Bo"], 3, "no one speaker is 'Bo'; give --child with one of CHI"),
        (["-o", "f.cha"], 2, "the page would replace f.cha"),
    ],
)
def test_refusals(run, transcript, monkeypatch, options, status, message):
    monkeypatch.chdir(transcript().parent)
    result = run("chat-report", "f.cha", *options)
    assert (result.status, result.out, message in result.err) == (status, "", True)


def test_markup_in_a_name_or_a_word_stays_text(tab, transcript, tmp_path):
    path = transcript(
        f"*CHI:\ta dog [= {MARKUP}] .\n*CHI:\t{MARKUP} .", "&lt;b&gt;.cha", name=MARKUP
    )
    chat_report(path, output=tmp_path / "report.html", title=f"</title>{MARKUP}")
    tab.open((tmp_path / "report.html").as_uri())
    assert tab.js("[$$('img').length, $$('script').length]") == [0, 1]
    assert tab.texts("h1") == [tab.js("document.title")] == [f"</title>{MARKUP}"]
    assert MARKUP in tab.texts(".kicker")[0] and "&lt;b&gt;.cha" in tab.texts(".facts")[0]
    assert all(MARKUP in row for row in tab.texts(".transcript tbody tr"))


def test_the_keyboard_follows_a_point_to_its_utterance_and_back(tab, address):
    tab.open(address)
    tab.js("$$('.ipsyn summary').find((row) => row.textContent.startsWith('V7')).focus()")
    tab.press("Enter")
    assert tab.texts(".ipsyn [open] mark")[0].endswith(("ing", "gonna"))
    [word, _], [line, _] = tab.texts(".ipsyn [open] mark"), tab.texts(".ipsyn [open] a")
    tab.press("Tab", "Enter")
    tab.wait("$('tr:focus')")
    number, said, *_ = tab.texts("tr:focus td")
    assert (f"line {number}", word in said, tab.is_in_sight("tr:focus")) == (line, True, True)
    assert word in SAMPLE.read_text("utf-8").splitlines()[int(number) - 1]
    tab.click("#back")
    tab.wait("$('.ipsyn a:focus')")


def test_it_fits_a_phone(tab, address):
    tab.open(address, (360, 700))
    tab.js("$$('details').forEach((fold) => fold.open = true)")
    assert tab.js("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_three_sheets_at_most(tab, address, printed, paper):
    tab.open(address)
    tab.js("$$('details').forEach((fold) => fold.open = true)")
    sheets = printed(paper)
    assert len(sheets) in (2, 3)
    assert "not a diagnosis" in sheets[0] and "What was counted" in sheets[-1]
    assert "Relative clause" in " ".join("".join(sheets).split())
