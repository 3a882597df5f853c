import pytest

from morpipe.languages import find_language
from morpipe.languages.english.spelling import with_ending, without_ing
from morpipe.languages.parts.spoken import Spoken, spoken_of


def test_a_language_is_found_by_any_of_its_names():
    assert spoken_of("eng") is spoken_of("en-GB") is spoken_of("English") != Spoken()


@pytest.mark.parametrize("lang", ["swa", "", "parts", "../english"])
def test_a_language_without_a_module_has_the_defaults(lang):
    assert find_language(lang) is None
    assert spoken_of(lang) == Spoken()


@pytest.mark.parametrize(
    "forms", ["wanna wanta", "hafta havta", "useta usta", "sposta supposta s’posta", "Gonna gunna"]
)
def test_every_spelling_of_a_catenative_is_one(forms):
    english = spoken_of("eng")
    assert all(map(english.is_catenative, forms.split()))
    assert len({english.form(form).words for form in forms.split()}) == 1
    assert not english.is_catenative("gimme")


def test_fillers_may_be_drawn_out():
    english = spoken_of("eng")
    assert all(map(english.is_filled_pause, ["um", "Umm", "ehm", "uhhh"]))
    assert english.is_filler("ohh")
    assert not english.is_filled_pause("oh")
    assert not any(map(spoken_of("por").is_filler, ["um", "oh", ""]))


@pytest.mark.parametrize(
    "row", ["stop ed stopped", "go ed goed", "visit ing visiting", "happy est happiest"]
)
def test_an_ending_is_spelled_by_rule(row):
    root, ending, form = row.split()
    assert with_ending(root, ending) == form


def test_ing_comes_off_again():
    assert [without_ing(form) for form in ("running", "making", "lying")] == ["run", "make", "lie"]
