import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from morpipe.chat.scanner import MAX_CHARACTERS, MAX_NESTING, scan, scan_in_full
from morpipe.stream.errors import MorpipeError


def words(text, ca=False):
    return " ".join(scan(text, ca=ca).words)


@pytest.mark.parametrize(
    ("main", "counted"),
    [
        ("more juice. \x150_900\x15", "more juice"),
        ("<go\n\thome> [/] go home .", "go home"),
        ("the cat [/] the cat ran .", "the the cat ran"),
        ("he 0is running .", "he running"),
        ("my tooths [: teeth] [*] hurt .", "my teeth hurt"),
        ("Mommy ‡ it's mi:ne „ right ?", "Mommy ‡ it's mine „ right"),
        ("+< <may I> [/] may I (.) come ?", "may I come"),
        ("+, I hafta [: have to] &-uh go +...", "I have to go"),
        ("<the gooses [: geese] , um> [//] two geese .", "two geese"),
        ("look &-uh [/] &-uh there .", "look there"),
        ("<a <red red> [/] red> [!] bus [= the <toy>.] !", "a red bus"),
        ("it xxx &=laughs fell . [+ bch]", "it fell"),
        ("well [e] he said “no way” +/.", "he said no way"),
        ("“no way” [/] no .", "no"),
        ("[- spa] mira, un duck@s.", "mira , un duck"),
        ("&-um xxx yyy@c www 0 .", ""),
        ("(a)bout gi^raffe ˈtiˌger bird+house da~me", "about giraffe tiger birdhouse dame"),
        ("fire_truck yo-yo ha# ↫d-d↫duck up↫p-p↫ .", "fire_truck yo-yo ha# duck up"),
        ("°qu⌈2iet⌉2° lauἩgh \x02\x01no\x02\x02w ⌊ ⌋ .", "quiet laugh now"),
        ("&+du &~gaga &*MOT:mhm duck ; goose : hen ↗ .", "duck goose hen"),
        ("&{l=X in here &}l=X &{n=BANG} &=sighs↑oh ‹a b› 〔c〕 .", "in here oh a b c"),
        ("wait (1:02.5) (..) (2.) [^c] [^ pause] now \x151_2\x15 go .", "wait now go"),
        ("xxx [: two words] 0a [: more] .", "two words more"),
        ("bird+house+... ", "birdhouse"),
        ("&=laughs+...", ""),
        ("ก\u200bข a\u200cb [= c\u00a0d] .", "ก\u200bข a\u200cb"),
        ("I like blick@z:my_label a@z:b_2$n .", "I like blick a"),
        ("I want to… …go .", "I want to go"),
        ("don’t .", "don't"),
        ("all done ?\n\t%com:\tindented by mistake", "all done"),
        # Retired syntax.
        ("no [x 3] bath .", "no bath"),
        ("a dog [:: cat] &um # ran [/?] xx ran .", "a dog ran"),
        ('<gon na> [: going to] "go" [%exp: out] .', "going to go"),
        ("so (.) [/] so .", "so"),
    ],
)
def test_counted_words(main, counted):
    assert words(main) == counted


@pytest.mark.parametrize(
    ("main", "counted"),
    [
        ("°(the)° dog ⇘", "dog"),
        ("=yes. >very fast< now?", "yes very fast now"),
        ("so (did you) ((phone rings)) ( ) go", "so go"),
    ],
)
def test_conversation_analysis(main, counted):
    assert words(main, ca=True) == counted


@pytest.mark.parametrize(
    "end", [".", "?", "!", "+...", "+..?", "+/.", "+/?", "+//.", "+//?", '+"/.', '+".', "+!?", "+."]
)
@pytest.mark.parametrize("gap", ["", " "])
def test_terminators(end, gap):
    assert (scan(f"go{gap}{end}").end, words(f"go{gap}{end}")) == (end, "go")


@pytest.mark.parametrize(
    ("main", "cause"),
    [
        ("<big dog .", "never closed"),
        ("big> dog .", "closes nothing"),
        ("a [= b .", "unpaired"),
        ("a (b c) .", "unpaired"),
        ("a \x151_2 .", "unpaired"),
        ("a * b .", "out of place"),
        ("a@o@s .", "out of place"),
        ("[/] a .", "no word before"),
        ("a [////] b .", "no retrace code"),
        ("a [: b , c] .", "more than words"),
        ("a . b .", "follow the terminator"),
        ("a . ?", "two terminators"),
        ("a ... b .", r"write a pause as \(...\)"),
        ("Mr. Smith came .", "abbreviation without its full stop"),
        ("in the U.S. now .", "abbreviation without its full stop"),
        ("it is 3.5 now .", "number in words"),
        ("I did. you too .", "an utterance of their own"),
        ("three . ·100_200·", "time bullet"),
        ("three •100_200• .", "time bullet"),
        ("three . 100_200", "time bullet"),
        pytest.param("<" * (MAX_NESTING + 1), "nested over", id="deep"),
        pytest.param("a" * (MAX_CHARACTERS + 1), "characters long", id="long"),
        pytest.param("a" + " [*]" * 101, "error codes", id="codes"),
        pytest.param(f"<{'a ' * 2000}> [* {'m' * 2000}]", "add up", id="copies"),
    ],
)
def test_malformed_tiers_name_the_cause(main, cause):
    with pytest.raises(MorpipeError, match=cause):
        scan(main)


@pytest.mark.parametrize("space", "\xa0\u3000\u2009\u202f\u2028\x85\u200b\ufeff")
@pytest.mark.parametrize("main", ["more{}cookie .", "&-um{}more .", "mo [: more{}cookie] ."])
def test_another_space_is_named(main, space):
    with pytest.raises(MorpipeError, match=f"U.{ord(space):04X}.*plain space"):
        scan(main.format(space))


@pytest.mark.parametrize(
    ("main", "end"),
    [
        ("go +…", "+..."),
        ("go+…", "+..."),
        ("go…", "+..."),
        ("go …", "+..."),
        ("go...", "+..."),
        ("go &-um… [+ imit] \x151_2\x15", "+..."),
        ("go +…?", "+..?"),
        ("go ؟", "?"),
        ("go。", "."),
    ],
)
def test_terminators_of_word_processors_and_other_scripts(main, end):
    tier = scan(main)
    assert (tier.words, tier.end) == (["go"], end)
    assert f"read as the terminator {end}" in tier.notice


def test_what_is_valid_in_a_ca_file_is_no_terminator_and_gets_no_notice():
    assert (scan("go…", ca=True).words, scan("go…", ca=True).notice) == (["go"], "")


@given(
    st.lists(st.sampled_from(["a", "it's", "é", "xxx", "Www", ",", "-", "_"]), min_size=1),
    st.booleans(),
)
def test_plain_tiers_are_read_as_the_scanner_reads_them(parts, ca):
    for end in (".", "+//?", "! \x1510_20\x15"):
        text = " ".join([*parts, end])
        assert replace(scan(text, ca=ca), written=()) == replace(
            scan_in_full(text, ca=ca), written=()
        )


def test_an_open_parenthesis_is_malformed_even_in_ca():
    with pytest.raises(MorpipeError, match="never closed"):
        scan("so (did you", ca=True)
