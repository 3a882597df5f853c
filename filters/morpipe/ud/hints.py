"""The part of speech that a transcriber's hint, as in `fly$n`, stands for."""

_CATEGORIES = {
    "ADJ": "adj",
    "ADP": "prep adp",
    "ADV": "adv",
    "AUX": "aux cop mod v:aux v:cop",
    "CCONJ": "coord cconj conj:coo",
    "DET": "det art qn quant",
    "INTJ": "co int intj fil",
    "NOUN": "n noun",
    "NUM": "num det:num",
    "PART": "inf neg ptl sfp",
    "PRON": "pro pron rel",
    "PROPN": "n:prop propn",
    "SCONJ": "conj comp sconj",
    "VERB": "v verb part",  # to CLAN, `part` is a participle
}
_UPOS = {hint: upos for upos, hints in _CATEGORIES.items() for hint in hints.split()}


def hinted_upos(hint: str) -> str | None:
    """`PROPN` for `n:prop`, `PRON` for `pro:obj`; None for a hint that is not CLAN's or UD's."""
    category = hint.lower().split(":")
    return _UPOS.get(":".join(category[:2])) or _UPOS.get(category[0])
