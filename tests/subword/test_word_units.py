import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpipe.subword.word_units import UNITS, aksharas, characters, lowercase, starts_with_mark


@pytest.mark.parametrize(
    "units",
    [
        "वि द्या र्थी",
        "स्त्री",
        "प ढ़ो",
        "ज़्या दा",
        "द र्\u200dया",
        "क्\u200c ष",
        "ज ग त्",
        "વિ દ્યા ર્થી",
        "বি দ্যা ল য়",
        "র\u200d্যা ব",
        "ਪ੍ਰੇ ਮ",
        "ବି ଦ୍ୟା",
        "వి ద్యా ర్థి",
        "ವಿ ದ್ಯಾ ರ್ಥಿ",
        "വി ദ്യാ ർ ത്ഥി",
        "അ വ ന്\u200d മാ ർ",  # a chillu, as it was typed before it had a code point
        "കാ ൎത്തി ക",
        "উ ত্\u200d স ব",
        "ශ්\u200dරී ලං කා",
        "බු ද\u200d්ධ",
        "අ ම් මා",  # without a ZWJ, Sinhala writes no conjunct
        "ல க்ஷ் மி",
        "ஸ்ரீ",
        "ஶ்ரீ",
        "இ ஸ் ரே ல்",
        "க்\u200c ஷ",
        "க் க",  # Tamil writes no other conjuncts
        "क् ક",  # nor do two scripts together
        "क् आ",
        "c a f e\u0301",
        "a ％0009 b",
    ],
)
def test_aksharas(units):
    assert aksharas(units.replace(" ", "")) == units.split(" ")


def test_codes_of_the_first_version_keep_their_units():
    assert [len(UNITS["aksharas"](word)) for word in ("ශ්\u200dරී", "க்ஷ", "ന്\u200dമ")] == [2, 2, 1]


def test_characters_keep_their_marks_and_no_more():
    assert characters("विद्या") == ["वि", "द्", "या"]
    assert characters("a％0020\u0301％zz") == ["a", "％0020\u0301", "％", "z", "z"]


@pytest.mark.parametrize("units", [characters, aksharas])
@given(word=st.text() | st.text("कर्ि़\u200c\u200d％0a\n"))
def test_units_spell_the_word_and_leave_no_mark_loose(units, word):
    found = units(word)
    assert "".join(found) == word
    assert not any(map(starts_with_mark, found[1:]))


def test_lowercase_keeps_offsets():
    assert [lowercase(word) for word in ("İzmir", "ΟΔΟΣ", "OK")] == ["izmir", "οδοσ", "ok"]
