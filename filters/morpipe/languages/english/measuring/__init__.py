"""The measures that are defined for English."""

from collections.abc import Iterable
from pathlib import Path

from morpipe.languages.english import word_lists
from morpipe.languages.english.measuring import irregular_verbs
from morpipe.languages.english.measuring.morpheme_count import count_as_salt, count_morphemes
from morpipe.languages.english.spoken import SPOKEN
from morpipe.languages.parts.measuring import Measuring


def _word_lists() -> dict[str, Iterable[str]]:
    return {
        "modals": word_lists.MODALS,
        "plural_only": word_lists.PLURAL_ONLY | word_lists.MOSTLY_PLURAL,
        "catenatives": list(filter(SPOKEN.is_catenative, SPOKEN.forms)),
        "unchanging_plurals": word_lists.UNCHANGING_PLURALS,
        "irregular_verbs": irregular_verbs.IRREGULAR_VERBS,
        "unchanged_in_past": irregular_verbs.UNCHANGED_IN_PAST,
        "irregular_in_ed": word_lists.IRREGULAR_IN_ED,
        "regularized_pasts": irregular_verbs.regularized_pasts(),
    }


MEASURING = Measuring(count_morphemes, Path(__file__).parent, _word_lists, count_as_salt)
