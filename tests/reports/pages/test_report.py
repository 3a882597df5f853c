"""What the page of chat-report says, as a browser shows it."""

import re
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[3] / "examples"
SAMPLE, STORY = EXAMPLES / "sample.txt", EXAMPLES / "story.docx"
NO_COMPARISON = "There is no comparison with other children, because"
# The tiers call `dogs` a verb, as no tagger would.
CORRECTED = (
    "it dogs .",
    "%mor:\tpron|it-Prs-Nom-S3 verb|dog-Fin-Ind-Pres-S3 .",
    "%gra:\t1|2|NSUBJ 2|0|ROOT 3|2|PUNCT",
)
FIFTY = 25 * ["the dog wants a ball .", "I want the ball ."]
TABLE = """# Source: our clinic
# Task: narrative
from,to,mlu_morphemes,mlu_morphemes_sd,tense,tense_sd
4;00,4;11,5,0.5,90,10
"""


@pytest.fixture
def read(run, chromium, tmp_path):
    """Runs a command, and gives the text under a selector on its page, with every fold open."""

    def page_of(*arguments, command="chat-report", stdin=b"", status=0):
        result = run(command, *arguments, stdin=stdin)
        assert result.status == status, result.err
        (tmp_path / "page.html").write_bytes(result.data)
        chromium.open((tmp_path / "page.html").as_uri())
        chromium.js("$$('details').forEach((fold) => fold.open = true)")

        def text(selector="main"):
            found = chromium.js("$$(a[0]).map((node) => node.innerText)", selector)
            return " ".join(" ".join(found).split())

        text.html, text.err = result.out, result.err
        return text

    return page_of


# ---- One route to one page


def test_ud2profile_gives_the_same_page_and_the_same_figures(run, read, transcript):
    path = transcript(*FIFTY, "*MOT:\twhich one ?", "he go [: goes] [*] there .")
    records = run("fast-tag", stdin=run("chat-extract", "--names", path))
    page = read(path)
    assert page.html == run("ud2profile", "--to", "html", stdin=records).out
    table = run("ud2profile", "--speaker", "CHI", "--norms", "rice", "--to", "tsv", stdin=records)
    cells = dict(zip(*(line.split("\t") for line in table.out.splitlines()), strict=True))
    assert f"in words {float(cells['mlu_words']):.2f}" in page(".standing")


def test_other_speakers_can_be_chosen_and_an_unread_file_is_named(run, read, transcript):
    records = run("fast-tag", stdin=run("chat-extract", transcript("*MOT:\thello .", "hi .")))
    unread = [{"file": "Lee/g.cha", "error": "not UTF-8"}]
    options = "--to", "html", "--speaker", "CHI,MOT"
    page = read(*options, command="ud2profile", stdin=records.records + unread, status=1)
    assert page("h1") == "Language sample (1 of 2) Language sample (2 of 2)"
    assert "Not in this report: g.cha could not be read (not UTF-8)." in page(".warning")


def test_records_that_have_no_speaker_get_a_page(run, read):
    records = run("fast-tag", "--lang", "eng", stdin="I want a ball.\nShe is running.\n")
    page = read("--to", "html", command="ud2profile", stdin=records)
    assert "2 of 2 counted" in page(".facts") and "She is running." in page(".transcript")


# ---- The finding


def test_a_story_in_word_leads_with_length_and_tense_together(read):
    page = read(STORY, "--norms", "enni")
    assert page(".lead") == (
        "Taken together, sentence length and the use of tense are below the typical range "
        "for this age."
    )
    assert re.search(r"Maya used it in \d+ of \d+ places", page(".finding"))
    assert re.search(
        r"Of 25 children with a diagnosed .* Of 191 children without", page(".caution")
    )
    assert "This is not a diagnosis" in page(".caution")
    assert "Tense forms used" in page(".standing.below")
    letter = page("blockquote")
    assert letter.startswith("Maya gave a language sample of") and page(".lead") in letter
    assert "on 9 May 2025, at the age of 5 years, 3 months. The task was telling stories." in letter
    assert "most often missing" in letter and letter.endswith("is not a diagnosis.")


def test_low_tense_shows_in_the_headline_though_the_sum_is_typical(read, transcript, tmp_path):
    (tmp_path / "ours.csv").write_text(TABLE)
    lines = 37 * ["the dog wants a red ball ."] + 13 * ["the dog want a big red ball ."]
    page = read(transcript(*lines, task="narrative"), "--norms", tmp_path / "ours.csv")
    assert page(".lead").endswith("for this age, but the use of tense is below it.")
    assert "has not been measured for these norms" in page(".caution")
    assert "Norms: our clinic." in page(".bands")


def test_a_sum_outside_its_range_is_explained_where_neither_part_is(read, transcript, tmp_path):
    (tmp_path / "ours.csv").write_text(TABLE.replace("5,0.5,90,10", "6.25,0.5,89,10"))
    lines = 40 * ["the dog wants a ball ."] + 10 * ["the dog want a ball ."]
    page = read(transcript(*lines, task="narrative"), "--norms", tmp_path / "ours.csv")
    assert "are below the typical range" in page(".lead") and "Below" not in page(".bands")
    assert "each in range, but few children are this low in both" in page(".finding")


def test_the_page_says_which_part_is_low_and_what_was_needed(read, transcript, tmp_path):
    (tmp_path / "ours.csv").write_text(TABLE)
    lines = 50 * ["the dog want a ball ."]
    page = read(transcript(*lines, task="narrative"), "--norms", tmp_path / "ours.csv")
    assert page(".lead").endswith("for this age. Sentence length by itself is within it.")
    assert "more than 4 SD below the mean of 90%" in page(".standing")
    assert "0 of 50 needed, but missing in the dog want a ball" in page(".morphemes")
    assert "-s, as in “it rolls” (missing in 50 of 50 places, such as" in page("blockquote")


def test_length_alone_never_reassures(read):
    page = read(SAMPLE)
    assert page(".lead").startswith("There is no finding") and "typical" not in page(".finding")
    assert "to show tense" in page(".finding li:first-child") and "Within" in page(".bands")
    assert "Length alone cannot show" in page(".lead") and "Rice, Smolik" in page(".bands")
    assert "This sample is small" not in page()


def test_the_verdict_and_the_range_follow_one_rule(read, transcript):
    page = read(transcript(*39 * ["I want a ball ."], *11 * ["I want juice ."]))
    assert "3.78 Below 3.81 to 5.33" in page(".standing")
    assert page(".lead") == "Sentence length is below the typical range for this age."


def test_a_value_does_not_print_as_the_end_of_a_range_that_it_is_outside(
    read, transcript, tmp_path
):
    (tmp_path / "ours.csv").write_text(TABLE.replace("90,10", "90.2,10"))
    lines = 40 * ["the dog wants a ball ."] + 10 * ["the dog want a ball ."]
    page = read(transcript(*lines, task="narrative"), "--norms", tmp_path / "ours.csv")
    assert "80.0% Below 80.2% to 100.0%" in page(".standing")


def test_a_mean_is_called_one_and_low_words_are_not_passed_over(read, transcript):
    page = read(transcript(*27 * ["dogs want cats ."], *23 * ["I want dogs ."]))
    assert "This is close to the mean of 4.57" in page(".standing") and "0.0 SD" not in page()
    assert page(".lead").endswith("Sentence length in words is below the typical range.")


def test_a_sample_is_counted_as_its_norms_were(read, transcript):
    whole = read(transcript(*FIFTY))(".finding")
    page = read(transcript(*FIFTY, *5 * ["I +...", "the +/."]))
    assert page(".finding") == whole
    assert "10 left out: they broke off or trailed away, as in I…" in page(".about")


@pytest.mark.parametrize(
    ("about", "reason", "remedy"),
    [
        ({"task": "narrative"}, "conversation", "--norms enni"),
        ({"task": ""}, "task", "--task"),
        ({"age": ""}, "age", "--age"),
        ({"age": "2;05.29"}, "2;06 to 8;11", ""),
        ({"lang": "fin"}, "language", "--norms"),
    ],
)
def test_without_suitable_norms_there_are_figures_and_no_verdict(
    read, transcript, about, reason, remedy
):
    page = read(transcript(*FIFTY, **about))
    assert page(".lead").startswith(NO_COMPARISON) and reason in page(".lead")
    assert "sentences had 4.50 words" in page(".finding") and remedy in page(".finding aside")
    assert "typical" not in page() and "--" not in page(".lead, .caution, blockquote")


def test_the_task_can_be_given(read, transcript):
    page = read(transcript(*FIFTY, task=""), "--task", "conversation")
    assert "typical range" in page(".bands") and not page(".warning")
    page = read(STORY, "--task", "conversation")
    said = "The file gives its task as telling stories, but it was treated as conversation"
    assert said in page(".warning") and said in page.err


def test_dates_that_settle_no_age_are_named_as_the_cause(read, tmp_path):
    (tmp_path / "s.txt").write_text("DOB: 3/4/2020\nDate: 9/5/2024\nTask: play\nC: I want it.")
    assert "its dates may have the day or the month first" in read(tmp_path / "s.txt")(".lead")


def test_too_short_a_sample_is_set_against_nothing(read, transcript):
    page = read(transcript(*12 * ["ball ."]))
    assert "only 12 utterances, and at least 20 are needed" in page(".lead")
    assert "typical" not in page() and "Sentence length, in words 1.00" in page(".measures")


def test_a_wrong_form_is_not_called_missing(read, transcript):
    page = read(transcript("he drived the car ."))
    assert "“it broke” (different in 1 of 1 place" in page("blockquote")
    page = read(transcript("he fall [: fell] [*] down .", "it broke ."))
    assert "1 missing" in page(".tense") and "missing in 1 of 2 places" in page(".lacking")


def test_a_dialects_forms_are_no_errors(read):
    page = read(STORY, "--norms", "enni", "--dialect", "AAE")
    assert "has its own rules" in page(".finding") and "is no error" in page(".tense")
    assert "Taken together" not in page() and "Tense" not in page(".standing")
    assert "most often missing" not in page() and "irregular word" not in page()


# ---- What opens onto utterances


def test_tense_opens_onto_its_clauses_and_the_lacks_are_a_baseline(read, transcript):
    page = read(transcript("he want a ball .", "she like it .", "it fits .", "she is running ."))
    assert "in 2 of 4 places" in page(".finding")
    assert re.search(
        r"1 of 3 .* Without it: he want a ball\. line \d+ she like it\. line \d+ With it: it fits",
        page(".tense details"),
    )
    assert "missing in 2 of 3 places. he want a ball." in page(".lacking")


def test_each_cut_and_maze_of_the_program_shows(read, tmp_path):
    (tmp_path / "s.txt").write_text("E: Go on.\nC: The the dog ran and he fell in the pond.\n")
    page = read(tmp_path / "s.txt")
    assert "cut the typed text in 1 place" in page(".about")
    assert "the dog ran. and he fell in the pond. line 2" in page(".about .quotes")
    assert "marked 1 maze" in page(".about") and "(the) the dog ran." in page(".about .quotes")
    page = read(tmp_path / "s.txt", "--no-cut")
    assert "1 of 1 counted" in page(".facts") and "cut the typed text" not in page()


def test_the_page_says_what_was_assumed(read, tmp_path):
    (tmp_path / "s.txt").write_text("I want a ball.\nIt is red.\n")
    assert re.search("as the child.s", read(tmp_path / "s.txt")(".about > ul"))
    assert "child" not in read(tmp_path / "s.txt", "--age", "67;0")()


def test_each_score_says_which_utterances_it_read(read, transcript):
    nouns = ["ball", "dog", "cat", "cup", "hat", "car", "book", "shoe", "duck", "bed"]
    lines = [f"I want the {one} and the {other} ." for one in nouns for other in nouns]
    page = read(transcript(*lines, "I was a boy ."))
    assert "I was a boy" in page(".morphemes")
    assert "read only the first 100 different utterances (lines 8 to 107)" in page(".ipsyn")
    assert "Not in the 100 utterances that were read" in page(".ipsyn")
    assert "Not heard" not in page(".ipsyn")
    assert "It read 50 sentences, lines 8 to 57." in page(".measures")


def test_it_says_what_first_and_gem_dropped(read, transcript):
    page = read(SAMPLE, "--first", "50")
    total = int(re.search(r"50 of (\d+) counted", page(".facts"))[1])
    assert total >= 110 and f"Of {total} utterances, 50 went into" in page(".about")
    assert re.search(r"\d+ not read: the report is on only the first 50", page(".about"))
    path = transcript("@G:\tfarm", "a cow .", "@G:\tzoo", "a big lion .", "a seal .")
    page = read(path, transcript(file="g.cha"), "--gem", "zoo")
    assert "Not in this report: g.cha has no utterance of the speaker, or of the part" in page()
    assert "1 not read: the report is on only the part named zoo" in page(".about")


def test_a_gap_shows_and_chat_does_not(read, transcript):
    lines = [
        "the xxx is too small .",
        "&-um .",
        "0 .",
        "<I wan(t)> [//] &+s he goed [: went] [*] +...",
    ]
    page = read(transcript(*lines, "she 0is nice@c &=laughs (.) [= to Bo] ."))
    assert "as in the [unclear] is too small." in page(".about > ul")
    assert "as in (um)." in page(".about > ul")
    for said in ("[no words]", "(I want s) he goed [went]…", "she [is] nice."):
        assert said in page(".transcript")
    assert not re.search(r"xxx|&|\[[/:*=]|\+\.|@|0 \.|0is", page())


def test_the_transcript_has_the_adults_lines(read, transcript):
    page = read(transcript("*MOT:\tsay big ball .", "big ball ."))
    assert "Mother say big ball. 9 Child big ball. 2 2" in page(".transcript")


# ---- A file's own tiers


def test_a_files_own_tiers_count_and_stale_ones_are_made_again(read, transcript):
    stale = (
        "I walked a dog .",
        "%mor:\tpron|I-Prs-Nom-S1 verb|see-Fin-Ind-Pres-S1 det|a-Ind-Art noun|dog .",
        "%gra:\t1|2|NSUBJ 2|0|ROOT 3|4|DET 4|2|OBJ 5|2|PUNCT",
        "she wants cookies .",
        "%mor:\tpron|she-Prs-Nom-S3 aux|be-Fin-Ind-Pres-S3 adj|big-S1 .",
        "%gra:\t1|3|NSUBJ 2|3|COP 3|0|ROOT 4|3|PUNCT",
    )
    page = read(transcript(*CORRECTED, *stale))
    assert "Regular third person -s 2 it dogs." in page(".morphemes")
    assert "plural -s 1 she wants cookies." in page(".morphemes")
    assert "-ed 1 I walked a dog." in page(".morphemes")
    assert "own tags were used for 1 utterance" in page(".about")
    assert "2 utterances had tags that do not fit the words" in page(".about")
    assert "This sample is small. It has 3 utterances" in page() and "only 3 utter" in page.err


def test_none_of_clans_old_tiers_is_used(read, transcript):
    old = "more cookie .", "%mor:\tqn|more n|cookie .", "%gra:\t1|2|QUANT 2|0|INCROOT 3|2|PUNCT"
    about = read(transcript(*old, *old, *CORRECTED), "--child", "C")(".about")
    assert "in CLAN’s old style, and were not used" in about and "were used" not in about


# ---- Several samples


@pytest.mark.parametrize(
    ("one", "other", "children"),
    [
        ({"name": "Ann_Lee"}, {"name": "Ann_Ray"}, 2),
        ({"name": "Ann_Lee"}, {"name": "Ann"}, 2),
        ({"sex": "female"}, {"sex": "male"}, 2),
        ({"corpus": "Brown"}, {"corpus": "Sachs"}, 2),
        ({"date": "01-MAY-2025"}, {"date": "09-MAY-2025", "age": "6;01."}, 2),
        ({"name": "", "sex": "female"}, {"name": "", "sex": "male"}, 2),
        ({"name": ""}, {"name": "", "file": "other/g.cha"}, 2),
        ({"date": "01-MAY-2025"}, {"date": "09-MAY-2026", "age": "5;02."}, 1),
        ({"name": "Ann_Lee"}, {"name": "ann_lee", "file": "other/g.cha"}, 1),
        ({}, {"name": "", "age": "4;08."}, 1),
    ],
)
def test_who_is_one_child(read, transcript, one, other, children):
    page = read(transcript(**one), transcript(**{"file": "g.cha"} | other))
    assert page.html.count("<article") == children
    assert ("Change over time" in page()) == (children == 1)
    assert ("of 2 speakers" in page.err) == (children == 2)
    assert ("birthday is not" in page.err) == (children == 2 and "name" not in one)


@pytest.mark.parametrize(
    ("both", "other", "ages", "children"),
    [
        ({}, {"age": "4;08."}, (), 1),
        ({}, {}, (), 2),
        ({"design": "cross"}, {"age": "4;08."}, (), 2),
        ({"design": "cross"}, {}, ("4;2", "4;8"), 2),
        ({"design": "cross", "corpus": "sample"}, {}, ("4;2", "4;8"), 1),
        ({"task": ""}, {"age": "4;08."}, (), 2),
        ({"task": ""}, {}, ("4;2", "4;8"), 1),
        ({"task": ""}, {}, ("4;2", "4;2"), 2),
        ({"task": "", "date": "01-MAY-2025"}, {"date": "09-MAY-2025"}, (), 2),
        ({"task": "", "date": "01-MAY-2025"}, {"date": "09-NOV-2025", "age": "4;08."}, (), 1),
    ],
)
def test_unnamed_samples_are_joined_only_if_they_show_a_series(
    run, transcript, tmp_path, both, other, ages, children
):
    files = transcript(name="", **both), transcript(name="", file="g.cha", **both | other)
    result = run("chat-report", *(files if ages else [tmp_path]), *(f"--age={it}" for it in ages))
    assert result.out.count("<article") == children
    assert ("or give its --age" in result.err) == (children == 2)


def test_dated_samples_stand_in_order_of_date(read, transcript):
    late = transcript("I want a ball .", age="", date="01-MAY-2025")
    page = read(late, transcript("ball .", file="g.cha", age="", date="01-NOV-2024"))
    assert "went from 1.00 to 4.00 morphemes" in page(".change")
    assert "1 May 2025" in page("header") and page(".axis") == "Sentence length, in morphemes Date"


def test_a_story_is_not_on_the_curve_of_conversations(read, transcript):
    story = transcript("the dog ran to the big pond .", file="s.cha", age="3;06.", task="narrative")
    page = read(transcript("ball .", file="g.cha", age="3;00."), story, transcript())
    assert "Over 2 samples, sentence length went from 1.00 to 4.00" in page(".change")
    assert "The tasks differ" in page(".change")


def test_a_bad_file_and_a_missing_one_cost_only_themselves(read, transcript, tmp_path):
    (tmp_path / "early.txt").write_text("C: Ball.")
    (tmp_path / "bad.txt").write_text("A: Hi.\nB: Hi.")
    paths = transcript(), *(tmp_path / name for name in ("gone.txt", "bad.txt", "early.txt"))
    page = read(*paths, *(f"--age={years};0" for years in (5, 4, 3, 2)), status=1)
    assert "gone.txt could not be read (No such file" in page(".warning") and "gone.txt" in page.err
    assert "bad.txt could not be read" in page(".warning")
    assert "early.txt 2;00 1 (few)" in page(".change") and "f.cha 5;00" in page(".change")
    ids = re.findall(r' id="(.*?)"', page.html)
    assert len(ids) == len(set(ids)) and set(re.findall(r'href="#(.*?)"', page.html)) <= set(ids)


# ---- Adults, rate and fluency


@pytest.mark.parametrize(
    "about", [{"age": "67;00."}, {"age": "", "code": "PAR", "role": "Participant"}]
)
def test_an_adult_is_spoken_of_as_one(read, transcript, about):
    lines = "&-um I [/] I walked to the shop . \x150_3000\x15", "it was shut . \x153000_4000\x15"
    page = read(transcript(*lines, name="", **about))
    assert not re.search(r"(?i)child|IPSyn|DSS|Brown’s|typical|missing", page())
    assert "Idea density" in page(".measures") and "Nouns" in page(".measures")
    assert "The speaker spoke at 120 words a minute" in page(".finding")
    assert "Fillers 1" in page(".measures") and "Repeats 1" in page(".measures")


def test_rate_and_fluency_only_where_the_sample_shows_them(read, transcript):
    salt = read(transcript("@Time Duration:\t00:00:00-00:00:30", "I want it ."))
    assert "Words per minute 6 Of the whole" in salt(".measures")
    assert "Stutter-like moments 1" in read(transcript("↫b-b↫ball ."))(".measures")
    assert "Stutter" not in read(transcript("I [/] I want a ba:ll ."))()
    assert not re.search("(?i)fluency|minute|Idea density", read(transcript())())
    page = read(transcript("&-um I want it ."))
    assert "Fillers 1" in page(".measures") and "minute" not in page()


# ---- Names, paths and the output


def test_no_folder_shows_and_under_a_title_no_name(read, transcript):
    lines = "*MOT:\twill Will's sister come ?", "Will Okafor is my name ."
    path = transcript(*lines, name="Will_Okafor", file="Surname_4471/will.cha")
    page = read(path, path.with_name("gone_okafor.cha"), status=1)
    assert "Surname" not in page.html and page("h1") == "Will Okafor" and "will.cha" in page()
    page = read(path, path.with_name("gone_okafor.cha"), "--title", "Child 7", status=1)
    assert not re.search(r"Will|(?i:okafor|surname|\.cha\b)", page.html)
    assert "will [name]'s sister come?" in page(".transcript") and page("h1") == "Child 7"


def test_typed_samples_go_by_the_whole_name_in_their_heading(run, tmp_path):
    for file, name in (("a", "Okafor, Zadie"), ("b", "Zadie Lindqvist")):
        (tmp_path / file).write_text(f"Name: {name}\nMom: Who?\nZadie: I am zadie Okafor.")
    page = run("chat-report", tmp_path / "a", tmp_path / "b").out
    assert re.findall("<h1><bdi>(.*?)<", page) == ["Zadie Okafor", "Zadie Lindqvist"]
    page = run("chat-report", tmp_path / "a", "--title", "Child 7").out
    assert "I am [name] [name]" in page and not re.search("(?i)zadie|okafor", page)


def test_the_page_is_as_private_as_its_sample_and_can_be_made_again(run, transcript, tmp_path):
    transcript().chmod(0o600)
    for _ in range(2):
        assert run("chat-report", tmp_path / "f.cha", "-o", tmp_path / "r.html").status == 0
    assert (tmp_path / "r.html").stat().st_mode & 0o077 == 0
    assert (
        run("chat-report", tmp_path / "f.cha", "-o", "-").data == (tmp_path / "r.html").read_bytes()
    )


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--age", "3;0", "--age", "4;0"], 2, "2 ages for 1 file"),
        (["--age", "4.2"], 2, "'4.2' is not an age"),
        (["--child", "Bo"], 3, "no one speaker is 'Bo'; give --child with one of CHI"),
        (["-o", "f.cha"], 2, "f.cha: is also an input"),
        (["-o", "r.pdf"], 2, "Save as PDF"),
        (["-o", "r.docx"], 2, "Save as PDF"),
    ],
)
def test_refusals(run, transcript, monkeypatch, tmp_path, options, status, message):
    monkeypatch.chdir(transcript().parent)
    result = run("chat-report", "f.cha", *options)
    assert (result.status, result.out, message in result.err) == (status, "", True)
    assert [path.name for path in tmp_path.iterdir()] == ["f.cha"]
