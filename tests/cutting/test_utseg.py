"""`utseg` cuts and marks, and loses nothing."""

import random
import re

import pytest

import morpipe

HEAD = "@UTF8\n@Begin\n@Languages:\t{}\n@Participants:\tCHI Target_Child\n"


@pytest.fixture
def cut(run, tmp_path):
    def cut(body, lang="eng"):
        head = HEAD.format(lang)
        (path := tmp_path / "f.cha").write_bytes(f"{head}{body}\n@End\n".encode())
        result = run("utseg", path)
        assert result.status == 0, result.err
        return result.out.removeprefix(head).removesuffix("\n@End\n")

    return cut


@pytest.fixture
def units(cut):
    return lambda main: " / ".join(cut(f"*CHI:\t{main}").replace("*CHI:\t", "").splitlines())


@pytest.mark.parametrize(
    "expected",
    [
        "I dug a hole . / and then she planted it .",
        "the cat ran away . / but the girl found it . / so they went home .",
        "the frog jumped out . / the boy woke up .",
        "we had lunch . / then we played outside !",
        "I dug a hole and planted it .",
        "we left because it hailed .",
        "I knelt down so I could see .",
        "the cat and the dog ran away .",
        "when he got home he went to bed .",
        "it's yours , isn't it ?",
        "she said I'm cold .",
        "where is he ? / and what is he doing ?",
        "he fell down . / &-um (.) and he cried +...",
    ],
)
def test_a_clause_with_its_own_subject_opens_a_unit(units, expected):
    assert units(re.sub(r" [.?] /", "", expected)) == expected


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        ("he fell down , and he cried .", "he fell down . / and he cried ."),
        (
            "+< [- eng] he fell down and he cried .",
            "+< [- eng] he fell down . / [- eng] and he cried .",
        ),
        (
            "she said “I lost my hat and I want it back” .",
            "she said “I lost my hat” . / “and I want it back” .",
        ),
        (
            "he falled [: fell] [*] down and he cried .",
            "he falled [: fell] [*] down . / and he cried .",
        ),
        ("<he fell and he cried> [=! whispers] .", "<he fell and he cried> [=! whispers] ."),
        ("he fell down and he cried . [+ gram]", "he fell down and he cried . [+ gram]"),
        ("I I want that .", "I [/] I want that ."),
        ("put it in the &-um in the box .", "put it <in the> [/] &-um in the box ."),
        ("I , I want that .", "I [/] I want that ."),
        ("I want the I need the fence .", "<I want the> [//] I need the fence ."),
        ("he gave her he gave him five .", "<he gave her> [//] he gave him five ."),
        ("the xxx is stuck .", "the xxx is stuck ."),
        ("it has l@l l@l in it .", "it has l@l l@l in it ."),
        ("it is very very big .", "it is very very big ."),
        ("me [*] me want that .", "me [*] me want that ."),
    ],
)
def test_chats_own_marks_are_respected(units, main, expected):
    assert units(main) == expected


def test_time_is_shared_out_by_word_and_notes_stay(cut):
    assert cut("*CHI:\the fell down and then he cried loudly . \x151000_9000\x15\n%com:\tsad") == (
        "*CHI:\the fell down . \x151000_4000\x15\n"
        "*CHI:\tand then he cried loudly . \x154000_9000\x15\n%com:\tsad"
    )


def test_words_that_have_times_keep_them(cut):
    def timed(words, start):
        return " ".join(
            f"{w} \x15{t}_{t + 9}\x15"
            for t, w in zip(range(start, 999, 10), words.split(), strict=False)
        )

    first, second = timed("he fell down", 0), timed("and he cried", 500)
    assert cut(f"*CHI:\the fell down and he cried . \x150_529\x15\n%wor:\t{first} {second} .") == (
        f"*CHI:\the fell down . \x150_29\x15\n%wor:\t{first} .\n"
        f"*CHI:\tand he cried . \x15500_529\x15\n%wor:\t{second} ."
    )


def test_mor_and_gra_are_shared_out_and_lose_no_item(cut):
    assert cut(
        "*CHI:\the's wet , and I I cried .\n"
        "%mor:\tpron|he~aux|be adj|wet cm|cm cconj|and pron|I pron|I verb|cry-Mine .\n"
        "%gra:\t1|3|NSUBJ 2|3|COP 3|0|ROOT 4|8|PUNCT 5|8|CC 6|7|REPARANDUM 7|8|NSUBJ "
        "8|3|CONJ 9|3|PUNCT"
    ) == (
        "*CHI:\the's wet .\n%mor:\tpron|he~aux|be adj|wet .\n"
        "%gra:\t1|3|NSUBJ 2|3|COP 3|0|ROOT 4|3|PUNCT\n"
        "*CHI:\tand I I cried .\n%mor:\tcconj|and pron|I pron|I verb|cry-Mine .\n"
        "%gra:\t1|4|CC 2|3|REPARANDUM 3|4|NSUBJ 4|0|ROOT 5|4|PUNCT"
    )


@pytest.mark.parametrize("tier", ["%pho:\ti fel dan an i kaid", "%mor:\tpron|he .", "%wor:\tno ."])
def test_an_utterance_whose_tier_cannot_be_shared_is_left_whole(cut, tier):
    body = f"*CHI:\the fell down and he cried .\n{tier}"
    assert cut(body) == body


def test_other_lines_keep_their_bytes(run, tmp_path):
    rest = (
        "*CHI:  more\r\n\tjuice.\r\n@Comment:\té\r\n*CHI:\t[- spa] yo yo corro y él salta .\r\n@End"
    )
    head = "\ufeff" + HEAD.format("eng, spa").replace("\n", "\r\n")
    (path := tmp_path / "f.cha").write_bytes(
        f"{head}*CHI:\the fell down\r\n\tand he cried .\r\n{rest}".encode()
    )
    result = run("utseg", path)
    assert result.out == f"{head}*CHI:\the fell down .\r\n*CHI:\tand he cried .\r\n{rest}"
    assert "1 cut made" in result.err
    assert "1 utterance not cut: there are no rules for spa" in result.err


def test_minutes_of_talk_in_one_utterance_are_cut_throughout(units):
    clauses = ["and the boy opened the door", "and then she found a frog", "but they lost it"] * 90
    assert units(" ".join(clauses) + " .") == " . / ".join(clauses) + " ."


def test_no_word_is_lost_or_moved_whatever_the_marks(cut, tmp_path):
    chance = random.Random(26)
    pieces = [
        *("he ran", "and", "and then", "the dog", "she saw it", "so", "he", "the", "I mean"),
        *("&-um", "&+d", "(.)", "xxx", "“he fell and she ran”", "<he was> [/] he was", "it ,"),
        *("goed [: went] [*]", "<and he ran> [!]", "0is", "&=laughs", "he \x155_9\x15"),
    ]
    mains = [" ".join(chance.choices(pieces, k=chance.randint(2, 12))) for _ in range(150)]
    old = "\n".join(f"*CHI:\twell {main} there ." for main in mains)
    new = cut(old)

    def letters(text):
        return re.findall(r"[a-z]+", text)

    assert letters(new) == letters(old)
    assert new.count("*CHI") > old.count("*CHI") + 30
    (path := tmp_path / "new.cha").write_text(HEAD.format("eng") + new, "utf-8")
    assert [r for r in morpipe.chat_extract(path) if "error" in r or not r["words"]] == []
