"""The child's age and the sample's date, as forms and headers give them."""

import re
from contextlib import suppress
from datetime import date, datetime

from morpipe.chat.headers import DAYS_IN_MONTH, age_of, months_of
from morpipe.samples.sample import TypedSample
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import warn

_IN_WORDS = re.compile(
    r"(?:(\d{1,2}) ?(?:y|yrs?|years?|ans?|años?|anni)\b\.?)?[ ,]*(?:and |et |y |e )?"
    r"(?:(\d{1,3}) ?(?:m|mos?|mths?|months?|mois|mes(?:es|i|e)?)\b\.?)?(?: old)?"
)
_OLDEST_BARE_AGE = 18  # a greater number on its own is likelier to be months
_DATE_FORMS = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y")
_NAMED_MONTH_FORMS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"
_REMEDY = "give --age as years;months, in quotes: '4;02'"


def age_in_months(age: str) -> float:
    """The value of `--age`."""
    if (months := _months(age)) is None:
        raise UsageError(f"{age!r} is not an age", _REMEDY)
    return months


def stated_months(sample: TypedSample) -> float | None:
    """The age in the sample's heading, or else from its two dates."""
    facts = sample.facts
    if stated := facts.get("age"):
        if (months := _months(stated.text)) is None:
            warn(f"{stated.text!r} is not an age; {_REMEDY}", sample.place(stated.line))
        return months
    if not facts.keys() >= {"born", "date"}:
        return None
    births, days = _dates(facts["born"].text), _dates(facts["date"].text)
    pairs = [(births[form], days[form]) for form in births.keys() & days.keys()]
    pairs = pairs or [(born, day) for born in births.values() for day in days.values()]
    ages = {_months_between(born, day) for born, day in pairs if born <= day}
    if len(ages) == 1:
        return ages.pop()
    problem = (
        "the dates give no age" if not ages else "the dates may have the day or the month first"
    )
    warn(f"{problem}; {_REMEDY}", sample.place(facts["born"].line))
    return None


def stated_date(sample: TypedSample) -> str:
    """As `@Date` has it, if it can be read in one way only."""
    days = set(_dates(sample.facts["date"].text).values()) if "date" in sample.facts else set()
    if len(days) != 1:
        return ""
    day = days.pop()
    return f"{day.day:02}-{_MONTHS.split()[day.month - 1]}-{day.year:04}"


def chat_age(months: float) -> str:
    """`4;02.` for 50, and `4;02.15` for 50.49."""
    days = round(months % 1 * DAYS_IN_MONTH)
    return f"{age_of(months)}.{days:02}" if days else f"{age_of(months)}."


def _months(age: str) -> float | None:
    age = age.strip().lower()
    if age and (words := _IN_WORDS.fullmatch(age)) and any(words.groups()):
        return 12 * int(words[1] or 0) + int(words[2] or 0)
    if age.isdecimal() and (len(age) > 2 or int(age) > _OLDEST_BARE_AGE):
        return None
    if (parts := re.match(r"\d+[;:] ?(\d+)", age)) and (len(parts[1]) > 2 or int(parts[1]) > 11):
        return None
    return months_of(age)


def _dates(text: str) -> dict[str, date]:
    """Each way to read a date, by its form."""
    plain = " ".join(re.findall(r"\d+|[a-z]{3,}", text.lower()))
    found = {}
    for form in (*_DATE_FORMS, *_NAMED_MONTH_FORMS):
        with suppress(ValueError):
            found[form.lower()] = datetime.strptime(plain, form).date()
    return found


def _months_between(born: date, day: date) -> int:
    return 12 * (day.year - born.year) + day.month - born.month - (day.day < born.day)
