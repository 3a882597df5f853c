"""Telling the possessive *'s* from *is*, where a treebank or a teacher took one for the other."""

from morpipe.languages.english.tagging.inflection import FINITE_THIRD
from morpipe.stream.records import UdWord
from morpipe.ud.word import word_set

_NEVER_AFTER_IS = word_set("are is was were")
_NO_OWNERS = word_set("color colour name one thing today tomorrow")
_BARE_PREDICATES = word_set("downstairs fun home inside outside today tomorrow upstairs")


def settle_possessive(words: list[UdWord], clitic: UdWord) -> None:
    _tell_from_possessive(words, clitic)
    _tell_from_lone_possessive(words, clitic)


def _tell_from_possessive(words: list[UdWord], clitic: UdWord) -> None:
    """*Ann's chin* is no clause, since a predicate would be *a chin*."""
    if clitic.get("deprel") not in ("cop", "aux") or not 1 < clitic["id"] < len(words):
        return
    owner, noun = words[clitic["id"] - 2], words[clitic["id"]]
    is_fragment = (
        owner.get("upos") in ("NOUN", "PROPN")
        and noun.get("upos") == "NOUN"
        and owner.get("head") == clitic.get("head") == noun["id"]
        and owner["form"] not in _NO_OWNERS
        and noun["form"] not in _BARE_PREDICATES
        and not noun["form"].endswith("ing")
    )
    is_owner = owner.get("deprel") == "nmod:poss" and owner.get("head") == clitic.get("head")
    if is_fragment or (is_owner and clitic.get("upos") == "PART"):
        owner["deprel"] = "nmod:poss"
        _make_possessive(clitic, owner)
    elif clitic.get("upos") == "PART":
        clitic |= {"upos": "AUX", "xpos": "VBZ", "feats": FINITE_THIRD}


def _tell_from_lone_possessive(words: list[UdWord], clitic: UdWord) -> None:
    """*Is* is not contracted at the end of a clause, or before *is*: *where Ann's is*."""
    if clitic.get("upos") not in ("AUX", "VERB") or not 1 < clitic["id"] < len(words):
        return
    owner, after = words[clitic["id"] - 2], words[clitic["id"]]
    is_lone = after["form"] in _NEVER_AFTER_IS or after.get("end")
    if not is_lone or owner.get("upos") not in ("NOUN", "PROPN"):
        return
    below = [word for word in words if word.get("head") == clitic["id"]]
    if owner in below:
        for word in below:
            word["head"] = owner["id"]
        owner |= {"head": clitic["head"], "deprel": clitic["deprel"]}
    elif below:
        return
    _make_possessive(clitic, owner)


def _make_possessive(clitic: UdWord, owner: UdWord) -> None:
    clitic |= {"lemma": "'s", "upos": "PART", "xpos": "POS", "head": owner["id"], "deprel": "case"}
    clitic.pop("feats", None)
