"""Dutch: the *'s* of *oma's* is an ending, not a word."""

from morpipe.languages.parts.finishing import Finishing, TaggedWord
from morpipe.languages.parts.tiers import Tiers
from morpipe.languages.parts.transcribing import Transcribing
from morpipe.stream.records import UdWord


def _recut(token: TaggedWord) -> list[UdWord] | None:
    first, *rest = token.words
    if not rest or not token.form.endswith(("'s", "’s")):
        return None
    if rest[-1].get("upos") in ("AUX", "VERB"):  # *da's* is *dat is*
        return None
    return token.whole(first.get("lemma", ""), first.get("upos", ""), first.get("feats", ""))


CODES = ("nld",)
FINISHING = Finishing(recut=_recut)
TIERS = Tiers(enclitics=("'s", "'t", "'m", "-ie"))
TRANSCRIBING = Transcribing(roles={"child": "kind", "mother": "moeder", "father": "vader"})
