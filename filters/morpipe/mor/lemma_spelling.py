"""Lemmas as %mor can hold them."""

import re

from morpipe.ud.word import is_punctuation

DASH = "–"  # stands for a hyphen, which in a chunk would start a feature

_UNPRINTABLE = r"\s\x00-\x1f\x7f-\x9f"
_FIRST_DELETED = re.compile(r"[$.「」]")
_THEN_DELETED = re.compile(r"<unk>|/100|/r|[,'’~()_+]")
_MARKER = re.compile(r"@[^\W\d_]$")
_BLANK = re.compile(f"[{_UNPRINTABLE}]")
_ILLEGAL = re.compile(r"[.?|+~]|^[!$#@%=&\[\]<>()“”]")
_NOT_IN_A_FEATURE = re.compile(rf"[{_UNPRINTABLE}.?|+~$<>=-]")  # a final = is refused


def spell_lemma(lemma: str, form: str) -> str:
    """A tagger's lemma as Batchalign writes it: `o'clock` is `oclock`, `Dr.` is `Dr`."""
    if lemma.isalpha():
        return lemma
    if _is_debris(lemma, form):
        lemma = form
    text = _FIRST_DELETED.sub("", lemma).removeprefix("-").removesuffix("-").replace("--", "-")
    text = _MARKER.sub("", _THEN_DELETED.sub("", text).partition("|")[0])
    if not _BLANK.sub("", text):
        return (
            spell_lemma(form, form) if lemma != form else legal_lemma(re.sub("[$#&-]", "_", form))
        )
    return legal_lemma(re.sub("[#&]", "_", text))


def legal_lemma(lemma: str) -> str:
    """The least change that TalkBank's grammar asks for."""
    return _ILLEGAL.sub("_", _BLANK.sub("", lemma).replace("-", DASH)) or "x"


def legal_feature(value: str) -> str:
    """A feature's value; empty for a model's own symbols, such as `<PAD>`."""
    if value.isalnum():
        return value
    return "" if value.startswith("<") else _NOT_IN_A_FEATURE.sub("", value)


def _is_debris(lemma: str, form: str) -> bool:
    return (
        lemma in ("", "_", '"')
        or "<SOS>" in lemma
        or (lemma[0] == "0" and not form.startswith("0"))  # CLAN would read an omitted word
        or (is_punctuation(lemma) and not is_punctuation(form))
    )
