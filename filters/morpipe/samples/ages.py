"""The child's age and the sample's date, as forms and headers give them."""

import re
from datetime import date

from morpipe.chat.dates import MONTHS, date_readings
from morpipe.chat.headers import months_of
from morpipe.samples.glossary import in_english
from morpipe.samples.headings import Headings
from morpipe.samples.sample import SampleRemark
from morpipe.stream.errors import UsageError
from morpipe.stream.messages import warn
from morpipe.stream.speakers import DAYS_IN_MONTH, short_age

_OLDEST_BARE_AGE = 18  # a greater number on its own is likelier to be months
_REMEDY = "give --age as years;months, in quotes: '4;02'"
_ONE_SAMPLE = "a file holds one sample, so split it, or correct the heading"


def age_in_months(age: str) -> float:
    """The value of `--age`."""
    if (months := _months(age)) is None:
        raise UsageError(f"{age!r} is not an age", _REMEDY)
    return months


def stated_months(headings: Headings) -> tuple[float | None, str]:
    """The age in the heading or by its two dates, which must agree; or why they settle none."""
    stated = headings.only("age", "ages", _REMEDY, _are_one_age)
    months = _months(stated.text) if stated else None
    born = headings.only("born", "dates of birth", _ONE_SAMPLE, _are_one_day)
    day = _sample_date(headings)
    ages = sorted(_ages(born.text, day.text)) if born and day else []
    if stated and born and months is not None and ages:
        if not (near := [age for age in ages if _are_one_age(stated.text, short_age(age))]):
            reckoned = SampleRemark(born.line, f"{short_age(ages[0])} by the dates")
            raise headings.contradiction("ages", reckoned, stated, _REMEDY)
        return near[0] if _is_in_years(stated.text) and len(near) == 1 else months, ""
    if months is None and len(ages) == 1:
        return ages[0], ""
    if stated and months is None:
        warn(f"{stated.text!r} is not an age; {_REMEDY}", headings.place(stated))
        return None, "the age in the sample's heading could not be read"
    if born and day and not stated:
        problem = "may have the day or the month first" if ages else "give no age"
        warn(f"the dates {problem}; {_REMEDY}", headings.place(born))
        return None, f"the sample states no age, and its dates {problem}"
    return months, ""


def stated_date(headings: Headings) -> str:
    """As `@Date` has it, if it can be read in one way only."""
    stated = _sample_date(headings)
    if len(days := set(_dates(stated.text).values()) if stated else set()) != 1:
        return ""
    day = days.pop()
    return f"{day.day:02}-{MONTHS[day.month - 1]}-{day.year:04}"


def chat_age(months: float) -> str:
    """`4;02.` for 50, and `4;02.15` for 50.49."""
    days = round(months % 1 * DAYS_IN_MONTH)
    return f"{short_age(months)}.{days:02}" if days else f"{short_age(months)}."


def _sample_date(headings: Headings) -> SampleRemark | None:
    return headings.only("date", "dates", _ONE_SAMPLE, _are_one_day)


def _months(age: str) -> float | None:
    age = re.sub(r"\(.*|\band\b|\bold\b|\.$|\)$", "", in_english(age).lower()).strip()
    age = re.sub(r"^(\d\d?)-(\d\d?)(?:-(\d\d?))?$", r"\1;\2.\3", age)  # as SALT allows
    if age.isdecimal() and (len(age) > 2 or int(age) > _OLDEST_BARE_AGE):
        return None
    if (parts := re.match(r"\d+[;:] ?(\d+)", age)) and (len(parts[1]) > 2 or int(parts[1]) > 11):
        return None
    return months_of(age)


def _is_in_years(age: str) -> bool:
    return len(re.findall(r"\d+", age)) == 1 and not re.search(r"\d ?m", in_english(age).lower())


def _are_one_age(first: str, second: str) -> bool:
    """A month apart is rounding, and `4` is any age from 4;00 to 4;11."""
    months, other = _months(first), _months(second)
    if months is None or other is None:
        return True
    if _is_in_years(first) or _is_in_years(second):
        return months // 12 == other // 12
    return abs(int(months) - int(other)) <= 1


def _are_one_day(first: str, second: str) -> bool:
    days, others = ({*_dates(text).values()} for text in (first, second))
    return not days or not others or bool(days & others)


def _dates(text: str) -> dict[str, date]:
    return date_readings(in_english(re.sub(r"[\sT]\d\d?:\d\d.*", "", text)))


def _ages(born: str, day: str) -> set[int]:
    """In months, by each reading. Two dates are taken to be written in the same order."""
    births, days = _dates(born), _dates(day)
    is_named = any(
        len({*readings.values()}) == 1 and re.search(r"[^\W\d]", text)
        for readings, text in ((births, born), (days, day))
    )
    pairs = (
        [] if is_named else [(births[order], days[order]) for order in births.keys() & days.keys()]
    )
    pairs = pairs or [(birth, then) for birth in births.values() for then in days.values()]
    return {
        12 * (then.year - birth.year) + then.month - birth.month - (then.day < birth.day)
        for birth, then in pairs
        if birth <= then
    }
