"""Digits as words, since CHAT allows none in speech."""

import re
from functools import cache
from typing import TYPE_CHECKING

from morpipe.stream.languages import short_code

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_PIECE = re.compile(r"(\d+(?:[.,:]\d+)*)((?:st|nd|rd|th|er|ème|e|º|ª)\b|'?s\b)?", re.IGNORECASE)
_MOST_DIGITS = 12
_MONEY = {"$": ("dollar", "cent"), "£": ("pound", "pence"), "€": ("euro", "cent")}
_YEARS = range(1100, 2100)


def spell_digits(token: str, lang: str) -> list[str] | None:
    """`twenty-one` for `21`, `three thirty` for `3:30`, `R_two_D_two` for `R2D2`.

    None if the language has no rules, or the token is not a number as people say one.
    """
    try:
        if token[0] in _MONEY:
            return _money(token[1:], _MONEY[token[0]]).split() if lang == "eng" else None
        if piece := _PIECE.fullmatch(token):
            return _spell(piece, lang).split()
        if re.fullmatch(r"\d+(?:-\d+)+", token):  # counting
            return " ".join(_number(digits, lang) for digits in token.split("-")).split()
        spelled = _PIECE.sub(lambda piece: f" {_spell(piece, lang)} ", token)
        return [re.sub(r" *([-'_+]) *", r"\1", spelled.strip()).replace(" ", "_")]
    except ValueError:
        return None


def _spell(piece: re.Match[str], lang: str) -> str:
    digits, ending = piece[1], (piece[2] or "").lower()
    if ending.endswith("s"):  # the 90s
        return re.sub("y$", "ie", _number(digits, lang)) + "s"
    return _words(digits, lang, "ORDINAL") if ending else _number(digits, lang)


def _number(digits: str, lang: str) -> str:
    thousands, point = ",." if lang == "eng" else ".,"
    if lang == "eng" and (clock := re.fullmatch(r"(\d\d?):(\d\d)", digits)):
        minutes = "o'clock" if not int(clock[2]) else _number(clock[2], lang).replace("zero", "oh")
        return f"{_words(clock[1], lang)} {minutes}"
    if re.fullmatch(rf"\d{{1,3}}(?:[{thousands}]\d{{3}})+", digits):
        return _words(digits.replace(thousands, ""), lang)
    if lang == "eng" and point in digits:
        whole, fraction = digits.split(point)
        return " ".join([_number(whole, lang), "point", *(_words(one, lang) for one in fraction)])
    if digits == "911" or (len(digits) > 1 and int(digits[0]) == 0):
        return " ".join(_words(one, lang) for one in digits)
    is_year = lang == "eng" and len(digits) == 4 and int(digits) in _YEARS
    return _words(digits, lang, "YEAR" if is_year else "CARDINAL")


def _money(amount: str, units: tuple[str, str]) -> str:
    whole, _, part = amount.partition(".")
    sums = [(whole.replace(",", ""), units[0]), (part.ljust(2, "0"), units[1])]
    said = [
        f"{_words(digits, 'eng')} {unit}{'' if int(digits) == 1 or unit == 'pence' else 's'}"
        for digits, unit in sums
        if int(digits)
    ]
    return " and ".join(said) or f"zero {units[0]}s"


def _words(digits: str, lang: str, purpose: str = "CARDINAL") -> str:
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    if len(digits) > _MOST_DIGITS:
        raise ValueError(digits)
    try:
        words = _engine(lang).format_number(int(digits), FormatPurpose[purpose]).text
    except RbnfError as error:
        raise ValueError(digits) from error
    return words.replace("’", "'").replace(",", "")


@cache
def _engine(lang: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(short_code(lang))
