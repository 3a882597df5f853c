"""The page of ud2html, as text and in headless browsers."""

import json
import re

import pytest

ATTACK = '</script><script>document.title="hit"</script><!--<img src=x onerror=alert(1)>'
FILLERS = 90
TOTAL = FILLERS + 10
PHONE = (500, 700)  # Firefox's narrowest window


@pytest.fixture(scope="module")
def records(tagged, from_tiers):
    records = from_tiers(
        "*MOT: didn't Ann's ducks swim ? \x1565000_66000\x15",
        "%mor: aux|do-Fin-Past-P3-irr~part|not propn|Ann~part|s noun|duck-Plur verb|swim-Inf-S ?",
        "%gra: 1|6|AUX 2|6|ADVMOD 3|5|NMOD-POSS 4|3|CASE 5|6|NSUBJ 6|0|ROOT 7|6|PUNCT",
        "*CHI: I swimmed [: swam] [* m] .",
        "%mor: pron|I-Prs-Nom-S1 verb|swim-Fin-Ind-Past-S1-irr .",
        "%gra: 1|2|NSUBJ 2|0|ROOT 3|2|PUNCT",
        "*CHI: no tiers on all_gone .",
        "*CHI: I 0am [*] 0on &=part going [= on] .",
        "*CHI: xxx .",
        "*CHI: moo@o .",
        "%mor: on|moo .",
        "%gra: 1|0|ROOT 2|1|PUNCT",
    )
    records[0]["ud"][4]["misc"] += "|Confidence=0.8"
    records[1]["ud"][1]["misc"] += "|Confidence=0.57"
    records[5]["ud"][0]["misc"] += "|Confidence=0.1"
    hostile = tagged("x/X", main=ATTACK, speaker=ATTACK, file=ATTACK, words=[ATTACK])
    hostile["ud"][0] |= {"form": ATTACK, "lemma": ATTACK}
    long = tagged("long/ADJ " * 40)
    for word in long["ud"][1:-1]:
        word["head"] = word["id"] - 1
    long["ud"][35]["misc"] = "Confidence=0.99|ParseConfidence=0.3"
    records += [hostile, tagged("הילד/NOUN רץ/VERB", lang="heb"), long]
    records += [tagged("a/DET middling/ADJ tree/NOUN " * 4)]
    return records + [tagged(f"filler{number}/X", line=100 + number) for number in range(FILLERS)]


@pytest.fixture(scope="module")
def html(run, records):
    return run("ud2html", "--title", ATTACK, stdin=records).out


@pytest.fixture(scope="module")
def address(html, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    path.write_text(html, encoding="utf-8")
    return path.as_uri()


@pytest.fixture
def page(tab, address):
    tab.open(address)
    return tab


def shown(page):
    return page.texts(".main")


def article(number):
    return f"article[data-number='{number}']"


def test_no_text_becomes_markup(html):
    assert (html.count("<script"), html.count("<img"), html.count("<!--")) == (2, 0, 0)
    assert "default-src 'none'" in html


def test_speakers_are_chosen(run, records):
    html = run("ud2html", "--speaker", "mother", stdin=records).out
    [line] = re.findall(r'^\{"file".*', html, re.MULTILINE)
    assert json.loads(line)["speaker"] == "MOT"


def test_a_script_is_shown_as_text(page):
    for part in (
        ".main",
        ".speaker",
        ".form",
    ):
        assert page.texts(f"{article(6)} {part}") == [ATTACK]
    assert page.texts(f"{article(6)} :is(a, .divider)") == [ATTACK.split("/")[-1]] * 2
    assert page.js("document.title") == ATTACK
    page.set("q", "<script>")
    assert page.texts(".main mark") == ["<script>"]


def test_an_utterance_has_its_place_tiers_and_arcs(page):
    first = article(0)
    assert shown(page)[0] == "didn't Ann's ducks swim ?"
    assert page.texts(f"{first} .place") == ["target child aged 2;06 · 1:05 · f.cha:7"]
    ducks = page.texts(f"{first} .word[data-id='5'] > *")
    assert ducks == ["ducks", "noun|duck", "Plur", "5|6|NSUBJ", "80% sure"]
    middles = [(word["left"] + word["right"]) / 2 for word in page.boxes(f"{first} .word")]
    for dependent, head in enumerate([6, 6, 5, 3, 6, 6], 1):
        [arc] = page.boxes(f"{first} .arc[data-id='{dependent}']")
        ends = sorted([middles[dependent - 1], middles[head - 1]])
        assert [arc["left"], arc["right"]] == pytest.approx(ends, abs=13)
    page.click(f"{first} .word")
    assert page.texts(".word.lit .form") == ["did", "swim"]
    page.click("[name=plain]")
    page.click("[name=tiers]")
    assert (page.is_visible(".arc"), page.is_visible(".tiers")) == (False, True)
    assert page.texts(".reason") == ["No word to tag: it is unintelligible or was not transcribed"]


def test_hebrew_runs_from_right_to_left(page):
    first, second = page.boxes(f"{article(7)} .word")
    [arc] = page.boxes(f"{article(7)} .arc.forward")
    assert second["left"] < arc["left"] < second["right"] <= first["left"] + 1 < arc["right"]


def test_search(page):
    ducks, swam, gone = shown(page)[:3]
    for query, found in {
        "DUCK": [ducks],
        "didn’t": [ducks],
        "verb|swim": [ducks, swam],
        "swim plur": [ducks],
        '"swimme"': [],
        '"I swam"': [swam],
        '"i swimmed"': [swam],
        '"swim"': [ducks],
        '"on"': [gone],
        '"part"': [],
        '"tagged"': [],
        '"Ann"': [],
        "“all_gone”": [gone],
        "tagged": [],
        "part": [ducks],
        "nmod-poss": [ducks],
        "ron": [],
        "[* m]": [swam],
    }.items():
        page.set("q", query)
        assert shown(page) == found, query
        assert page.is_visible("#none") == (not found)
    assert page.texts("#count") == [f"1 of {TOTAL} utterances: [* m]"]
    assert "whole spoken words" in page.texts("#help")[0]


def test_what_ud_grep_matched_is_marked(run, tab, records, tmp_path):
    def marks(query, source):
        path = tmp_path / "hits.html"
        path.write_bytes(run("ud2html", stdin=run("ud-grep", query, stdin=source)).data)
        tab.open(path.as_uri())
        return tab.texts(".main mark"), tab.texts(".found .form")

    assert marks('[lemma="not"]', records) == (["didn't"], ["n't"])
    assert marks("swimmed", records) == (["swimmed [: swam]"], ["swam"])
    untagged = {"main": "😀 go [/] go home .", "words": ["😀", "go", "home"]}
    assert marks("go", [untagged]) == (["go"], [])
    assert tab.js("$('mark').previousSibling.textContent") == "😀 go [/] "


def test_filters_make_a_worklist_that_survives_in_the_address(page):
    ducks, swam, gone, omitted, unclear, _, _, _, long = shown(page)[:9]
    lists = {"untagged": [gone, omitted], "errors": [swam, omitted], "wordless": [unclear]}
    for show, found in (lists | {"0.7": [swam, long]}).items():
        page.set("show", show)
        assert shown(page) == found
    page.set("show", "0.9")
    page.set("order", "doubt")
    assert shown(page) == [long, swam, ducks]  # and not moo@o, which nobody can correct
    assert page.texts(f"{article(8)} .sure") == ["arc 30% sure"]
    assert page.texts("[name=speaker] option")[1:3] == ["MOT (1)", "CHI (2)"]
    page.set("speaker", "MOT")
    assert shown(page) == [ducks]
    assert "With [*] codes (0)" in page.texts("[name=show] option")
    assert page.js("location.hash") == "#speaker=MOT&show=0.9&order=doubt"
    page.click("[type=reset]")
    page.wait(f"$('#count').textContent == '{TOTAL} utterances'")


def test_the_doubtful_word_is_in_sight_on_a_phone(tab, address):
    tab.open(f"{address}#order=doubt", PHONE)
    assert tab.is_in_sight(f"{article(8)} .doubtful")


def test_an_address_gives_one_view_or_says_why_not(page, address):
    page.click("[name=plain]")
    page.go(f"{address}#file=lost.cha&speaker=MOT")
    page.wait("!$('#notice').hidden")
    assert page.texts("#notice") == ["This page has no file “lost.cha”, so that filter is off."]
    assert (len(shown(page)), page.is_visible(".arc")) == (1, True)


def test_a_reload_keeps_the_place(tab, address):
    tab.open(f"{address}#q=filler")
    tab.press(*"j" * 60)
    [before] = tab.boxes("article:focus")
    tab.wait("history.state?.number == $('article:focus').dataset.number")
    tab.reload()
    assert tab.texts("article:focus .main") == ["filler59"]
    assert tab.boxes("article:focus")[0]["top"] == pytest.approx(before["top"], abs=2)

    tab.open(f"{address}#at=70")
    tab.click("[name=plain]")
    assert tab.is_in_sight(".here")
    tab.reload()
    assert (tab.texts(".here .main"), tab.is_in_sight(".here")) == (["filler59"], True)
    assert not tab.is_visible(".arc")


def test_the_keyboard_alone_goes_to_a_match_its_context_and_back(page):
    focused = "article:focus .main"
    page.press(*"/filler5", "Enter", *"jjk")
    assert page.texts(focused) == ["filler50"]
    for way_back in (lambda: page.press("Escape"), lambda: page.js("history.back()")):
        page.press("c")
        page.wait("$('.here')")
        assert (page.texts(".here .main"), page.is_in_sight("#back")) == (["filler50"], True)
        page.press("k")
        assert page.texts(focused) == ["filler49"]
        way_back()
        page.wait("$('[name=q]').value == 'filler5'")
        assert (page.texts(focused), page.is_visible("#back")) == (["filler50"], False)


def test_more_is_drawn_at_either_end(tab, address):
    tab.open(f"{address}#top=60")
    drawn = len(shown(tab))
    assert drawn < FILLERS
    tab.js("$('#earlier').click()")
    assert tab.texts("article:focus .main") == ["filler36"]
    drawn = len(shown(tab))
    tab.press("End")
    tab.wait(f"$$('article').length > {drawn}")


def test_paper_gets_every_utterance_legibly_and_within_its_width(page, printed):
    [boxes] = printed("A4", "-bbox")
    words = re.findall(r'yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', boxes)
    texts = [text for *_, text in words]
    assert f"filler{FILLERS - 1}" in texts and "Search" not in texts
    assert texts.count("long") == 120  # on the line, and twice in the wrapped tree
    labels = [float(bottom) - float(top) for top, _, bottom, text in words if text == "dep"]
    assert len(labels) > 10 and min(labels) >= 6.5  # the height of a line of 6 pt


def test_the_context_view_prints_the_exchange(tab, address, printed):
    tab.open(f"{address}#at=61")
    assert set(re.findall(r"filler(\d+)", "".join(printed()))) == set(map(str, range(45, 56)))


def test_a_context_prints_after_scrolling_far_and_reloading(tab, address, printed):
    tab.open(f"{address}#at=21")
    tab.press(*"j" * 50)
    tab.wait("history.state?.number == 70")
    tab.reload()
    assert set(re.findall(r"filler(\d+)", "".join(printed()))) == set(map(str, range(5, 16)))


def test_back_to_the_list_goes_to_the_hit(tab, address):
    tab.open(f"{address}#q=filler5")
    tab.press(*"jjjc")
    tab.wait("$('.here')")
    tab.press(*"kkkkc")
    tab.wait("$('.here .main').textContent == 'filler47'")
    # The place is saved a little after scrolling, which may be after the link is followed.
    tab.js("[scrollBy(0, 99), $('#back').click(), savePlace()].length")
    tab.wait("!$('.here')")
    assert tab.texts("article:focus .main") == ["filler51"]


def test_the_keys_work_from_a_menu(tab, address):
    tab.open(f"{address}#at=61")
    for key, result in (
        ("j", "$('article:focus')"),
        ("/", "$('[name=q]:focus')"),
        ("Escape", "!$('.here')"),
    ):
        tab.js("$('[name=speaker]').focus()")
        tab.press(key)
        tab.wait(result)


@pytest.fixture
def show(run, tab, tmp_path):
    def show(records, fragment=""):
        path = tmp_path / "shown.html"
        path.write_bytes(run("ud2html", stdin=records).data)
        tab.open(path.as_uri() + fragment)
        return tab

    return show


SPELLINGS = [
    "go(t) it",
    "(be)cause",
    "g:o be",
    "go^ing",
    "go [/] dog",
    "g(o) , go",
    "went [: go] it",
]


@pytest.fixture(scope="module")
def spelled(from_tiers):
    return from_tiers(*(f"*CHI: {main} ." for main in SPELLINGS), "*MOT: dunno [: don't know] it .")


def test_a_quoted_term_finds_what_ud_grep_finds(run, show, spelled):
    page = show(spelled)
    for query in ("go", "be", "(be)cause", "going", "go*", "go it", "went", "go go", "dunno it"):
        page.set("q", f'"{query}"')
        found = run("ud-grep", query, stdin=spelled).records
        assert shown(page) == [record["main"] for record in found], query
    page.set("q", '"go"')
    assert page.texts(".main mark") == ["g:o", "g(o)", "go", "went [: go]"]


def test_a_plain_word_finds_that_word_first(show, spelled):
    page = show(spelled, "#q=go")
    assert shown(page) == [f"{SPELLINGS[at]} ." for at in (2, 5, 6, 0, 3, 4)]
    assert page.texts(f"{article(0)} .divider") == ["In part of a word, or in a tag"]
    page.set("q", "not")
    assert shown(page) == []


def test_gaps_show_in_a_context(run, show, spelled):
    page = show(run("ud-grep", "got | because | dunno", stdin=spelled), "#at=2")
    assert (
        page.texts(".gap")
        == page.texts(f"{article(2)} .gap")
        == ["⋯ 5 utterances are not on this page"]
    )


def test_each_age_says_whose_it_is(show, tagged):
    page = show([tagged("a/X", speaker="ROS", months=59, child_months=30)])
    assert page.texts(".place") == ["ROS aged 4;11, target child aged 2;06 · f.cha"]


def test_conversation_analysis_is_shown_and_marked(run, show):
    main = "\x02\x01G\x02\x02o:d I= went (some where) \x02\x01d\x02\x02o:wn."
    records = run("chat-extract", stdin=f"@Begin\n@Options:\tCA\n*A:\t{main}\n")
    page = show(run("ud-grep", "god | down", stdin=records))
    assert shown(page) == ["Go:d I= went (some where) do:wn."]
    assert page.texts(".main mark") == ["Go:d", "do:wn"]


def test_no_folder_is_named(run, tagged):
    paths = ["/clinic/Surname_4471/s.cha", "Surname_12/s.cha", "C:\\Surname\\t.cha"]
    html = run("ud2html", stdin=[tagged("a/X", file=path) for path in paths]).out
    assert "Surname" not in html
    assert re.findall(r'^\{"file":"(.*?)"', html, re.MULTILINE) == ["s.cha", "s.cha (2)", "t.cha"]
