from copy import deepcopy
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.mor.ud2mor import ud2mor
from morpipe.taggers.realign import realign


def tokenized(words, tokens, **keys):
    """Tokens are `form/UPOS/head/lemma`; without heads, each hangs from the one before."""
    ud = []
    for number, token in enumerate(tokens.split(), 1):
        form, *fields = token.split("/")
        upos, head, lemma = fields + ["NOUN", number - 1, form][len(fields) :]
        word = {"id": number, "form": form, "lemma": lemma, "upos": upos, "head": int(head)}
        ud.append(word | {"deprel": "dep" if word["head"] else "root"})
    return {"file": "f.cha", "line": 7, "words": words.split(), "ud": ud} | keys


def cuts(record):
    return " ".join(f"{word['form']}:{word.get('word', 'end')}" for word in record["ud"])


@pytest.mark.parametrize(
    ("words", "tokens", "result"),
    [
        ("don't go", "do n't go .", "do:0 n't:0 go:1 .:end"),
        ("l'eau", "l' eau", "l':0 eau:0"),
        ("gonna", "gon/VERB na/PART", "gon:0 na:0"),
        ("dis-moi", "dis/VERB -moi/PRON", "dis:0 -moi:0"),
        ("twins'", "twins '/PART", "twins:0 ':0"),
        ("goin'", "goin '/PUNCT", "goin':0"),
        ("o'clock", "o'/ADP clock", "o'clock:0"),
        ("mother-in-law's", "mother - in/ADP - law 's", "mother-in-law:0 's:0"),
        ("pick-up", "pick -up/ADP", "pick-up:0"),
        ("Zorblat", "Zor blat", "Zorblat:0"),
        ("cafe\u0301 ,", "café , ?", "café:0 ,:1 ?:end"),
        ("so", "so + ...", "so:0 +...:end"),
    ],
)
def test_contractions_stay_and_other_splits_close(words, tokens, result):
    (made,) = realign([tokenized(words, tokens, end="+...")])
    assert cuts(made) == result


def test_a_split_collapses_onto_its_head(run):
    tokens = "eat/VERB/0 my/PRON/5 ice/ADJ/5 -/PUNCT/3 creams/NOUN/1/cream now/ADV/3 ./PUNCT/1"
    result = run("realign", stdin=[tokenized("eat my ice-creams now", tokens, mor="stale")])
    (made,) = result.records
    assert [word["head"] for word in made["ud"]] == [0, 3, 1, 3, 1]
    assert (made["ud"][2]["lemma"], made["ud"][2]["upos"]) == ("ice-cream", "NOUN")
    assert "mor" not in made
    assert run("realign", stdin=result).data == result.data
    assert run("realign") == (0, b"", "")


def test_a_multi_word_token_is_matched_by_its_own_form():
    mwt = [{"first": 4, "last": 5, "form": "del"}]
    (made,) = realign([tokenized("a-b del mar", "a - b de el mar", mwt=mwt)])
    assert cuts(made) == "a-b:0 de:1 el:1 mar:2"
    assert made["mwt"] == [{"first": 2, "last": 3, "form": "del"}]


@pytest.mark.parametrize(
    ("words", "tokens", "cause"),
    [
        ("a lot", "alot", "the token 'alot' runs past the word 'a'"),
        ("colour", "color", "the token 'color' does not spell the word 'colour'"),
        ("Ann", "ann", "the token 'ann' does not spell the word 'Ann'"),
        ("a b", "a", "the tokens end before the end of the word 'b'"),
        ("a", "a b .", "the token 'b' comes after the last word"),
        ("ab", "a/X/0 b/X/9", "a head in `ud` is no word's id"),
        ("ab", "a/X/2 b/X/1", "the heads lead in a circle through 'a'"),
        ("a", "", "the record has no `ud`; put conllu2ud --records first"),
    ],
)
def test_it_never_guesses(run, words, tokens, cause):
    given = tokenized(words, tokens)
    result = run("realign", stdin=[given])
    assert result.records == [given | {"error": cause}]
    assert result.err == f"realign: f.cha:7: {cause}\n"


def test_a_cut_between_marks_that_normalizing_would_swap():
    (made,) = realign([tokenized("\u05e9\u05b9\u05b8", "\u05e9\u05b9 \u05b8")])
    assert {word["word"] for word in made["ud"]} == {0}


SCRIPTS = ["abé'-", "мир-", "किताबें्\u200d", "שָׁלוֹם#", "食べたー", "한글", "e\u0301_😀"]
WORD = st.sampled_from(SCRIPTS).flatmap(lambda script: st.text(script, min_size=1, max_size=6))


@st.composite
def split_words(draw):
    """A record whose words are cut at random and parsed at random, and the forms of its tokens."""
    words, forms = draw(st.lists(WORD, min_size=1, max_size=4)), []
    for word in words:
        inner = draw(st.sets(st.integers(0, len(word)), max_size=3))
        forms += (word[start:stop] for start, stop in pairwise(sorted({0, len(word), *inner})))
    order = draw(st.permutations(range(1, len(forms) + 1)))
    heads = {id: order[draw(st.integers(0, at - 1))] if at else 0 for at, id in enumerate(order)}
    tags = st.sampled_from(["NOUN", "PART", "PRON", "PUNCT"])
    tokens = (f"{form}/{draw(tags)}/{heads[id]}" for id, form in enumerate(forms, 1))
    return tokenized(" ".join(words), " ".join(tokens)), forms


@given(split_words())
def test_any_split_is_aligned_by_position(case):
    given, forms = case
    (made,) = realign([deepcopy(given)])
    owners = [index for index, word in enumerate(given["words"]) for _ in word]
    assert [word["word"] for word in made["ud"] for _ in word["form"]] == owners
    assert "".join(word["form"] for word in made["ud"]) == "".join(given["words"])
    ends = set(accumulate(len(word["form"]) for word in made["ud"]))
    assert ends <= set(accumulate(map(len, forms)))
    assert [word["head"] for word in made["ud"]].count(0) == 1
    assert list(realign([deepcopy(made)])) == [made]
    assert "error" not in next(ud2mor([made]))


@given(split_words(), st.data())
def test_any_changed_character_is_refused(case, data):
    given, _ = case
    data.draw(st.sampled_from(given["ud"]))["form"] += "x"
    assert "error" in next(realign([given]))


@given(split_words())
def test_any_token_across_two_words_is_refused(case):
    given, _ = case
    given["words"].append("z")
    given["ud"][-1]["form"] += "z"
    assert "runs past" in next(realign([given]))["error"]
