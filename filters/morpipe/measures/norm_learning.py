"""Norms from a group of typical children, and how often their verdict is right."""

from collections.abc import Iterable, Sequence
from statistics import StatisticsError, correlation

from morpipe.measures.comparison import compare, is_comparable
from morpipe.measures.norms import MEASURES, Accuracy, AgeBand, Norms, NormSpread
from morpipe.measures.reference_group import Child
from morpipe.measures.smoothing import Point, spreads_by_age

FEWEST_CHILDREN = 10

_BAND = 3  # months
_REACH = 6  # months from a band to the nearest child
# Those who say enough for a score are the ablest, unless most do.
_LEAST_SHARE = 2 / 3
# Where all typical children are at 100%, one slip would otherwise be infinitely far below.
_LEAST_SD = {"tense": 2.0, "grammatical": 2.0, "intelligibility": 0.02}
_GREATEST_CORRELATION = 0.9
_FOLDS = 10
_OF_VERDICT = ("mlu_words", "mlu_morphemes", "tense", "utterances")


def fitted(about: Norms, children: Sequence[Child]) -> Norms:
    """`about` with the bands of these children. It says their task, language and dialect."""
    return _fitted(about, children, MEASURES, _empty_bands(children))


def accuracy_of(norms: Norms, typical: Sequence[Child], impaired: Sequence[Child]) -> Accuracy:
    """Each typical child is judged by norms made from nine tenths of the others."""
    verdicts: list[bool] = []
    by_age = sorted(typical, key=lambda child: child[0].facts.months or 0)
    for fold in range(_FOLDS):
        others = [child for at, child in enumerate(by_age) if at % _FOLDS != fold]
        theirs = _fitted(norms, others, _OF_VERDICT, _empty_bands(typical))
        verdicts += _are_below(theirs, by_age[fold::_FOLDS])
    found = _are_below(norms, impaired)
    return Accuracy(len(found), sum(found), len(verdicts), sum(verdicts))


def _are_below(norms: Norms, children: Iterable[Child]) -> list[bool]:
    """By the first sample of each child who is within the norms' ages."""
    compared = (compare(child[0].facts, norms) for child in children if norms.bands)
    return [comparison.verdict == "below" for comparison in compared if comparison.band]


def _empty_bands(children: Sequence[Child]) -> list[AgeBand]:
    """They run to whole half years, with a gap where no child is near."""
    ages = {int(sample.facts.months or 0) for child in children for sample in child}
    starts = range(min(ages) // 6 * 6, (max(ages) // 6 + 1) * 6, _BAND)
    near = (start for start in starts if any(abs(age - start - 1) <= _REACH for age in ages))
    return [AgeBand(start, start + _BAND - 1, {}) for start in near]


def _fitted(
    about: Norms, children: Sequence[Child], measures: Iterable[str], bands: list[AgeBand]
) -> Norms:
    for name in measures:
        points = [_points(name, child, about) for child in children]
        if sum(map(bool, points)) < _LEAST_SHARE * len(children):
            continue
        middles = [band.first + _BAND / 2 for band in bands]
        spreads = spreads_by_age([point for own in points for point in own], middles)
        for band, (mean, sd) in zip(bands, spreads.values(), strict=True):
            if sd := round(max(sd, _LEAST_SD.get(name, 0)), 3):
                band.spreads[name] = NormSpread(round(mean, 3), sd)
    norms = about._replace(bands=[band for band in bands if band.spreads])
    return norms._replace(correlation=_length_with_tense(norms, children))


def _points(name: str, child: Child, about: Norms) -> list[Point]:
    facts = [sample.facts for sample in child if is_comparable(name, sample.facts, about)]
    return [Point(it.months or 0, it.values[name], 1 / len(facts)) for it in facts]


def _length_with_tense(norms: Norms, children: Sequence[Child]) -> float:
    compared = (compare(child[0].facts, norms) for child in children if norms.bands)
    pairs = [(it.length.z, it.tense.z) for it in compared if it.length and it.tense]
    try:
        found = correlation([length for length, _ in pairs], [tense for _, tense in pairs])
    except StatisticsError:  # too few, or all alike
        return 0
    return round(min(max(found, 0), _GREATEST_CORRELATION), 2)
