"""Spanish: *al* and *del*, the pronouns that are written on a verb, and the relative *que*."""

from morpipe.languages.parts.finishing import Finishing, fusions
from morpipe.stream.records import UdWord
from morpipe.ud.word import parse_feats

CONTRACTIONS = fusions(
    """
    al   a   el  el  Masc  Sing
    del  de  el  el  Masc  Sing
    """
)


def _repair(words: list[UdWord]) -> list[UdWord]:
    """Make a pronoun of the *que* in *el niño que come*, which GSD has as a conjunction."""
    return [_as_relative(word, words) if word["form"] == "que" else word for word in words]


def _as_relative(que: UdWord, words: list[UdWord]) -> UdWord:
    verb = words[que["head"] - 1]
    if que.get("upos") != "SCONJ" or que["deprel"] != "mark" or verb["deprel"] != "acl:relcl":
        return que
    others = [word for word in words if word["head"] == verb["id"]]
    taken = {word["deprel"].partition(":")[0] for word in others}
    finite = next((word for word in others if word.get("upos") == "AUX"), verb)
    agreement = parse_feats(finite.get("feats", ""))
    number = parse_feats(words[verb["head"] - 1].get("feats", "")).get("Number")
    agrees = agreement.get("Person", "3") == "3" and number in (None, agreement.get("Number"))
    is_subject = agrees and "nsubj" not in taken
    role = "nsubj" if is_subject else "obl" if "obj" in taken else "obj"
    return que | {"upos": "PRON", "feats": "PronType=Rel", "deprel": role}


FINISHING = Finishing(recut=lambda token: token.unfused(CONTRACTIONS), repair=_repair)
