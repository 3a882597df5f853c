"""The dates of headers, as CHAT writes them and as people do."""

import re
from contextlib import suppress
from datetime import date

MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")

_PART = re.compile(r"(\d{1,4})(?!\d)(?:ST|ND|RD|TH)?|([A-Z]{3})[A-Z]*")


def date_readings(text: str) -> dict[str, date]:
    """Each day that the text may mean, by the order of its parts: `dmy`, `mdy` or `ymd`.

    `4-MAR-2021` has one reading, and `3/4/2021` has two.
    """
    parts = [number or name for number, name in _PART.findall(text.upper())]
    parts = [part for part in parts if part.isdecimal() or part in MONTHS]
    if len(parts) != 3:
        return {}
    readings = {}
    for order in ("ymd",) if len(parts[0]) == 4 else ("dmy", "mdy"):
        year, month, day = (parts[order.index(part)] for part in "ymd")
        number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
        with suppress(ValueError):
            readings[order] = date(_year(year), number, int(day))
    return readings


def _year(digits: str) -> int:
    """Of two digits, the latest such year that has come."""
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    now = date.today().year
    return int(digits) if len(digits) == 4 else now - (now - int(digits)) % 100
