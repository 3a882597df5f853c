import pytest

from morpipe.mor.lemma_spelling import legal_feature, spell_lemma


@pytest.mark.parametrize(
    ("lemma", "form", "spelled"),
    [
        ("Dr.", "Dr.", "Dr"),
        ("-ci", "-ci", "ci"),
        ("o'clock", "o'clock", "oclock"),
        ("'s", "'s", "s"),
        ("Claus’", "Claus’", "Claus"),
        ("Big_Bird", "Big_Bird", "BigBird"),
        ("yo-yo", "yo-yo", "yo–yo"),
        ("yo--yo-", "yo-yo", "yo–yo"),
        ("Bank|Banke", "Banken", "Bank"),
        ("", "Banken", "Banken"),
        ("|x", "word", "word"),
        ("<unk>", "word", "word"),
        ("ta<SOS>lo", "talo", "talo"),
        ('"', "word", "word"),
        ("?", "कि", "कि"),
        ("0is", "is", "is"),
        ("007", "007", "007"),
        ("moo@o", "moo", "moo"),
        ("koti#työ", "kotityö", "koti_työ"),
        ("ema=ke", "emake", "ema=ke"),
        ("New York", "New York", "NewYork"),
        ("cafe\u0301", "cafe\u0301", "cafe\u0301"),
        ("'", "'", "'"),
        ("-", "-", "_"),
        ("what?", "what", "what_"),
        ("%", "%", "_"),
        ("", "", "x"),
    ],
)
def test_lemma(lemma, form, spelled):
    assert spell_lemma(lemma, form) == spelled


@pytest.mark.parametrize(
    ("value", "legal"), [("Int,Rel", "Int,Rel"), ("<PAD>", ""), ("a-b c.=", "abc")]
)
def test_feature(value, legal):
    assert legal_feature(value) == legal
