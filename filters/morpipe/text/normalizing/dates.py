"""Dates in ISO 8601's spelling: `5 March 2024` and `25/12/2024` become `2024-03-05` and so on."""

from datetime import date

import regex

ORDERS = ("dmy", "mdy")

_MONTHS = "january february march april may june july august september october november december"
_NUMBER_OF = {
    spelling: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for spelling in (name, name[:3])
} | {"sept": 9}

_YEAR = r"(?P<year>\d{4})"
_MONTH = r"(?P<month>\d\d?)"
_DAY = r"(?P<day>\d\d?)"
_ORDINAL = rf"{_DAY}(?:st|nd|rd|th)?"
_NAME = rf"(?P<name>{'|'.join(_NUMBER_OF)})\.?"
_SPELLINGS = (
    rf"{_YEAR}(?P<stroke>[-/.]){_MONTH}(?P=stroke){_DAY}",
    rf"(?P<first>\d\d?)(?P<stroke>[-/.])(?P<second>\d\d?)(?P=stroke){_YEAR}",
    rf"{_ORDINAL}(?:\.? | of |-){_NAME}(?:,? |-){_YEAR}",
    rf"{_NAME} {_ORDINAL}(?:, ?| ){_YEAR}",
)
# A date is no part of a longer word, number or path. Chinese and Japanese write no spaces.
_WORD = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_DATE = regex.compile(
    rf"(?<!{_WORD}|/|{_WORD}[-.])(?:{'|'.join(_SPELLINGS)})(?!{_WORD}|/|[-.]{_WORD})"
    rf"|(?<!\d){_YEAR}年{_MONTH}月{_DAY}日",
    regex.IGNORECASE | regex.VERSION1,
)
_FOUR_DIGITS = regex.compile(r"\d{4}")


def unify_dates(text: str, order: str | None, ambiguous: list[str]) -> str:
    """A date that reads two ways needs `order`. Without it, it stays and joins `ambiguous`."""

    def respell(match: regex.Match[str]) -> str:
        readings = _readings(match)
        if len(set(readings)) == 1:
            return readings[0]
        if readings and order:
            return readings[ORDERS.index(order)]
        if readings:
            ambiguous.append(match[0])
        return match[0]

    return _DATE.sub(respell, text) if _FOUR_DIGITS.search(text) else text


def _readings(match: regex.Match[str]) -> list[str]:
    """The days of the calendar that a match may mean, in the order of `ORDERS`."""
    if match["first"]:
        first, second = int(match["first"]), int(match["second"])
        candidates = [(second, first), (first, second)]
    else:
        month = _NUMBER_OF.get(match["name"].casefold(), 0) if match["name"] else match["month"]
        candidates = [(int(month), int(match["day"]))]
    readings = []
    for month, day in candidates:
        try:
            readings.append(date(int(match["year"]), month, day).isoformat())
        except ValueError:
            continue
    return readings
