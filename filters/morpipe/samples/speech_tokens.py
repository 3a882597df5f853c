"""The tokens of a turn, by kind. Where several kinds fit, the first is taken."""

import regex

from morpipe.samples.sample import STOPS
from morpipe.stream.terminators import CHAT_TERMINATORS

# Four of Unicode's letters are marks to CHAT.
LETTER = r"[[\p{L}\p{M}\u200c\u200d]--[ˈˌἩΫ]]"
PRECODE = r"\[- ?[A-Za-z]{2,3}\]"
_UNSAID = rf"\({LETTER}{{1,3}}\)"  # (be)cause
_DIGITS = r"\d{1,3}(?: 000|(?: \d{3}){2,3})(?!\d)|\d++(?:[.,:]\d++)*+"  # 1 000, 3:30
_RUN = rf"(?:{_UNSAID})?(?=[\p{{L}}\d])(?:{LETTER}|{_DIGITS})++(?:{_UNSAID}{LETTER}*+)?"
_BODY = rf"{_RUN}(?:(?:['_+-]|:++(?={LETTER})){_RUN})*+"
_ENDINGS = r"(?:\*?/\*?(?i:ENDING)(?![\w'])){0,9}+"
_CODE = r"\[[^\[\]]*+\]"
# As in `*is`, `walk/*ed`, `goed|go`, `moo@o` and `tr-`.
_WORD = (
    rf"(?P<sign>&[-+=~]|[*%]|0(?=\p{{L}}{{2}}|[aI]\b))?(?P<body>['$£€]?{_BODY}'?)"
    rf"(?P<endings>{_ENDINGS})(?:\|{_BODY}{_ENDINGS})?(?P<form>@(?:[bcdfiklnopqu]|si|wp|s(?::[a-z]{{2,3}})?)\b)?"
    r"(?P<dash>\*|(?:-++|[–—])(?!\d))?"
)
TOKENS = {
    "link": r"(?:https?://|www\.)[^\s]*[\w/]|\b[\w.+-]{1,64}@[\w-]{1,64}\.\w+|\d++(?:/\d++)++\b(?!s)",
    "initials": r"\p{L}(?:\.\p{L}){1,8}+\.(?!\w)",
    "action": r"(?<!\S)\*\p{L}[\p{L} ]{0,60}(?<! )\*(?!\w)",
    "unclear": r"(?<!\S)(?:\?{3,}|\*{3,}|_{3,})",
    "word": _WORD,
    "group": r"<(?P<grouped>[^<>]++)> *\[(?P<how>/{1,3}|/-)\]",
    "precode": PRECODE,
    "code": _CODE,
    "aside": r"\(\([^()]*+\)\)|\([^()]*+\)|\{[^{}]*+\}|<[^<>]*+>",
    "end": "|".join(regex.escape(end) for end in CHAT_TERMINATORS if len(end) > 1)
    + f"|[{STOPS}](?: ?[.?!…])*+",
    "comma": r"[,;:，、،]|(?<!\S)[‡„](?!\S)",
    "quote": '["“”„«»]',
    "dash": r"[-–—]++",
    "other": r"[^\s\w'¿¡][^\s\p{L}\p{N}'.,?!]*+|[^\s'¿¡]",
}
SALT_TOKENS = {
    "pause": r"(?<!\S)(?:\d{0,2}:\d\d\b|:(?!\S))",
    "parenthetical": r"\(\((?:[^()]|\([^()]*+\))*+\)\)",
    "maze": r"\([^()]*+\)",
    "comment": r"\{[^{}]*+\}",
    "overlap": "<",
    "stop": r"[>^~]",
    **{kind: shape for kind, shape in TOKENS.items() if kind not in ("action", "group", "aside")},
    "other": r"[^\s'¿¡]",
}


def precoded(precode: str) -> str:
    """`eng` of `[- eng]`."""
    return precode.strip("[- ]")


def compile_tokens(tokens: dict[str, str], endings: str) -> regex.Pattern[str]:
    """A match's `lastgroup` is its kind and a `_`, which keeps it apart from inner groups."""
    shapes = "|".join(f"(?P<{kind}_>{shape})" for kind, shape in tokens.items())
    return regex.compile(shapes.replace("ENDING", endings), regex.V1)
