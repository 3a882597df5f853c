"""Case labels, lowercasing and its undoing. One code point always maps to one.

The labels are C (capitalized), U (upper), L (lower), M (mixed) and N (none).
"""

import re
from functools import lru_cache
from unicodedata import category

from morpipe.languages.parts.letter_case import letter_case_of
from morpipe.text.tokenizing.reserved import BEGIN_UPPER, CAPITAL, END_UPPER, ESCAPED, unescape
from morpipe.text.tokenizing.tokens import PROTECTED, TextToken

_CASE_OF_CATEGORY = {"Lu": "U", "Ll": "L"}
_CHARACTER = re.compile(f"{ESCAPED}|.", re.DOTALL)


def case_of(character: str) -> str:
    return _CASE_OF_CATEGORY.get(category(character), "N")


def label_after(label: str, position: int, case: str) -> str:
    """The label of a word so far, once a letter of this case is added at this position."""
    if position == 0:
        return "C" if case == "U" else case
    if label == "C" and position == 1:
        return "U" if case == "U" else "C"
    return label if case == ("L" if label == "C" else label) else "M"


def label_of(text: str) -> str:
    label = "N"
    for position, letter in enumerate(filter(str.isalpha, text)):
        label = label_after(label, position, case_of(letter))
    return label


def cased_letters(text: str) -> str:
    return "".join(character for character in text if case_of(character) != "N")


def lower(text: str, lang: str = "") -> str:
    """With a language, Greek gets its final sigma and Turkish its dotless i."""
    for capital, small in letter_case_of(lang).pairs:
        text = text.replace(capital, small)
    if text.isascii():
        return text.lower()
    lowered = "".join(map(_lower, text))
    if lang and "Σ" in text and len(text.lower()) == len(text):
        return text.lower()
    return lowered


def restore(text: str, label: str, lang: str = "") -> str:
    """Undo `lower` as far as the label tells. An escaped letter is left as it is."""
    if label not in ("C", "M", "U"):
        return text
    characters = _CHARACTER.findall(text)
    for index, character in enumerate(characters):
        if case_of(unescape(character)) != "N":
            if len(character) == 1:
                own = {small: capital for capital, small in letter_case_of(lang).pairs}
                characters[index] = own.get(character) or upper(character)
            if label != "U":
                break
    return "".join(characters)


def upper(letter: str) -> str:
    return capital if len(capital := letter.upper()) == 1 else letter


def add_markup(tokens: list[TextToken], soft: bool) -> None:
    """Mark capitals and upper-case regions. Every token in a region gets the label U."""
    ahead = _capitals_ahead(tokens) if soft else [False] * len(tokens)
    last: TextToken | None = None  # of the open region
    for token, leads_on in zip(tokens, ahead, strict=True):
        if last and (_extends_soft_region(token, leads_on) if soft else token.continues):
            last.after = ""
        elif token.case == "U" or (leads_on and _is_all_capitals(token)):
            token.before = BEGIN_UPPER
        else:
            token.before = CAPITAL if token.case in "CM" else ""
            last = None
            continue
        last = token
        token.case, token.after = "U", END_UPPER


def _is_all_capitals(token: TextToken) -> bool:
    return token.case == "U" or (token.case == "C" and len(token.text) == 1)


def _extends_soft_region(token: TextToken, leads_on: bool) -> bool:
    if token.case != "N":
        return _is_all_capitals(token)
    is_number = all(category(character)[0] == "N" for character in token.text)
    return token.kind != PROTECTED and (leads_on or is_number)


def _capitals_ahead(tokens: list[TextToken]) -> list[bool]:
    """For each token, whether the next one that has a case is all capitals."""
    ahead = []
    found = False
    for token in reversed(tokens):
        ahead.append(found)
        if token.case != "N":
            found = _is_all_capitals(token)
    return ahead[::-1]


@lru_cache(maxsize=1 << 14)
def _lower(character: str) -> str:
    return character.lower()[0] if case_of(character) == "U" else character
