from xml.etree import ElementTree

import pytest

from morpipe.reports.mlu import ud2mlu
from morpipe.reports.plot import growth_curves


def series(records, by_lang=False):
    rows = ud2mlu(records, by_lang=by_lang)
    return growth_curves((row._asdict() for row in rows), by_lang=by_lang)


def panels(records, by_lang=False):
    return {
        column: {name: curve.points for name, curve in curves.items()}
        for column, curves in series(records, by_lang).items()
    }


@pytest.fixture
def visits(tagged):
    return [
        tagged("more/ADJ ducks/NOUN/duck", file="ann/b.cha", child_months=30),
        tagged("yes/INTJ", file="ann/b.cha", speaker="MOT", months=400, child_months=30),
        tagged("duck/NOUN", file="ann/a.cha", child_months=20),
    ]


def test_everyone_is_plotted_at_the_childs_age(visits):
    curves = {"CHI": [(20, 1), (30, 3)], "MOT": [(30, 1)]}
    assert panels(visits) == {"mlu_morphemes": curves}


def test_each_folder_has_its_curves_and_a_second_child_her_own_age(visits, tagged):
    other = tagged("a/X", file="bo/a.cha", role="Target_Child", months=9, child_months=40)
    [curves] = panels([*visits, other]).values()
    assert list(curves) == ["ann CHI", "ann MOT", "bo CHI"]
    assert curves["bo CHI"] == [(9, 1)]


@pytest.mark.parametrize(
    ("children", "joined"),
    [
        ([{"months": 30}, {"months": 30}, {"months": 31}], {"CHI": True}),
        ([{"months": 30}] * 3, {"CHI": False}),
        ([{"sex": "male"}, {"sex": "female"}], {"CHI": False}),
        ([{"group": "TD"}, {"group": "DLD"}], {"DLD CHI": False, "TD CHI": False}),
    ],
)
def test_only_one_persons_points_are_joined(tagged, children, joined):
    about = ({"file": f"{at}.cha", "months": 20 + at} | keys for at, keys in enumerate(children))
    [curves] = series([tagged("a/X", **keys) for keys in about]).values()
    assert {name: curve.joined for name, curve in curves.items()} == joined


def test_words_are_plotted_where_there_are_no_morphemes(tagged):
    french = tagged("des/DET canards/NOUN/canard", lang="fra", months=24)
    assert panels([french]) == {"mlu_words": {"CHI": [(24, 2)]}}


def test_each_language_has_its_curve(tagged):
    records = [tagged("a/X", months=24), tagged("a/X b/X", lang="fra", months=24)]
    assert panels(records, True) == {"mlu_words": {"CHI eng": [(24, 1)], "CHI fra": [(24, 2)]}}


def test_a_control_character_in_a_name_leaves_the_svg_well_formed(tagged, tmp_path):
    records = [tagged("a/X", file=f"{folder}/f.cha", months=24) for folder in ("a\x01b", "c\ufffe")]
    list(ud2mlu(records, plot=tmp_path / "a.svg"))
    assert "a b CHI" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_any_columns_of_the_profile_get_a_panel_each(run, visits, tmp_path):
    plot = ("--plot", tmp_path / "a.svg")
    assert run("ud2profile", *plot, "--column", "plural,tokens", stdin=visits).status == 0
    texts = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"plural", "tokens"} <= texts
    assert (
        "ipsyn is empty in every row"
        in run("ud2profile", *plot, "--column=ipsyn", stdin=visits).err
    )
    assert "use ipsyn" in run("ud2profile", *plot, "--column=IPSyn").err
    assert "add --plot" in run("ud2profile", "--column=ipsyn").err


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_name_chooses_the_format(run, visits, tmp_path, name, start):
    result = run("ud2mlu", "--plot", tmp_path / name, stdin=visits)
    assert (result.status, result.out) == (0, run("ud2mlu", stdin=visits).out)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_names_stay_text_and_a_rerun_gives_the_same_picture(run, tagged, tmp_path):
    records = [tagged("a/X", speaker="_$\\oops$<b>", months=24), tagged("a/X", speaker="MOT")]
    for name in ("a.svg", "b.svg"):
        result = run("ud2mlu", "--plot", tmp_path / name, stdin=records)
    assert result.err == "ud2mlu: the plot lacks 1 row without an age\n"
    assert "_$\\oops$&lt;b&gt;" in (tmp_path / "a.svg").read_text()
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_without_ages_the_table_is_written_and_the_plot_refused(run, tagged, tmp_path):
    result = run("ud2mlu", "--plot", tmp_path / "a.png", stdin=[tagged("a/X")])
    assert (result.status, len(result.out.splitlines())) == (3, 2)
    assert "no speaker has an age; ages come from @ID" in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "cause"), [("f.cha", "end the name in .png"), ("no/a.png", "no such folder")]
)
def test_a_bad_name_is_refused_before_any_work(run, tmp_path, name, cause):
    result = run("ud2mlu", "--plot", tmp_path / name)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
