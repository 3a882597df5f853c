"""Numbers in words, by Unicode's rules for each language. What has none is a `ValueError`."""

import re
from functools import cache
from typing import TYPE_CHECKING

from morpipe.stream.languages import short_code

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_MOST_DIGITS = 12


def plain_number(digits: str, lang: str, thousands: str = ".") -> str:
    """`1.000` is a thousand, and `007` is three words."""
    if re.fullmatch(rf"\d{{1,3}}(?:[{thousands}]\d{{3}})+", digits):
        return in_words(re.sub(r"\D", "", digits), lang)
    if digits == "911" or (len(digits) > 1 and int(digits[0]) == 0):
        return " ".join(in_words(one, lang) for one in digits)
    return in_words(digits, lang)


def in_words(digits: str, lang: str, purpose: str = "CARDINAL", gender: str = "") -> str:
    """`gender` is `masculine` or `feminine`, for a number that stands before a noun."""
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    if len(digits) > _MOST_DIGITS:
        raise ValueError(digits)
    try:
        rules = [f"spellout-{purpose.lower()}-{gender}"] if gender else None
        words = _engine(lang).format_number(int(digits), FormatPurpose[purpose], rules).text
    except RbnfError as error:
        raise ValueError(digits) from error
    return words.replace("’", "'").replace(",", "").replace("\xad", "")


@cache
def _engine(lang: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(short_code(lang))
