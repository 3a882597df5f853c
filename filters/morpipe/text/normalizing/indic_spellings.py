"""One spelling for Indic text that looks the same, where Unicode's normal forms leave several.

The rules follow the Unicode Standard's chapters 12 and 13.
"""

import regex

_ZWNJ, _ZWJ = "\u200c", "\u200d"
_JOINER = f"[{_ZWNJ}{_ZWJ}]"
_INDIC = "[\u0900-\u0dff]"
_VIRAMA = r"\p{Canonical_Combining_Class=Virama}"
_NUKTA = r"\p{Canonical_Combining_Class=Nukta}"

# Letters that have a code point of their own, after the sequence that draws the same.
_LETTERS = {
    # Malayalam's chillus and Bengali's khanda ta, as they were typed before they had one.
    **{f"{letter}\u0d4d{_ZWJ}": chillu for letter, chillu in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)},
    f"ত\u09cd{_ZWJ}": "ৎ",
    # Vowels that are put together from another vowel and a sign.
    **{"अ" + sign: vowel for sign, vowel in zip("ॅाॉोौॆ", "ॲआऑओऔऄ", strict=True)},
    **{"आ" + sign: vowel for sign, vowel in zip("ॅेै", "ऑओऔ", strict=True)},
    **{"ए" + sign: vowel for sign, vowel in zip("ॅॆे", "ऍऎऐ", strict=True)},
    **{"અ" + sign: vowel for sign, vowel in zip("ાૅેૈૉોૌ", "આઍએઐઑઓઔ", strict=True)},
    **{"આ" + sign: vowel for sign, vowel in zip("ૅેૈ", "ઑઓઔ", strict=True)},
    **{"ਅ" + sign: vowel for sign, vowel in zip("ਾੈੌ", "ਆਐਔ", strict=True)},
    **{"ੲ" + sign: vowel for sign, vowel in zip("ਿੀੇ", "ਇਈਏ", strict=True)},
    **{"ੳ" + sign: vowel for sign, vowel in zip("ੁੂੋ", "ਉਊਓ", strict=True)},
    "অ\u09be": "আ",
    "ଅ\u0b3e": "ଆ",
}
_LETTER = regex.compile("|".join(_LETTERS))
_EYELASH_RA = regex.compile(f"(?:र\u093c?|\u0931)\u094d{_ZWJ}(?=[क-ह])")
_LATE_NUKTA = regex.compile(rf"(?<=\pL)([\pM--{_NUKTA}]++)({_NUKTA})", regex.VERSION1)
_JOINERS = regex.compile(f"(?<={_INDIC}){_JOINER}++|(?<!\\S){_JOINER}++(?={_INDIC})")
# Where a joiner chooses a shape. It is matched at the place of the joiner.
_SHAPING = regex.compile(
    rf"(?<={_VIRAMA})(?:{_ZWJ}|{_ZWNJ}(?={_JOINER}*+[\pL&&{_INDIC}]))"  # a half form, or none
    rf"|(?<=\pL{_NUKTA}?){_JOINER}++(?={_VIRAMA})"  # র‍্য, and Sinhala's touching letters
    rf"|{_JOINER}++[\u09c1-\u09c3\u0d41-\u0d43]",  # a vowel sign that may fuse with its letter
    regex.VERSION1,
)
_HAS_INDIC = regex.compile(_INDIC).search


def unify_indic(text: str) -> str:
    """A joiner is removed only where it changes no shape, so that of a half form stays."""
    if not _HAS_INDIC(text):
        return text
    text = _JOINERS.sub(lambda run: run[0][0] if _SHAPING.match(text, run.start()) else "", text)
    text = _LATE_NUKTA.sub(r"\2\1", text)
    text = _EYELASH_RA.sub("\u0931\u094d", text)
    for _ in range(2):  # ओ may be typed as अ, ा and े
        text = _LETTER.sub(lambda found: _LETTERS[found[0]], text)
    return text
