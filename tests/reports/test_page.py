"""The page, as text and in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ATTACK = '</script><script>document.title="hit"</script><!--<img src=x onerror=alert(1)>'
FILLERS = 60


@pytest.fixture(scope="module")
def html(run, tagged, from_tiers):
    records = from_tiers(
        "*MOT: didn't Ann's ducks swim ? \x1565000_66000\x15",
        "%mor: aux|do-Fin-Past-P3-irr~part|not propn|Ann~part|s noun|duck-Plur verb|swim-Inf-S ?",
        "%gra: 1|6|AUX 2|6|ADVMOD 3|5|NMOD-POSS 4|3|CASE 5|6|NSUBJ 6|0|ROOT 7|6|PUNCT",
        "*CHI: I swimmed [: swam] [* m] .",
        "%mor: pron|I-Prs-Nom-S1 verb|swim-Fin-Ind-Past-S1-irr .",
        "%gra: 1|2|NSUBJ 2|0|ROOT 3|2|PUNCT",
        "*CHI: no tiers .",
    )
    records[0]["ud"][4]["misc"] += "|Confidence=0.8"
    records[1]["ud"][1]["misc"] += "|Confidence=0.57"
    hostile = tagged("x/X", main=ATTACK, speaker=ATTACK, file=ATTACK, words=[ATTACK])
    hostile["ud"][0] |= {"form": ATTACK, "lemma": ATTACK}
    records += [hostile, tagged("הילד/NOUN רץ/VERB", lang="heb"), tagged("long/ADJ " * 40)]
    records += [tagged(f"filler{number}/X", line=100 + number) for number in range(FILLERS)]
    return run("ud2html", "--title", ATTACK, stdin=records).out


@pytest.fixture(scope="module")
def tab():
    if not CHROMIUM:
        pytest.skip("no chromium on PATH")
    expect.set_options(timeout=30_000)  # a busy machine must not fail a test
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser.new_page(viewport={"width": 1000, "height": 600})
        browser.close()


@pytest.fixture
def page(tab, html, tmp_path):
    """The page, which must make no request and log no error."""
    path = tmp_path / "page.html"
    path.write_text(html, encoding="utf-8")
    requests, errors = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("console", lambda message: errors.append(message.text))
    tab.on("pageerror", lambda error: errors.append(error))
    tab.goto(path.as_uri())
    yield tab
    assert (requests, errors) == ([path.as_uri()], [])


def shown(page):
    return page.locator(".main").all_text_contents()


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(e => e.getBoundingClientRect())")


def test_no_text_becomes_markup(html):
    assert (html.count("<script"), html.count("<img"), html.count("<!--")) == (2, 0, 0)
    assert "default-src 'none'" in html


def test_a_script_is_shown_as_text(page):
    hostile = page.locator("article").nth(3)
    for part in (".main", ".speaker", ".form", "a"):
        assert hostile.locator(part).text_content() == ATTACK
    assert page.title() == ATTACK
    page.get_by_label("Search").fill("<script>")
    assert page.locator(".main mark").all_text_contents() == ["<script>"]


def test_an_utterance_has_its_place_tiers_and_arcs(page):
    first = page.locator("article").first
    assert shown(page)[0] == "didn't Ann's ducks swim ?"
    assert first.locator(".place").text_content() == "age 2;06 · 1:05 · f.cha:7"
    ducks = first.locator(".word").nth(4).locator("> *").all_text_contents()
    assert ducks == ["ducks", "noun|duck", "Plur", "5|6|NSUBJ", "80% sure"]
    words = boxes(page, "article:first-child .word")
    middles = [(word["left"] + word["right"]) / 2 for word in words]
    for dependent, head in enumerate([6, 6, 5, 3, 6, 6], 1):
        [arc] = boxes(page, f"article:first-child .arc[data-id='{dependent}']")
        ends = sorted([middles[dependent - 1], middles[head - 1]])
        assert [arc["left"], arc["right"]] == pytest.approx(ends, abs=13)
    first.locator(".word").first.hover()
    assert first.locator(".word.lit .form").all_text_contents() == ["did", "swim"]
    page.get_by_label("Hide arcs").check()
    page.get_by_label("Tiers as text").check()
    expect(first.locator(".arc").first).to_be_hidden()
    expect(first.locator(".tiers")).to_be_visible()


def test_hebrew_runs_from_right_to_left(page):
    first, second = boxes(page, "article:nth-child(5) .word")
    [arc] = boxes(page, "article:nth-child(5) .arc.forward")
    assert second["left"] < arc["left"] < second["right"] <= first["left"] + 1 < arc["right"]


def test_search(page):
    ducks, swam = shown(page)[:2]
    for query, found in {
        "DUCK": [ducks],
        "didn’t": [ducks],
        "verb|swim": [ducks, swam],
        "swim plur": [ducks],
        '"swimme"': [],
        '"I swam"': [swam],
        "nmod-poss": [ducks],
        "ron": [],
        "[* m]": [swam],
    }.items():
        page.get_by_label("Search").fill(query)
        assert shown(page) == found, query
        assert page.locator("#none").is_visible() == (not found)
    assert page.get_by_role("status").text_content() == f"1 of {FILLERS + 6} utterances: [* m]"


def test_filters_make_a_worklist_that_survives_in_the_address(page):
    ducks, swam, bare = shown(page)[:3]
    for show, found in {"untagged": [bare], "errors": [swam], "0.7": [swam]}.items():
        page.select_option("[name=show]", show)
        assert shown(page) == found
    page.select_option("[name=show]", "0.9")
    page.select_option("[name=order]", "doubt")
    assert shown(page) == [swam, ducks]
    page.select_option("[name=speaker]", "MOT")
    assert shown(page) == [ducks]
    assert page.url.endswith("#speaker=MOT&show=0.9&order=doubt")
    page.get_by_role("button", name="Clear").click()
    expect(page.get_by_role("status")).to_have_text(f"{FILLERS + 6} utterances")


def test_the_keyboard_alone_goes_to_a_match_its_context_and_back(page):
    focused = page.locator("article:focus .main")
    page.keyboard.press("/")
    page.keyboard.type("filler5")
    for key in ("Enter", "j", "j", "k"):
        page.keyboard.press(key)
    expect(focused).to_have_text("filler50")
    page.keyboard.press("c")
    expect(page.get_by_label("Search")).to_have_value("")
    page.keyboard.press("k")
    expect(focused).to_have_text("filler49")
    page.get_by_role("button", name="Show earlier").press("Enter")
    expect(focused).to_have_text("filler37")
    page.evaluate("history.back()")
    expect(page.get_by_label("Search")).to_have_value("filler5")
    expect(focused).to_have_text("filler50")


def test_scrolling_draws_the_rest(page):
    drawn = len(shown(page))
    assert drawn < FILLERS
    page.keyboard.press("End")
    expect(page.locator("article").nth(drawn)).to_be_attached()


def test_paper_gets_every_utterance_within_its_width(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 600})
    edges = [word["right"] for word in boxes(page, ".word")]
    has_controls = page.locator("form").is_visible()
    page.set_viewport_size({"width": 1000, "height": 600})
    page.emulate_media(media="screen")
    assert (len(shown(page)), has_controls) == (FILLERS + 6, False)
    assert max(edges) <= 680
