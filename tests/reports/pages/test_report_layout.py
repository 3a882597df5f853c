"""How the page of chat-report behaves, on a desk, on a phone and on paper."""

import re
from pathlib import Path

import pytest

from morpipe import chat_report

EXAMPLES = Path(__file__).parents[3] / "examples"
SAMPLE = EXAMPLES / "sample.txt"
MARKUP = "<img/src=x/onerror=alert(1)>"
PHONE = (360, 700)
WIDE, NARROW = "DejaVu Sans", "DejaVu Sans Condensed"
OPEN_ALL = "$$('details').forEach((fold) => fold.open = true)"


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    """Of a page on three conversations, and of one on a story with its norms."""
    folder = tmp_path_factory.mktemp("report")
    for age, month in [("2;08", "September 2023"), ("3;02", "March 2024")]:
        text = SAMPLE.read_text("utf-8").replace("4;02", age).replace("March 2025", month)
        (folder / f"{month}.txt").write_text(text, "utf-8")
    chat_report(SAMPLE, *folder.glob("*.txt"), output=folder / "Sam.html")
    chat_report(EXAMPLES / "story.docx", norms="enni", output=folder / "Maya.html")
    return {name: (folder / f"{name}.html").as_uri() for name in ("Sam", "Maya")}


def test_markup_in_a_name_or_a_word_stays_text(tab, transcript, tmp_path):
    path = transcript("a dog .", f"{MARKUP} .", file="&lt;b&gt;.cha", name=MARKUP)
    for title in ("", f"</title>{MARKUP}"):
        chat_report(path, output=tmp_path / "report.html", title=title, dialect=MARKUP)
        tab.open((tmp_path / "report.html").as_uri())
        assert tab.js("[$$('img').length, $$('script').length]") == [0, 1]
        assert tab.texts("h1") == [title or MARKUP] and MARKUP in tab.js("document.title")
        assert MARKUP in tab.texts(".facts")[0]
        assert ("&lt;b&gt;.cha" in tab.texts(".facts")[0]) == (not title)


def test_the_keyboard_follows_a_point_to_its_utterance_and_back(tab, addresses):
    tab.open(addresses["Sam"])
    tab.js("$$('.ipsyn summary').find((row) => row.textContent.startsWith('V7')).focus()")
    tab.press("Enter")
    [word, _], [line, _] = tab.texts(".ipsyn [open] mark"), tab.texts(".ipsyn [open] a")
    assert word.endswith(("ing", "gonna"))
    tab.press("Tab", "Enter")
    tab.wait("$('tr:focus')")
    number, said, *_ = tab.texts("tr:focus td")
    assert (f"line {number}", word in said, tab.is_in_sight("tr:focus")) == (line, True, True)
    assert word in SAMPLE.read_text("utf-8").splitlines()[int(number) - 1]
    tab.click("#back")
    tab.wait("$('.ipsyn a:focus')")


def test_back_leads_to_each_place_that_was_left(tab, addresses):
    tab.open(addresses["Sam"])
    links, places = [".longest a", ".change a", ".longest li + li a"], []
    for link in links:
        tab.js("$(a[0]).scrollIntoView({block: 'center'})", link)
        places.append(tab.boxes(link)[0]["top"])
        tab.click(link)
        tab.wait(f"!$('{link}').matches(':focus')")
    for link, top in reversed(list(zip(links, places, strict=True))):
        tab.click("#back")
        tab.wait(f"$('{link}').matches(':focus')")
        assert tab.boxes(link)[0]["top"] == pytest.approx(top, abs=2)
    assert not tab.is_visible("#back")


def test_the_transcripts_headings_stay_in_sight(tab, addresses):
    tab.open(f"{addresses['Maya']}#s1u45")
    tab.wait("$('tr:focus')")
    assert tab.boxes(".transcript tbody tr")[0]["bottom"] < 0
    assert tab.is_in_sight(".transcript th:last-child")


def test_the_letter_can_be_copied(tab, addresses):
    tab.open(addresses["Maya"])
    tab.click(".copy")
    tab.wait("$('.copy').textContent != 'Copy'")
    assert tab.js("getSelection().toString()").strip() == tab.texts("blockquote")[0]


@pytest.mark.parametrize("child", ["Sam", "Maya"])
def test_it_is_readable_and_easy_to_touch_on_a_phone(tab, addresses, child):
    tab.open(addresses[child], PHONE)
    tab.js(OPEN_ALL)
    width = tab.js("document.documentElement.clientWidth")
    assert tab.js("document.documentElement.scrollWidth") <= width
    assert all(cell["right"] <= width for cell in tab.boxes("td"))
    assert tab.js("$$('.change td').every((cell) => cell.scrollWidth <= cell.clientWidth)")
    assert min(box["height"] for box in tab.boxes("main :is(a, button, summary)")) >= 43.9
    if child == "Sam":
        assert tab.texts(".axis") == ["Sentence length, in morphemes", "Age, in years;months"]


@pytest.mark.parametrize(
    ("child", "paper", "font"),
    [
        ("Sam", "A4", WIDE),
        ("Sam", "A4", NARROW),
        ("Sam", "Letter", WIDE),
        ("Sam", "Letter", NARROW),
        ("Maya", "Letter", WIDE),
    ],
)
def test_it_prints_on_three_sheets_at_most(tab, addresses, printed, child, paper, font):
    tab.open(addresses[child])
    tab.js("document.documentElement.style.setProperty('font-family', `'${a[0]}'`)", font)
    tab.js(OPEN_ALL)
    sheets = [" ".join(sheet.split()) for sheet in printed(paper)]
    assert len(sheets) in (2, 3)
    assert all(f"{child} ·" in sheet for sheet in sheets)
    assert "not a diagnosis" in sheets[0] and "What was counted" in sheets[-1]
    [ipsyn] = [sheet for sheet in sheets if "Relative clause" in sheet]
    assert "two examples" in ipsyn and all(re.search(rf"\b{id}\b", ipsyn) for id in ("N10", "S20"))


def test_no_print_is_under_nine_points(chromium, addresses):
    chromium.open(addresses["Sam"])
    chromium.page.emulate_media(media="print")
    shown = "$$('main *').filter((node) => node.checkVisibility())"
    sizes = chromium.js(f"{shown}.map((node) => parseFloat(getComputedStyle(node).fontSize))")
    chromium.page.emulate_media(media="null")
    assert min(sizes) * 72 / 96 >= 9
