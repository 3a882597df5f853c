"""The tokens of a main tier."""

import re

from morpipe.stream.terminators import CHAT_TERMINATORS

TERMINATOR = "|".join(map(re.escape, CHAT_TERMINATORS))
COUNTED_MARKS = ",„‡"
QUOTES, UNQUOTES = "“‹〔", "”›〕"
BULLET = r"\x15[^\x15]*\x15"
# Of pitch, voice and overlap. Several are letters to Unicode.
CA_MARKS = "ˈˌ⌈⌉⌊⌋Ἡ⁑↑↓↻∙∾≠⤆⤇§°Ϋ⁇⁎∆∇∬∮▁▔◉☺♋↫"
BARE_WORD = "(?![xXyYwW]{2})[A-Za-zÀ-ÖØ-öø-ɏ'_-]++"  # `xxx` and its like are not words
_INTONATION = "⇗↗→↘⇘∞≡≈≋"
_UNDERLINE = r"\x02[\x01\x02]"

_BREAK = rf"""\x00-\x20.,;!?\[\]<>"“”„‡‹›〔〕{_INTONATION}"""
_PLAIN = rf"[^{_BREAK}(){{}}@$&*%=+]"
_PIECE = rf"{_PLAIN}+|\((?:{_PLAIN}|{_UNDERLINE})+\)|{_UNDERLINE}"
_BODY = rf"(?:{_PIECE})(?:{_PIECE}|(?!{TERMINATOR})\+)*"
_FORM = r"@[zZ]:[A-Za-z0-9_]+|@[A-Za-z]+(?:-s)?(?::[A-Za-z0-9]+(?:[+&][A-Za-z]+)*)?"
_HINT = r"\$[A-Za-z]+(?::[A-Za-z]+)*"
_SUFFIX = f"(?:{_FORM})?(?:{_HINT})?"
_EVENT = rf"&=(?:(?!{TERMINATOR})[^{_BREAK}&({CA_MARKS}])*"
_SPAN = rf"&[{{}}][ln]=[^{_BREAK}&+}}]*\}}?"
_NONWORD = rf"&[*+]?{_BODY}{_SUFFIX}"  # fillers, fragments, and what another speaker put in
# A dependent tier that was indented by mistake is one all the same to TalkBank's validator.
_INDENTED_TIER = r"(?<=\s)%(?!mor:|gra:)\w+:\t[^%]*"

# The quick and common kinds come first, where they start with another character than the rest.
_KINDS = {
    "bare": rf"{BARE_WORD}(?= )",  # a quick way for most of `word`
    "end": TERMINATOR,
    "mark": f"[{COUNTED_MARKS}]",
    "code": r"\[[^\]]*\]",
    "bullet": BULLET,
    "uncounted": f"{_EVENT}|{_SPAN}|{_NONWORD}",
    "open": "<",
    "close": ">",
    "pause": r"\((?:\.{1,3}|(?:\d+:)?\d+\.\d*|\.\d+)\)|#+[\d_:]*(?![^ \t\r\n])",
    "word": _BODY + _SUFFIX,
    "quote": f"[{QUOTES}]",
    "unquote": f"[{UNQUOTES}]",
    "silent": rf"""\+[<+^",≈≋]|[;"{_INTONATION}]|{_INDENTED_TIER}""",  # linkers, separators
    "other": "[^ \t\r\n]",
}
# Only white space lies between matches. A space is refused first, or every kind is tried on it.
TOKEN = re.compile(
    "(?! )(?:{})".format("|".join(f"(?P<{kind}>{shape})" for kind, shape in _KINDS.items()))
)
