"""A language's name or code, however it is given, as the one code that morpipe goes by."""

import re
from functools import lru_cache

from morpipe.stream.errors import UsageError
from morpipe.stream.records import Record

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
# Everyday names that ISO 639 lacks.
_NAMES = {"cantonese": "yue", "farsi": "fas", "greek": "ell", "mandarin": "cmn", "slovene": "slv"}
# The languages with a bundled model need not wait a tenth of a second for ISO's tables.
_BUNDLED = {"en": "eng", "es": "spa", "fr": "fra", "it": "ita"}
_LOCAL = re.compile("q[a-t][a-z]")  # for private use, and Stanza has three of them
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})+")  # pt-BR, zh-hant, en_US


def normal_language(text: str, *, keep_variety: bool = False) -> str:
    """`deu` for `de`, `ger`, `DEU`, `de-AT` or `German`. Other text only gets lower case.

    `cmn` is `zho`, so that the two compare as one. What is written into a record is
    to `keep_variety`, as the user had it.
    """
    code = _iso_code(text) or text.lower()
    return code if keep_variety else _STANDARD.get(code, code)


def chosen_language(text: str, *, keep_variety: bool = False) -> str:
    """`normal_language` for an option, which is refused unless it names a language."""
    if not _iso_code(text):
        raise UsageError(f"{text!r} is not a language code", "give one of ISO 639, as en or eng")
    return normal_language(text, keep_variety=keep_variety)


def record_language(record: Record) -> str:
    """The code by which a record's language is compared and looked up. Empty if it has none."""
    return normal_language(record.get("lang", ""))


@lru_cache(maxsize=256)
def short_code(code: str) -> str:
    """The two-letter code that UD and Stanza use, if there is one, and else the code as it came."""
    return _looked_up(code, "pt1") or _looked_up(normal_language(code), "pt1") or code


@lru_cache(maxsize=256)
def _iso_code(text: str) -> str:
    text = text.strip().lower()
    if not text or text in _BUNDLED.values() or _LOCAL.fullmatch(text):
        return text
    if code := _BUNDLED.get(text) or _NAMES.get(text):
        return code
    code = _looked_up(text if len(text) <= 3 else text.title(), "pt3")
    return _iso_code(tag[1]) if not code and (tag := _TAG.fullmatch(text)) else code


def _looked_up(text: str, part: str) -> str:
    import iso639  # reads its tables on import

    return getattr(iso639.Lang(text), part) if iso639.is_language(text) else ""
