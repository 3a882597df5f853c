"""What word processors, pasting and everyday spelling put into a main tier, which is no CHAT."""

import re
import unicodedata

from morpipe.stream.errors import MorpipeError
from morpipe.stream.terminators import terminator_of

_AFTER_THE_END = r"(?:[ \t\r\n]|\[\+[^\]]*\]|\x15[^\x15]*\x15)*+\Z"  # postcodes and a bullet
_OTHER_END = re.compile(rf"(?:\+…\??|(?<![+.])\.\.\.|……|[^\x00-\x7f\w])(?={_AFTER_THE_END})")
_LONGEST_ENDING = 1000
# Not every zero-width space: Thai and Khmer have them inside what CHAT takes for a word.
_ODD_SPACE = re.compile(r"[^\S \t\r\n]|(?<=[A-Za-z])[\u200b\ufeff](?=[A-Za-z])")
_PASTED_BULLET = re.compile(r"[·•∙●▪■\ufffd]\d+_\d+")
_ABBREVIATION = re.compile(
    r"(?<![\w'])(?:Mrs?|Ms|Dr|St|Jr|Sr|Sra|Mme|Mlle|Prof|Mt|etc|vs|[A-HJ-Z]|\w(?=\.\w\.))\."
)


def with_chat_terminator(text: str, ca: bool) -> tuple[str, str]:
    """`I want to…` as `I want to +...`, and a notice of that. The words keep their places.

    A CA file needs no terminator, so there only `+…` is not valid as it stands.
    """
    if text.isascii() and "..." not in text:
        return text, ""
    found = _OTHER_END.search(text, max(len(text) - _LONGEST_ENDING, 0))
    if not found or (ca and found[0][0] != "+"):
        return text, ""
    if not (end := "+..?" if found[0] == "+…?" else terminator_of(found[0].lstrip("+"))):
        return text, ""
    notice = f"{found[0]} is read as the terminator {end}; write that, as CHAT requires"
    return f"{text[: found.start()]} {end}{text[found.end() :]}", notice


def check_pasted(written: str) -> None:
    """Refuse a word that looks right on a screen, but holds other characters than CHAT's."""
    if written.isascii():
        return
    if space := _ODD_SPACE.search(written):
        name = f"U+{ord(space[0]):04X} {unicodedata.name(space[0], '').lower()}".strip()
        raise MorpipeError(f"{written[:40]!r} has the character {name}", "type a plain space there")
    if _PASTED_BULLET.match(written):
        problem = f"{written[:40]} is a time bullet that lost its hidden characters in pasting"
        raise MorpipeError(problem, "delete it, or link the line to its sound again in CLAN")


def remedy_after(end: re.Match[str], word: str) -> str:
    """For a word that follows a terminator, which may not have been meant as one."""
    text, stop = end.string, end.end()
    if any(
        found.end() == stop for found in _ABBREVIATION.finditer(text, max(stop - 9, 0), stop + 2)
    ):
        return "write an abbreviation without its full stop, as Mr or Mister and U_S_A"
    if re.fullmatch(r"\d\.\d", text[max(stop - 2, 0) : stop + 1]):
        return "write a number in words, as three point five"
    if re.fullmatch(r"\d+_\d+", word):
        return f"{word} is what is left of a time bullet: delete it"
    return "make them an utterance of their own"
