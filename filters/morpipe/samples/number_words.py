"""Digits as words, since CHAT allows none in speech."""

import re
from collections.abc import Sequence

from morpipe.languages.numbers import in_words, plain_number
from morpipe.languages.parts.habits import habits_of

CURRENCIES = "$£€"

_PIECE = re.compile(
    r"(\d+(?:[.,:]\d+)*)((?:st|nd|rd|th|er|è?re|è?me|e|º|ª)\b|'?s\b)?", re.IGNORECASE
)


def spell_digits(token: str, lang: str, following: Sequence[str] = ()) -> list[str] | None:
    """`twenty-one` for `21`, `three thirty` for `3:30`, `R_two_D_two` for `R2D2`.

    A number agrees with the noun among the `following` words, where the language asks for it.
    None if the language has no rules, or the token is not a number as people say one.
    """
    token = token.replace(" ", "")  # 1 000
    try:
        if token[0] in CURRENCIES:
            say_money = habits_of(lang).say_money
            return say_money(token[0], token[1:]).split() if say_money else None
        if piece := _PIECE.fullmatch(token):
            return _spell(piece[1], piece[2], lang, following).split()
        if re.fullmatch(r"\d+(?:-\d+)+", token):  # counting
            return " ".join(_spell(digits, "", lang) for digits in token.split("-")).split()
        spelled = _PIECE.sub(lambda piece: f" {_spell(piece[1], piece[2], lang)} ", token)
        return [re.sub(r" *([-'_+]) *", r"\1", spelled.strip()).replace(" ", "_")]
    except ValueError:
        return None


def _spell(digits: str, ending: str | None, lang: str, following: Sequence[str] = ()) -> str:
    ending = (ending or "").lower()
    if say_number := habits_of(lang).say_number:
        return say_number(digits, ending, following)
    return in_words(digits, lang, "ORDINAL") if ending else plain_number(digits, lang)
