"""What is known of English without a model: it serves whichever tagger is used."""

from functools import partial

from morpipe.languages.english.tagging.model import AmendedEnglish
from morpipe.languages.lexicon import bundled_lexicon
from morpipe.languages.parts.tagging import StanzaHabits, Tagging
from morpipe.ud.word import word_set

_UNMARKED_CLITICS = word_set("d ll m not nt re s ve")


def _recut(word: str, cut: list[str]) -> list[str]:
    """A treebank cuts *goodbye* and *football*, but only a clitic comes off a plain word."""
    return [word] if word.isalpha() and cut[-1].lower() not in _UNMARKED_CLITICS else cut


TAGGING = Tagging(
    amend=partial(AmendedEnglish, lexicon=bundled_lexicon("eng")),
    recut=_recut,
    stanza=StanzaHabits(
        bundled="morpipe-1",
        expander="gum",  # as in the tiers that TalkBank publishes
        clitics=("'s", "n't", "'m", "'re", "'ve", "'ll", "'d"),
        # The lemmatizer sees only form and UPOS, which do not tell *her ball* from *see her*.
        lemmas={("her", "PRP$"): "her"},
    ),
)
