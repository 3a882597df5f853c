"""What a sample shows, in sentences for a parent and for a letter.

The verdicts are those of `measures.comparison`. This only puts them into words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morpipe.measures.comparison import Comparison
from morpipe.reports.clinical.figures import Figure, figures_of
from morpipe.reports.clinical.forms import how_lacking, most_lacking
from morpipe.reports.clinical.privacy import NameMask
from morpipe.reports.clinical.quotations import clearest, plainly
from morpipe.reports.clinical.reported_sample import ENOUGH_UTTERANCES, ReportedSample
from morpipe.reports.clinical.wording import TASKS, age_of, long_date
from morpipe.stream.messages import counted

_LEADING = {
    "mlu_morphemes": "sentence length in morphemes",
    "mlu_words": "sentence length in words",
    "tense": "the use of tense",
}
_FORMS_IN_LETTER = 3


class Finding(NamedTuple):
    headline: str
    grounds: list[str]
    caution: str
    accuracy: str
    remedy: str  # how a clinician can get a finding, or a fuller one


def finding_of(sample: ReportedSample, name: str) -> Finding:
    comparison = sample.comparison
    return Finding(
        _headline(sample),
        list(_grounds(sample, _called(sample, name))),
        _caution(sample),
        _accuracy(comparison),
        _sentence(comparison.remedy) if sample.is_child else "",
    )


def letter_of(sample: ReportedSample, name: str, mask: NameMask) -> str:
    """One paragraph that stands by itself, with its source and its limits."""
    found, size = finding_of(sample, name), sample.profile.length.utterances
    when = f" on {long_date(sample.opening['date'])}" if "date" in sample.opening else ""
    age = "" if sample.months is None else f", at the age of {age_of(sample)}"
    who = name or _called(sample, "")
    sentences = [
        _sentence(f"{who} gave a language sample of {counted(size, 'utterance')}{when}{age}")
    ]
    if task := TASKS.get(sample.profile.task):
        sentences.append(f"The task was {task}.")
    sentences += [found.headline, *found.grounds, *_lacks(sample, mask)]
    if sample.standings:
        sentences.append(f"The norms are from {sample.comparison.norms.source}.")
    if size < ENOUGH_UTTERANCES:
        sentences.append("The sample is small, so its figures are rough.")
    return " ".join([*sentences, "A program analysed the sample, and this is not a diagnosis."])


def _headline(sample: ReportedSample) -> str:
    comparison = sample.comparison
    if not comparison.verdict:
        return _no_finding(sample)
    said = f"{comparison.verdict} the typical range for this age"
    if not (comparison.length and comparison.tense):
        return f"Sentence length is {said}."
    if comparison.verdict != "below" and (low := _low(comparison)):
        said += f", but {low} below it"
    both = f"Taken together, sentence length and the use of tense are {said}."
    sides = {"Sentence length": comparison.length, "The use of tense": comparison.tense}
    within = [words for words, standing in sides.items() if standing.verdict == "within"]
    is_from_one = comparison.verdict != "within" and len(within) == 1
    return f"{both} {within[0]} by itself is within it." if is_from_one else both


def _no_finding(sample: ReportedSample) -> str:
    comparison = sample.comparison
    if not comparison.length:
        reason = (
            comparison.obstacle == "no_age" and sample.reading.why_no_age
        ) or comparison.reason
        if sample.is_child:
            return f"There is no comparison with other children, because {reason}."
        return "The figures describe this sample, and are not compared with those of other adults."
    if comparison.obstacle == "too_short":
        return f"There is no finding, because {comparison.reason}."
    # Many children with a language disorder have sentences of ordinary length.
    said = (
        "There is no finding, because tense could not be compared with that of other children."
        " Length alone cannot show that language is developing as it should."
    )
    low = _low(comparison)
    return f"{said} {_sentence(f'{low} below the typical range')}" if low else said


def _low(comparison: Comparison) -> str:
    """The leading measures that are below their range, with their verb."""
    verdicts = {column: standing.verdict for column, standing in comparison.standings.items()}
    low = [words for column, words in _LEADING.items() if verdicts.get(column) == "below"]
    return f"{_listed(low)} {'is' if len(low) == 1 else 'are'}" if low else ""


def _adds_up(comparison: Comparison) -> bool:
    """Whether length and tense are each within their range, and their sum is not."""
    verdicts = [it.verdict for it in (comparison.length, comparison.tense) if it]
    return verdicts == ["within", "within"] and comparison.verdict in ("below", "above")


def _grounds(sample: ReportedSample, who: str) -> Iterator[str]:
    figures = {figure.column: figure for figure in figures_of(sample) if figure.value}
    of_tense = [_of_tense(sample, figures["tense"], who)] if "tense" in figures else []
    if sample.comparison.length and not sample.comparison.verdict:
        # Tense leads, and length's standing is left to its band, lest it be taken for a finding.
        figures = {column: figure._replace(standing=None) for column, figure in figures.items()}
        yield from of_tense
        of_tense = []
    if words := figures.get("mlu_words"):
        said = f"On average, {who}’s sentences had {words.value} words{_against(words)}."
        if (morphemes := figures.get("mlu_morphemes")) and sample.is_child:
            said += " Counting endings too, such as the -s of “dogs”, they had"
            said += f" {morphemes.value} morphemes{_against(morphemes)}."
        yield said
    yield from of_tense
    if _adds_up(sample.comparison):
        side = "low" if sample.comparison.verdict == "below" else "high"
        yield f"Length and tense are each in range, but few children are this {side} in both."
    if sample.is_child:  # so rate and mazes, which have no norms, say little by themselves
        return
    if rate := figures.get("words_per_minute"):
        yield _sentence(f"{who} spoke at {rate.value} words a minute")
    if mazes := figures.get("maze_percent"):
        yield f"Fillers, repeats and false starts made up {mazes.value} of all the words."


def _of_tense(sample: ReportedSample, figure: Figure, who: str) -> str:
    marking, dialect = sample.profile.tense, sample.profile.dialect
    where = "mainstream English has" if dialect else "a verb needed"
    places = f"{len(marking.supplied)} of {counted(marking.contexts, 'place')} ({figure.value})"
    said = f"Where {where} -s, -ed or a form of “be” to show tense, {who} used it in {places}"
    if figure.standing:
        return f"{said}{_against(figure)}."
    if dialect:
        return f"{said}. {dialect} has its own rules for these forms, so this is not compared."
    return f"{said}. This is not compared with other children." if sample.standings else f"{said}."


def _against(figure: Figure) -> str:
    standing = figure.standing
    return f", which is {standing.verdict} the typical {figure.typical}" if standing else ""


def _caution(sample: ReportedSample) -> str:
    if not sample.is_child:
        return "One sample shows how a person talked on one day, at one task."
    said = "One sample shows how a child talked on one day, with one partner."
    if sample.comparison.verdict == "below":
        return (
            f"{said} Growing up with another dialect or language can lower these figures too."
            " This finding is a reason for a fuller assessment by a speech and language clinician."
        )
    return (
        f"{said} It does not test understanding or speech sounds, so it cannot rule out a"
        " difficulty."
    )


def _accuracy(comparison: Comparison) -> str:
    if not comparison.verdict:
        return ""
    if not comparison.tense:
        return "That has not been measured for a finding from length alone."
    if not (tried := comparison.norms.accuracy):
        return "That has not been measured for these norms."
    missed = "How many children with a language disorder this check misses has not been measured."
    if tried.impaired:
        missed = (
            f"Of {tried.impaired} children with a diagnosed language disorder, this check put"
            f" {tried.impaired_below} below the typical range, and missed"
            f" {tried.impaired - tried.impaired_below}."
        )
    return (
        f"{missed} Of {tried.typical} children without one, it wrongly put {tried.typical_below}"
        " below the range."
    )


def _lacks(sample: ReportedSample, mask: NameMask) -> Iterator[str]:
    forms = most_lacking(sample)[:_FORMS_IN_LETTER]
    lacks = [
        f"{use.item.name.lower()}, as in “{use.item.example}” ({how_lacking(use)} in {use.lacks} of"
        f" {counted(use.contexts, 'place')}, such as “{mask.speech(plainly(example.record))}”)"
        for use in forms
        for example in clearest([*use.omissions, *use.wrong])
    ]
    how = "missing or different" if any(use.wrong for use in forms) else "missing"
    if len(lacks) == 1:
        yield f"The form most often {how} was {lacks[0]}."
    elif lacks:
        yield f"The forms most often {how} were {_listed(lacks)}."


def _called(sample: ReportedSample, name: str) -> str:
    """A child by the first name."""
    if not name:
        return "the child" if sample.is_child else "the speaker"
    return name.split()[0] if sample.is_child else name


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _sentence(clause: str) -> str:
    return clause and f"{clause[0].upper()}{clause[1:]}."
