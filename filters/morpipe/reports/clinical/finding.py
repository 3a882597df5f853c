"""What a sample shows, in sentences for a parent and for a letter.

The verdicts are those of `measures.comparison`. This only puts them into words.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morpipe.measures.comparison import Comparison
from morpipe.reports.clinical.figures import Figure, figures_of
from morpipe.reports.clinical.forms import most_lacking
from morpipe.reports.clinical.quotations import clearest, plainly
from morpipe.reports.clinical.reported_sample import ENOUGH_UTTERANCES, ReportedSample
from morpipe.reports.clinical.wording import long_age, long_date
from morpipe.stream.messages import counted

_LEADING = {
    "mlu_morphemes": "sentence length in morphemes",
    "mlu_words": "sentence length in words",
    "tense": "the use of tense",
}
_OCCASIONS = {"conversation": " in conversation", "narrative": " in telling stories"}


class Finding(NamedTuple):
    headline: str
    grounds: list[str]
    caution: str
    accuracy: str
    remedy: str  # how a clinician can get a finding


def finding_of(sample: ReportedSample, name: str) -> Finding:
    figures, comparison = figures_of(sample), sample.profile.comparison
    grounds = list(_grounds(sample, figures, _called(sample, name)))
    remedy = _sentence(comparison.remedy) if comparison and sample.is_child else ""
    accuracy = _accuracy(comparison) if comparison else ""
    return Finding(_headline(sample), grounds, _caution(sample), accuracy, remedy)


def letter_of(sample: ReportedSample, name: str) -> str:
    """One paragraph that stands by itself, with its source and its limits."""
    found, comparison = finding_of(sample, name), sample.profile.comparison
    size = sample.profile.length.utterances
    who = name or f"the {'child' if sample.is_child else 'speaker'}"
    age = "" if sample.months is None else f", aged {long_age(sample.months)},"
    when = f" on {long_date(sample.opening['date'])}" if "date" in sample.opening else ""
    taken = f"{who}{age}{_OCCASIONS.get(sample.profile.task, '')}{when}".rstrip(",")
    sentences = [f"A language sample of {counted(size, 'utterance')} was taken from {taken}."]
    sentences += [*found.grounds, found.headline, *_lacks(sample)]
    if comparison and comparison.standings:
        sentences.append(f"The norms are those of {comparison.norms.source}.")
    if size < ENOUGH_UTTERANCES:
        sentences.append("The sample is small, so its figures are rough.")
    return " ".join([*sentences, "It was analysed by a program, and is not a diagnosis."])


def _headline(sample: ReportedSample) -> str:
    comparison = sample.profile.comparison
    if not (comparison and comparison.standings):
        if not sample.is_child:
            return "These figures describe the sample, and are not compared with other adults’."
        reason = f", because {comparison.reason}" if comparison else ""
        return f"There is no comparison with other children{reason}."
    if comparison.obstacle == "too_short" or not comparison.length:
        return f"There is no finding, because {comparison.reason}."
    if comparison.tense and comparison.verdict:
        where = f"{comparison.verdict} the typical range for this age"
        low = [words for column, words in _LEADING.items() if _is_low(comparison, column)]
        but = f", but {_listed(low)} {'is' if len(low) == 1 else 'are'} below it"
        but = but if low and comparison.verdict != "below" else ""
        return f"Taken together, sentence length and the use of tense are {where}{but}."
    return _of_length_alone(comparison, comparison.length.verdict)


def _of_length_alone(comparison: Comparison, verdict: str) -> str:
    """Many children with a language disorder have sentences of ordinary length."""
    said = f"Sentence length is {verdict} the typical range for this age"
    if verdict == "below":
        return f"{said}."
    if low := [unit for unit in ("morphemes", "words") if _is_low(comparison, f"mlu_{unit}")]:
        said += f" by one count, but below it in {low[0]}"
    return f"{said}. Length alone cannot show that language is developing as it should."


def _is_low(comparison: Comparison, column: str) -> bool:
    return column in comparison.standings and comparison.standings[column].verdict == "below"


def _grounds(sample: ReportedSample, figures: Sequence[Figure], who: str) -> Iterator[str]:
    by_column = {figure.column: figure for figure in figures if figure.value}
    words, morphemes = by_column.get("mlu_words"), by_column.get("mlu_morphemes")
    if words:
        lengths = f"{words.value} words{_against(words)}"
        if morphemes and sample.is_child:
            lengths += f", or {morphemes.value} morphemes{_against(morphemes)}"
            lengths += ". Morphemes are words and endings: “dogs” has two"
        yield f"On average, {who}’s sentences had {lengths}."
    if tense := by_column.get("tense"):
        yield _of_tense(sample, tense, who)
    if rate := by_column.get("words_per_minute"):
        yield _sentence(f"{who} spoke at {rate.value} words a minute")
    if (mazes := by_column.get("maze_percent")) and not sample.is_child:
        yield f"Fillers, repeats and false starts made up {mazes.value} of all the words."


def _of_tense(sample: ReportedSample, figure: Figure, who: str) -> str:
    marking, dialect = sample.profile.tense, sample.profile.dialect
    need = "where mainstream English has" if dialect else "that need"
    places = f"{len(marking.supplied)} of the {counted(marking.contexts, 'place')}"
    said = (
        f"{who} marked tense in {places} {need} -s, -ed or a form of “be”, which is {figure.value}"
    )
    if dialect:
        return _sentence(f"{said}. {dialect} has its own rules for these, so this is not compared")
    comparison = sample.profile.comparison
    if comparison and comparison.standings and not figure.standing:
        return _sentence(f"{said}. This is not compared with other children")
    return _sentence(said + _against(figure))


def _against(figure: Figure) -> str:
    return f" ({figure.standing.verdict} the typical {figure.typical})" if figure.standing else ""


def _caution(sample: ReportedSample) -> str:
    if not sample.is_child:
        return "One sample shows how a person talked on one day, at one task."
    comparison = sample.profile.comparison
    verdict = comparison.verdict if comparison else ""
    meaning = (
        "This finding is a reason for a fuller assessment by a speech and language clinician."
        if verdict == "below"
        else "It does not test understanding or speech sounds, so it cannot rule out a difficulty."
    )
    caution = f"One sample shows how a child talked on one day, with one partner. {meaning}"
    if comparison and comparison.standings:
        caution += " Growing up with another dialect or language can lower these figures too."
    return caution


def _accuracy(comparison: Comparison) -> str:
    if not comparison.standings or comparison.obstacle == "too_short":
        return ""
    tried = comparison.norms.accuracy
    if not (tried and comparison.tense and comparison.verdict):
        what = "with these norms" if comparison.tense else "from length alone"
        return f"How often a finding {what} is right has not been measured."
    found = (
        f"Of {tried.impaired} children with a diagnosed language disorder, this check put "
        f"{tried.impaired_below} below the typical range, and missed "
        f"{tried.impaired - tried.impaired_below}."
        if tried.impaired
        else "How many children with a language disorder this check misses has not been measured."
    )
    return (
        f"{found} Of {tried.typical} children without one, it wrongly put {tried.typical_below} "
        "below the range."
    )


def _lacks(sample: ReportedSample) -> Iterator[str]:
    lacks = [
        f"{use.item.name.lower()} ({use.lacks} of {use.contexts}, "
        f"as in “{plainly(example.record)}”)"
        for use in most_lacking(sample)[:3]
        for example in clearest([*use.omissions, *use.wrong])
    ]
    if lacks:
        opening = (
            "form most often missing was" if len(lacks) == 1 else "forms most often missing were"
        )
        yield f"The {opening} {_listed(lacks)}."


def _called(sample: ReportedSample, name: str) -> str:
    """A child by the first name. A name with a comma has the surname first."""
    if not name:
        return "the child" if sample.is_child else "the speaker"
    return (name.rpartition(",")[2].split() or [name])[0] if sample.is_child else name


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1]))) if items else ""


def _sentence(clause: str) -> str:
    return clause and f"{clause[0].upper()}{clause[1:]}."
