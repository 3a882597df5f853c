import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.text.normalizing.normalize import Normalizer

J, N = "\u200d", "\u200c"


@pytest.mark.parametrize(
    ("typed", "unified"),
    [
        (f"അവന്{J} അവര്{J} പാല്{J}ക്കട", "അവൻ അവർ പാൽക്കട"),
        (f"উত্{J}সব", "উৎসব"),
        (f"दर्{J}या दऱ्{J}या दर\u093c्या", "दऱ्या दऱ्या दऱ्या"),
        (f"अ\u0945प अ{J}\u0945प", "ॲप ॲप"),
        ("अ\u093eम अ\u093e\u0947र", "आम ओर"),
        ("पढ\u094b\u093c ज\u093f\u0902\u093cदा", "पढ\u093c\u094b ज\u093c\u093f\u0902दा"),
        ("न\u093e\u093c", "\u0929\u093e"),
        (f"{N}कि{J}ताब{N} जगत्{N} क{J}ि", "किताब जगत् कि"),
        (f"क्{J}{J}ष", f"क्{J}ष"),
    ],
)
def test_what_looks_the_same_is_spelled_the_same(line, typed, unified):
    assert line("normalize --indic", typed) == unified
    assert line("normalize", typed) != unified


@pytest.mark.parametrize(
    "text",
    [
        f"क्{J}ष क्{N}ष क्{J}",
        f"র{J}্যাব গ{N}ু",
        f"ශ්{J}රී බුද{J}්ධ",
        f"க்{N}ஷ",
        f"می{N}خواهم और 👩{J}💻",
        "दर्या",
        f"｟അവന്{J}｠",
    ],
)
def test_a_joiner_that_chooses_a_shape_stays(line, text):
    assert line("normalize --indic", text) == text


@given(st.text(f"कयरअआ़्ािेॅ ന്ത{J}{N}", max_size=8), st.sampled_from(["NFC", "NFD", "none"]))
def test_a_second_pass_changes_nothing(text, form):
    normalizer = Normalizer(indic=True, form=form)
    once = normalizer.line(text, [])
    assert normalizer.line(once, []) == once
