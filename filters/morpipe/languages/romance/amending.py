"""Any tagger's French, Spanish or Italian model, held to the word classes of the lexicon.

Where a word has a class that the lexicon rules out, the model is asked again with the likeliest
class as a hint, so that the features and the tree follow it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import filterfalse, pairwise
from unicodedata import normalize

from morpipe.languages.lexicon import FormLexicon, FormReading, bundled_lexicon
from morpipe.languages.parts.tagging import TaggerModel, Tagging, UtteranceToTag, WordCue
from morpipe.languages.romance.clitics import CliticCutter
from morpipe.stream.records import UdWord
from morpipe.ud.word import format_feats, parse_feats

_CACHED_WORDS = 30_000
# Treebanks are too free with the classes of function words for a lexicon to overrule those.
_OPEN = ("NOUN", "ADJ", "VERB", "AUX")
_UNINFLECTED = ("ADV", "INTJ")
# No vowel at all, nothing but vowels and h, or a letter three times: *pff*, *ohoh*, *muuu*.
_NOISE = re.compile(r"[b-df-hj-np-tv-xz]{2,}|(?=.*h)[aeiouéèh]+|.*([^\W\d])\1\1.*")


def romance_tagging(lang: str, enclitics: str = "") -> Tagging:
    lexicon = bundled_lexicon(lang)
    return Tagging(partial(AmendedRomance, lexicon=lexicon), CliticCutter(lexicon, enclitics).recut)


class AmendedRomance:
    def __init__(self, model: TaggerModel, lexicon: FormLexicon) -> None:
        self.name, self.corrected = model.name, model.corrected
        self._model, self._lexicon = model, lexicon
        self._better_class = lru_cache(_CACHED_WORDS)(self._find_better_class)
        self._better_feats = lru_cache(_CACHED_WORDS)(self._find_better_feats)

    def tag(self, utterances: Sequence[UtteranceToTag]) -> list[list[UdWord]]:
        analyses = list(self._model.tag(utterances))
        doubted = {
            at: hinted
            for at, (utterance, words) in enumerate(zip(utterances, analyses, strict=True))
            if (hinted := self._hinted(utterance, words))
        }
        again = self._model.tag(list(doubted.values())) if doubted else []
        for at, words in zip(doubted, again, strict=True):
            analyses[at] = words
        for words in analyses:
            for host, word in pairwise(words):
                if word.get("upos") == "DET" and host["word"] == word.get("word"):
                    self._settle_enclitic(host, word, words)
            unsettled = [word for word in words if word["form"] not in self.corrected]
            for word in unsettled:
                tags = word["form"], word.get("upos", ""), word.get("feats", "")
                if feats := self._better_feats(*tags):
                    word["feats"] = feats
            self._lexicon.settle_lemmas(filterfalse(self._follows_a_scheme, unsettled))
            for word in filter(self._is_own_lemma, unsettled):
                word["lemma"] = word["form"] if word["upos"] == "PROPN" else word["form"].lower()
        return analyses

    def _follows_a_scheme(self, word: UdWord) -> bool:
        """Treebanks give *il* the lemma *il* or *lui*, and a model may keep to its own."""
        upos, lemma = word.get("upos"), word.get("lemma", "")
        readings = self._lexicon.readings(lemma) if upos in ("PRON", "DET") else ()
        return any(r.upos == upos and not _lacks_accent(lemma, r.lemma) for r in readings)

    def _is_own_lemma(self, word: UdWord) -> bool:
        """A name, or an adverb or interjection for which the model has made up a lemma."""
        upos = word.get("upos")
        if upos not in _UNINFLECTED:
            return upos == "PROPN"
        spellings = word["form"], word.get("lemma", "")
        return all(r.upos != upos for form in spellings for r in self._lexicon.readings(form))

    def _settle_enclitic(self, host: UdWord, word: UdWord, words: list[UdWord]) -> None:
        """The *los* of *verlos* is no article, whatever follows it."""
        pronouns = [r for r in self._lexicon.readings(word["form"]) if r.upos == "PRON"]
        if pronouns and (host.get("upos") in ("VERB", "AUX") or host["form"].lower() == "ecco"):
            word |= {"upos": "PRON", "feats": pronouns[0].feats}
            if word["deprel"] == "det" and all(w["head"] != word["id"] for w in words):
                word |= {"head": host["id"], "deprel": "obj"}

    def _hinted(self, utterance: UtteranceToTag, words: list[UdWord]) -> UtteranceToTag | None:
        """The utterance with a hint on each word whose class cannot be right, if there is one."""
        hints = {}
        for word in words[:-1]:
            form, upos = word["form"], word.get("upos", "")
            if utterance.transcribed and form[0].isupper():
                better = "PROPN" if self._is_missed_name(form, upos, word["id"] == 1) else ""
            else:
                better = self._better_class(form, upos)
            is_clitic = 2 * len(form) <= len(utterance.words[word["word"]])
            if better and not is_clitic:
                hints[word["word"]] = better.lower()
        for cue in utterance.cues:
            hints.pop(cue.word, None)
        cues = (WordCue(at, hint=hint) for at, hint in hints.items())
        return utterance._replace(cues=(*utterance.cues, *cues)) if hints else None

    def _is_missed_name(self, form: str, upos: str, is_first: bool) -> bool:
        """In CHAT a capital marks a name, though some transcribers also begin with one."""
        if upos not in (*_OPEN, *_UNINFLECTED) or form.isupper() or form in self.corrected:
            return False
        return not (is_first and self._lexicon.readings(form))

    def _find_better_class(self, form: str, upos: str) -> str:
        if upos not in _OPEN or not form.islower() or form in self.corrected:
            return ""
        readings = self._lexicon.readings(form)
        if not readings:
            return "INTJ" if _NOISE.fullmatch(form) else ""
        listed = [reading.upos for reading in readings]
        if upos in listed or any(_may_serve_as(upos, reading) for reading in readings):
            return ""
        return listed[0]

    def _find_better_feats(self, form: str, upos: str, feats: str) -> str:
        """The nearest features that the form can have, if it cannot have these."""
        tagged = parse_feats(feats)
        wanted = "VERB" if upos == "AUX" else upos
        readings = [parse_feats(r.feats) for r in self._lexicon.readings(form) if r.upos == wanted]

        def clashes(reading: dict[str, str]) -> int:
            return sum(tagged.get(name, value) != value for name, value in reading.items())

        best = min(readings, key=clashes, default={})
        if wanted not in ("VERB", "NOUN", "ADJ") or not clashes(best):
            return ""
        return format_feats(best if wanted == "VERB" else tagged | best)


def _lacks_accent(guess: str, lemma: str) -> bool:
    """*el* is listed as a way to type *él*, but is no scheme's lemma for it."""
    return guess != lemma and guess == normalize("NFD", lemma).replace("\u0301", "")


def _may_serve_as(upos: str, reading: FormReading) -> bool:
    """Whether words pass freely from the reading's class to this one."""
    if reading.upos == "VERB":
        return upos == "AUX" or "VerbForm=Part" in reading.feats
    return (reading.upos, upos) in (("ADJ", "NOUN"), ("ADV", "NOUN"), ("PRON", "NOUN"))
