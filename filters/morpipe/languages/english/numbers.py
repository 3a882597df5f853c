"""How English speakers say years, times of day, decimals and money."""

import re
from collections.abc import Sequence

from morpipe.languages.numbers import in_words, plain_number

_MONEY = {"$": ("dollar", "cent"), "£": ("pound", "pence"), "€": ("euro", "cent")}
_YEARS = range(1100, 2100)


def say_number(digits: str, ending: str, following: Sequence[str]) -> str:
    if ending.endswith("s"):  # the 90s
        return re.sub("y$", "ie", _number(digits)) + "s"
    return in_words(digits, "eng", "ORDINAL") if ending else _number(digits)


def say_money(sign: str, amount: str) -> str:
    units = _MONEY[sign]
    whole, _, part = amount.partition(".")
    sums = [(whole.replace(",", ""), units[0]), (part.ljust(2, "0"), units[1])]
    said = [
        f"{in_words(digits, 'eng')} {unit}{'' if int(digits) == 1 or unit == 'pence' else 's'}"
        for digits, unit in sums
        if int(digits)
    ]
    return " and ".join(said) or f"zero {units[0]}s"


def _number(digits: str) -> str:
    if clock := re.fullmatch(r"(\d\d?):(\d\d)", digits):
        minutes = _number(clock[2]).replace("zero", "oh") if int(clock[2]) else "o'clock"
        return f"{in_words(clock[1], 'eng')} {minutes}"
    if "." in digits:
        whole, fraction = digits.split(".")
        return " ".join([_number(whole), "point", *(in_words(one, "eng") for one in fraction)])
    if len(digits) == 4 and int(digits) in _YEARS:
        return in_words(digits, "eng", "YEAR")
    return plain_number(digits, "eng", thousands=",")
