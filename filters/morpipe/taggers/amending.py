"""What is known of a language, put around any tagger's model of it."""

from collections.abc import Sequence

from morpipe.stream.records import UdWord
from morpipe.taggers.english.model import AmendedEnglish
from morpipe.taggers.lexicon import FormLexicon, lexicon_of
from morpipe.taggers.model import Model, Utterance


def amended(model: Model, lang: str) -> Model:
    """The model, held to the lexicon and the rules of its language, if there are any."""
    lexicon = lexicon_of(lang)
    if not lexicon:
        return model
    return AmendedEnglish(model, lexicon) if lang == "eng" else _HeldToLexicon(model, lexicon)


class _HeldToLexicon:
    def __init__(self, model: Model, lexicon: FormLexicon) -> None:
        self.name, self.corrected = model.name, model.corrected
        self._model, self._lexicon = model, lexicon

    def tag(self, utterances: Sequence[Utterance]) -> list[list[UdWord]]:
        analyses = self._model.tag(utterances)
        for words in analyses:
            self._lexicon.settle_lemmas(w for w in words if w["form"] not in self.corrected)
        return analyses
