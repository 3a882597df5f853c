import random

import pytest

from morpipe.chat.pieces import scan_for_words
from morpipe.chat.scanner import scan
from morpipe.stream.errors import MorpipeError

PARTS = [
    *["a", "dog", "(be)cause", "moo@o", "fly$n", "sí@s", "0is", "xxx", "&-um", "&=coughs", ","] * 3,
    *["[/]", "[//]", "[: cat]", "[: a b]", "[*]", "[?]", "[e]", "[+ bch]", "[= a > b]", "[<]"],
    *["<a", "b>", "<a b>", "“a", "b”", "(.)", "+<", "[-spa]", "[- spa]", "\x151_2\x15", "\x15"],
    *[".", "a.", "…", "", "a\t%com:\tb", "a\xa0b"],
]
ENDINGS = [" .", " +...", " ? [+ bch]", " . \x151_2\x15", " ...", ""]


def reading(scanner, text):
    try:
        tier = scanner(text, ca=False)
    except MorpipeError as error:
        return error.reason
    notes = [(at, it.form, it.hint, it.said) for at, it in enumerate(tier.written)]
    marks = [note for note in notes if any(note[1:])] if tier.has_marks else []
    return tier.words, tier.end, tier.lang, tier.notice, marks


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_pieces_give_what_the_whole_tier_does(ending):
    choices = random.Random(ending).choices
    for size in range(2000):
        text = " ".join(choices(PARTS, k=1 + size % 5)) + ending
        assert reading(scan_for_words, text) == reading(scan, text), text


@pytest.mark.parametrize(
    ("text", "words"),
    [("“a b” [/] c .", ["c"]), ("a (.) [/] b .", ["b"]), ("a\t%com:\tb c", ["a"])],
)
def test_what_reaches_beyond_its_piece(text, words):
    assert scan_for_words(text, ca=False).words == words
