"""Language codes: records have ISO 639-3, while people and Stanza often use two letters."""

import re

from morpipe.stream.errors import UsageError

# The standard variety of a macrolanguage: transcripts use either code for it.
_STANDARD = {
    "als": "sqi",
    "arb": "ara",
    "cmn": "zho",
    "ekk": "est",
    "lvs": "lav",
    "nob": "nor",
    "ory": "ori",
    "pes": "fas",
}


def canonical(code: str) -> str:
    """The one code under which a record's language is compared and looked up."""
    code = long_code(code)
    return _STANDARD.get(code, code)


def long_code(code: str) -> str:
    """`eng` for `en`, as old transcripts have it; any other code as it came, in lower case."""
    code = code.lower()
    return (len(code) == 2 and _converted(code, "pt3")) or code


def language_code(text: str) -> str:
    """`deu` for `de`, `ger`, `DEU` or `German`."""
    if re.fullmatch("q[a-t][a-z]", text):  # for local use, and Stanza has three of them
        return text
    if code := _converted(text.lower() if len(text) <= 3 else text.title(), "pt3"):
        return code
    raise UsageError(f"{text!r} is not a language code", "give one of ISO 639, as en or eng")


def short_code(code: str) -> str:
    """The two-letter code of a language, if it has one, and else the code as it came."""
    return _converted(code, "pt1") or code


def _converted(code: str, part: str) -> str:
    import iso639  # reads its tables on import

    return getattr(iso639.Lang(code), part) if iso639.is_language(code) else ""
