"""What is known of a language, put around any tagger's model of it."""

from morpipe.languages.lexicon import lexicon_of
from morpipe.taggers.english.model import AmendedEnglish
from morpipe.taggers.model import TaggerModel
from morpipe.taggers.romance import AmendedRomance


def amended(model: TaggerModel, lang: str) -> TaggerModel:
    """The model, held to the lexicon and the rules of its language, if there are any."""
    lexicon = lexicon_of(lang)
    if not lexicon:
        return model
    return (AmendedEnglish if lang == "eng" else AmendedRomance)(model, lexicon)
