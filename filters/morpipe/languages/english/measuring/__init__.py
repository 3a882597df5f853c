"""The measures that are defined for English."""

from collections.abc import Iterable
from pathlib import Path

from morpipe.languages.english import word_lists
from morpipe.languages.english.measuring.morpheme_count import count_morphemes
from morpipe.languages.english.spoken import SPOKEN
from morpipe.languages.parts.measuring import Measuring


def _word_lists() -> dict[str, Iterable[str]]:
    return {
        "modals": word_lists.MODALS,
        "plural_only": word_lists.PLURAL_ONLY | word_lists.MOSTLY_PLURAL,
        "catenatives": list(filter(SPOKEN.is_catenative, SPOKEN.forms)),
    }


MEASURING = Measuring(count_morphemes, Path(__file__).parent, _word_lists)
