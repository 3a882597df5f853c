"""Moved to `morpipe.languages.lexicon`."""

from morpipe.languages.lexicon import LEXICONS, FormLexicon, FormReading, lexicon_of, write_lexicon

__all__ = ["LEXICONS", "FormLexicon", "FormReading", "lexicon_of", "write_lexicon"]
