import os

import pytest

import morpipe
from morpipe.chat import corpus


def test_every_key(run, chat, save):
    main = "up [/] up xxx I swimmed [: swam] [* m] . [+ imit] \x1510_900\x15"
    save(chat("@Bg:\tpool", f"*CHI:\t{main}", "%mor:\told|a", "\told|b .", "%gra:\t1|0|ROOT"))
    assert run("chat-extract", "f.cha", "--tiers").records == [
        {
            "file": "f.cha",
            "line": 8,
            "utt": 1,
            "last": True,
            "main": main,
            "speaker": "CHI",
            "role": "Target_Child",
            "corpus": "farm",
            "sex": "female",
            "months": 30,
            "child_months": 30,
            "gem": "pool",
            "time": [10, 900],
            "postcodes": ["imit"],
            "retraces": 1,
            "unintelligible": 1,
            "lang": "eng",
            "words": ["up", "I", "swam"],
            "text": "up I swam",
            "marks": [{"word": 2, "said": "swimmed", "errors": ["m"]}],
            "uncounted": [
                {"before": 0, "kind": "repetition", "text": "up"},
                {"before": 1, "kind": "unintelligible", "text": "xxx"},
            ],
            "retracings": [{"kind": "repetition", "first": 0, "last": 0}],
            "end": ".",
            "old_mor": "old|a old|b .",
            "old_gra": "1|0|ROOT",
        }
    ]


def test_a_mother_has_her_childs_age(run, chat):
    [record] = run("chat-extract", stdin=chat("*MOT:\thi .")).records
    assert (record["child_months"], "months" in record, record["file"]) == (30, False, "stdin")


def test_omitted_words_have_their_place(run, chat):
    [record] = run("chat-extract", stdin=chat("*CHI:\t<0a he> [/] he 0is [*] big 0one .")).records
    assert record["omitted"] == [
        {"before": 1, "form": "is", "errors": ["*"]},
        {"before": 2, "form": "one"},
    ]
    assert (record["words"], "marks" in record) == (["he", "big"], False)


@pytest.mark.parametrize(
    ("main", "marks"),
    [
        ("moo@o k@l-s", [{"form": "o"}, {"form": "ls"}]),
        ("blick@z:nv fly@n$v", [{"form": "z", "label": "nv"}, {"form": "n", "hint": "v"}]),
        ("pato@s a@s:eng+fra", [{"langs": ["spa"]}, {"langs": ["eng", "fra"]}]),
        ("[- spa] duck@s la@si", [{"langs": ["eng"]}, {"form": "si"}]),
        ("[- fra] duck@s", [{"langs": []}]),
        ("<me go> [*]", [{"errors": ["*"]}, {"errors": ["*"]}]),
        ("wawa@c [: agua@s]", [{"said": "wawa", "langs": ["spa"]}]),
    ],
)
def test_marks(run, chat, main, marks):
    [record] = run("chat-extract", stdin=chat(f"*CHI:\t{main} .")).records
    assert record["marks"] == [{"word": index, **mark} for index, mark in enumerate(marks)]


def test_gems_nest_and_lapse(run, chat):
    headers = ["@Bg:\ta", "@Bg:\tb", "@Eg:\tb", "@Eg:\ta", "@G:\tc", "@G:\td"]
    text = chat(*(line for header in headers for line in (header, "*CHI:\thi .")))
    gems = [record.get("gem") for record in run("chat-extract", stdin=text).records]
    assert gems == ["a", "b", "a", None, "c", "d"]


def test_old_headers(run):
    text = "@Begin\n@Participants:\tEVE Eve Target_Child\n@Age of EVE:\t1;6.\n*EVE:\thi .\n"
    [record] = run("chat-extract", stdin=text).records
    assert (record["role"], record["child_months"], "lang" in record) == ("Target_Child", 18, False)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": lambda text: text.rstrip(),
    "spaces for tabs": lambda text: text.replace("\t", "    "),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "title": lambda text: "Visit 3\n\n" + text,
    "lower-case headers": lambda text: text.replace("@Languages", "@languages"),
    "no @UTF8": lambda text: text.replace("@UTF8\n", ""),
    "no @Languages": lambda text: text.replace("@Languages:\teng, spa\n", ""),
    "no @End": lambda text: text.replace("@End\n", ""),
}


@pytest.mark.parametrize("change", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(run, chat, change):
    def content(text):
        result = run("chat-extract", stdin=text)
        assert result.err == ""
        return [{**record, "line": 0, "main": ""} for record in result.records]

    clean = chat("*CHI:\t<go", "\thome> [/] go home .", "%com:\tsad", "*MOT:\tnot yet .")
    assert content(change(clean)) == content(clean)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["*CHI:\t<big dog ."], "f.cha:7: a < is never closed"),
        (["*CHI:\tdog .\0"], "f.cha:7: '\\x00' is out of place"),
        (["*CHI\tdog ."], "f.cha:7: the speaker's code has no colon"),
        (["*CHI:\tthe big", "dog ."], "f.cha:7: the utterance seems to go on"),
        (["*CHI:\thi .", "MOT:\tbye .", "%mor:\tco|bye ."], "f.cha:7: line 8 stands between"),
    ],
)
def test_a_bad_utterance_is_named_and_costs_no_other(run, chat, save, lines, cause):
    save(chat(*lines, "*CHI:\tfine ."))
    result = run("chat-extract", "f.cha")
    assert result.status == 0
    assert cause in result.err
    assert ["error" in record for record in result.records] == [True, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "--in-place"),
        (
            b"@Begin\r*CHI:\tcaf\xe9 .\r",
            "f.cha:2: not UTF-8 (byte 0xe9); convert it, as with iconv",
        ),
        ("@Begin\n".encode("utf-16-le"), "not a CHAT transcript"),
        (b"a shopping list\n", "not a CHAT transcript"),
        (b"@Comment:\t" + b"x" * 500, "is over"),
    ],
)
def test_an_unreadable_file_has_one_record(run, save, monkeypatch, content, cause):
    monkeypatch.setattr(corpus, "MAX_FILE_BYTES", 200)
    save(content)
    result = run("chat-extract", "f.cha")
    assert [sorted(record) for record in result.records] == [["error", "file"]]
    assert cause in result.err


def test_a_missing_file_or_an_empty_folder_stops_the_run(run, chat, save):
    save(chat("*CHI:\thi ."))
    save("", "none/notes.txt")
    assert run("chat-extract", "f.cha", "g.cha") == (
        3,
        b"",
        "chat-extract: g.cha: No such file or directory\n",
    )
    assert "none: the folder holds no .cha file" in run("chat-extract", "none").err


def test_folders_are_walked_in_order(run, chat, save):
    for name in ("c/b.CHA", "c/a/z.cha", "c/._b.cha", "c/.git/x.cha", "c/notes.txt", "d/b.cha"):
        save(chat("*CHI:\thi ."), name)
    os.symlink("..", "c/a/up")

    def names(*paths):
        return [record["file"] for record in run("chat-extract", *paths).records]

    assert names("c") == ["a/z.cha", "b.CHA"]
    assert names("d", "c") == ["d/b.cha", "c/a/z.cha", "c/b.CHA"]


def skipped(result):
    return ["skip" in record for record in result.records]


def test_keep_existing_skips_only_tiers_that_align(run, chat):
    text = chat(
        *("*CHI:\tit's .", "%mor:\tpro|it~cop|be .", "%gra:\t1|2|SUBJ 2|0|ROOT 3|2|PUNCT"),
        *("*CHI:\thi .", "%mor:\tco|hi ."),
        *("*CHI:\tI want it .", "%mor:\tpron|I ."),
        *("*CHI:\thi ?", "%mor:\tco|hi ."),
        *("*CHI:\thi .", "%mor:\tco|hi .", "%gra:\t1|0|ROOT"),
        "*CHI:\thi .",
    )
    result = run("chat-extract", "--keep-existing", stdin=text)
    assert skipped(result) == [True, True, False, False, False, False]


def test_before_goes_by_place_as_well_as_words(run, chat, save):
    def said(*mains):
        tiers = {"a (.) do:g [*] .": "x|a x|dog .", "bye .": ""}
        return chat(*(f"*CHI:\t{main}\n%mor:\t{tiers.get(main, 'x|x .')}" for main in mains))

    save(said("yes .", "a dog .", "no .", "moo .", "bye ."), "old/f.cha")
    save(said("hi .", "yes .", "a (.) do:g [*] .", "yes .", "moo@o .", "bye ."), "new/f.cha")
    save(said("yes ."), "new/g.cha")
    expected = [False, True, True, False, False, False]  # the last has no tiers to keep
    assert skipped(run("chat-extract", "new/f.cha", "--before", "old/f.cha")) == expected
    assert skipped(run("chat-extract", "new", "--before", "old")) == [*expected, False]
    assert run("chat-extract", "new", "--before", "old/f.cha").status == 2
    assert run("chat-extract", "new", "--before", "absent").status == 3


def test_old_language_codes_get_three_letters(run):
    text = "@Languages:\ten, es\n*CHI:\tun@s dog .\n*CHI:\t[- es] un perro .\n"
    first, second = run("chat-extract", stdin=text).records
    assert (first["lang"], first["marks"][0]["langs"], second["lang"]) == ("eng", ["spa"], "spa")


@pytest.mark.parametrize(
    "content",
    [
        "Sample 1\n*** typed by Ann ***\nC: he goed home.\n",
        "$ Child, Examiner\n+ CA: 4;2\nC he *is go/ing.\n",
        "speaker;text\nCHI;caf\udce9\n",
        "1\n00:00:01,000 --> 00:00:02,000\n*laughs*\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n@home now\n",
        '{"segments": []}',
        "PK\x03\x04\udcff",
    ],
)
def test_a_sample_in_another_format_is_sent_to_text2chat(run, content):
    result = run("chat-extract", stdin=content.encode(errors="surrogateescape"))
    assert (result.err.count("\n"), "text2chat" in result.err) == (1, True)


def test_one_path_or_a_list_of_them(save, chat):
    paths = [save(chat("*CHI:\thi ."), name) for name in ("a.cha", "b.cha")]
    assert list(morpipe.chat_extract(paths)) == list(morpipe.chat_extract(*map(str, paths)))
    assert [record["words"] for record in morpipe.chat_extract(paths[:1])] == [["hi"]]


def test_an_utterance_that_is_said_again_shares_nothing_with_the_first(save, chat):
    first, second = morpipe.chat_extract(save(chat(*["*CHI:\tmoo@o [*] . [+ a]"] * 2)))
    for key in ("words", "marks", "postcodes"):
        assert (first[key] == second[key], first[key] is second[key]) == (True, False)


@pytest.mark.parametrize(("mor", "is_kept"), [("noun|cookie", False), ("noun|milk", True)])
def test_a_tier_of_other_words_is_named_and_not_kept(run, chat, mor, is_kept):
    result = run("chat-extract", "--keep-existing", stdin=chat("*CHI:\tmilk .", f"%mor:\t{mor} ."))
    assert (result.status, skipped(result)) == (0, [is_kept])
    assert ("stdin:7: %mor is of other words" in result.err) != is_kept
