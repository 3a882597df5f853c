"""How English joins clauses, by SALT's rules for C-units."""

from morpipe.languages.parts.clauses import Clauses
from morpipe.ud.word import word_set

CLAUSES = Clauses(
    coordinators=word_set("and but"),
    sequencers=word_set("then so"),
    purpose_marker="so",
    purpose_modals=word_set("can could will would may might"),
    framing_verbs=word_set(
        """say ask tell answer reply yell shout scream call whisper go
        know mean think guess suppose hope bet wish wonder remember see look seem"""
    ),
    negations=word_set("not"),
    editing_terms=(("i", "mean"), ("i", "meant")),
)
