from random import Random
from statistics import mean, stdev

import pytest

from morpipe import MorpipeError, learn_norms, ud2profile
from morpipe.measures.norms_file import read_norms
from morpipe.measures.smoothing import Point, spreads_by_age


@pytest.fixture(scope="module")
def typical(child):
    """Twelve children of 4;00 to 4;11, with more tense as they grow."""
    return [
        record
        for n in range(12)
        for record in child(
            n % 5, 8 + n, 3 - n // 4, file=f"{n}.cha", months=48.5 + n, task="narrative"
        )
    ]


def test_a_learned_table_is_read_back_and_centres_its_children(run, typical, tmp_path):
    path = tmp_path / "clinic.csv"
    result = run("learn-norms", "--source", "Our clinic", "-o", path, stdin=typical)
    norms = read_norms(path)
    assert (result.status, norms.task, norms.language) == (0, "narrative", "eng")
    assert (norms.source, norms.sampled) == ("Our clinic", "12 children of 4;00 to 4;11")
    assert [band[:2] for band in norms.bands] == [(48, 50), (51, 53), (54, 56), (57, 59)]
    assert "ipsyn" not in norms.measures
    scores = [profile.comparison.length.z for profile in ud2profile(typical, norms=path)]
    assert abs(mean(scores)) < 0.2
    assert run("learn-norms", "--source", "Our clinic", stdin=typical).out == path.read_text()


def test_children_with_a_diagnosis_only_test_the_table(child, typical):
    diagnosed = child(short=5, bare=15, file="x.cha", group="DLD", task="narrative")
    alone, tested = learn_norms(typical), learn_norms(typical + diagnosed)
    assert tested.bands == alone.bands
    assert (alone.accuracy[:3], tested.accuracy[:3]) == ((0, 0, 12), (1, 1, 12))


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (lambda n: {"file": f"x{n}.cha", "name": "Ann"}, {}),
        (lambda n: {"file": f"ann/{n}.cha", "date": f"2020-0{n + 1}-15"}, {}),
        (lambda n: {"file": f"ann/{n}.cha"}, {"by_folder": True}),
    ],
)
def test_a_child_with_many_samples_counts_once(child, typical, keys, options):
    hers = [
        record
        for n in range(8)
        for record in child(bare=20 + n, months=50.0 + n, task="narrative", **keys(n))
    ]
    others = [record | {"file": f"{record['file']}/a.cha"} for record in typical]
    norms = learn_norms(others + hers, **options)
    assert norms.sampled == "13 children of 4;00 to 4;11, in 20 samples"
    assert norms.bands[2].spreads["tense"].mean > 75


def test_a_copy_of_a_transcript_changes_nothing(typical):
    copy = [record | {"file": "copy.cha"} for record in typical if record["file"] == "3.cha"]
    assert learn_norms(typical + copy).bands == learn_norms(typical).bands


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"task": None}, "x.cha: the sample does not say what its task was; give --task"),
        ({"task": "conversation"}, r"conversation \(x.cha\) and narrative"),
        ({"task": "narrative", "lang": "fra"}, "the samples are in eng, fra"),
    ],
)
def test_samples_that_are_not_alike_are_refused(child, typical, keys, message):
    with pytest.raises(MorpipeError, match=message):
        learn_norms(typical + child(20, file="x.cha", **keys))


def test_too_few_children_are_refused_and_one_without_an_age_is_named(run, child):
    result = run("learn-norms", stdin=child(20, months=None) + child(20, file="g.cha"))
    assert (result.status, result.out) == (3, "")
    assert "f.cha: CHI has no age" in result.err
    assert "norms need 10 typical children, and the input has 1" in result.err


def test_smoothing_finds_a_known_curve_and_a_spread_that_grows():
    random = Random(0)
    ages = [random.uniform(48, 120) for _ in range(3000)]
    points = [Point(age, random.gauss(age / 12, age / 100), 1) for age in ages]
    for age, spread in spreads_by_age(points, [48, 84, 120]).items():
        assert spread.mean == pytest.approx(age / 12, abs=0.1)
        assert spread.sd == pytest.approx(age / 100, abs=0.2)


def test_children_of_one_age_give_their_mean_and_about_their_deviation():
    values = [3, 4, 5, 6, 7] * 8
    [spread] = spreads_by_age([Point(50, value, 1) for value in values], [52]).values()
    assert spread == pytest.approx((5, stdev(values)), rel=0.02)


def test_a_source_stays_text_in_a_spreadsheet(run, typical):
    assert "# Source: us, '=1+1\n" in run("learn-norms", "--source", "us,\n=1+1", stdin=typical).out
