"""One spelling for what headers and headings say of a speaker."""

import re
from typing import Literal

Sex = Literal["female", "male"]

DAYS_IN_MONTH = 365.25 / 12
ADULT_MONTHS = 18 * 12

_SEXES: dict[str, Sex] = {
    **dict.fromkeys(("female", "f", "girl", "woman"), "female"),
    **dict.fromkeys(("male", "m", "boy", "man"), "male"),
}
_DIALECTS = {
    "AAE": re.compile(r"\b(?:aav?e|aal|african american|black english)\b"),
    "SWE": re.compile(r"\b(?:swe|southern white)\b"),
}
_NO_DIALECT = re.compile(
    r"|no|none|n a|na|unknown|[sgm]ae|(?:(?:standard|mainstream|general|american|english) ?)+"
)


def sex_of(text: str) -> Sex | None:
    return _SEXES.get(text.strip(" .").casefold())


def known_dialect(text: str) -> str:
    """`AAE` for `African-American Vernacular English`, and nothing for a name not known here."""
    return next((name for name, shape in _DIALECTS.items() if shape.search(_plain(text))), "")


def dialect_of(text: str) -> str:
    """A stated dialect, by its short name if it has one. The mainstream one counts as none."""
    return "" if _NO_DIALECT.fullmatch(_plain(text)) else known_dialect(text) or text.strip(" .")


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def short_age(months: float) -> str:
    """`2;06` for 30 months, as CHAT and clinicians write it."""
    return "{};{:02}".format(*divmod(int(months), 12))
