"""The characters that mean something in tokenized text, and the escapes that hide them."""

import re

JOINER = "￭"
SPACER = "▁"
FEATURE = "￨"
ESCAPE = "％"
OPEN, CLOSE = "｟", "｠"

CAPITAL = "｟mrk_case_modifier_C｠"
BEGIN_UPPER = "｟mrk_begin_case_region_U｠"
END_UPPER = "｟mrk_end_case_region_U｠"

LOOK_ALIKES = {JOINER: "■", SPACER: "_", FEATURE: "│", ESCAPE: "%", "＃": "#", "：": ":"}

# One escaped character. Beyond U+FFFF it takes two escapes, as in UTF-16; half a pair is text.
ESCAPED = "(?ai:％d[89ab][0-9a-f]{2}％d[c-f][0-9a-f]{2}|％(?!d[89a-f])[0-9a-f]{4})"
_ESCAPED = re.compile(ESCAPED)


def escape(text: str) -> str:
    """`a b` is `％0061％0020％0062`."""
    return ESCAPE + text.encode("utf-16-be").hex(" ", 2).replace(" ", ESCAPE)


def unescape(text: str) -> str:
    return _ESCAPED.sub(_decoded, text) if ESCAPE in text else text


def _decoded(escaped: re.Match[str]) -> str:
    return bytes.fromhex(escaped[0].replace(ESCAPE, "")).decode("utf-16-be")
