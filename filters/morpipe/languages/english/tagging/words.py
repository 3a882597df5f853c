"""What a word's own spelling settles, whatever the tagger made of it."""

from typing import NamedTuple

from morpipe.languages.english.tagging.inflection import held_to_form, verb_xpos
from morpipe.languages.english.tagging.interjections import EXCLAMATIONS, is_interjection
from morpipe.languages.lexicon import FormLexicon, FormReading


class WordTags(NamedTuple):
    lemma: str
    upos: str
    xpos: str
    feats: str


def settled(lexicon: FormLexicon, form: str, tags: WordTags) -> WordTags:
    """In any kind of English."""
    feats, lemma = held_to_form(lexicon, form, tags.upos, tags.feats, tags.lemma)
    xpos = tags.xpos
    if xpos and feats != tags.feats:
        xpos = verb_xpos(feats) if tags.upos != "NOUN" else "NNS" if "Plur" in feats else "NN"
    return WordTags(lemma, tags.upos, xpos, feats)


def settled_in_talk(
    lexicon: FormLexicon, form: str, tags: WordTags, *, first: bool, alone: bool
) -> WordTags:
    """In a transcript, where a capital marks a name unless the word is the `first`.

    A word is `alone` if it is all that is said, or stands outside the clause.
    """
    if form == "I" and tags.upos != "PRON":
        return WordTags("I", "PRON", "PRP", "Case=Nom|Number=Sing|Person=1|PronType=Prs")
    if not first and _is_name(lexicon, form, tags):
        return WordTags(form, "PROPN", "NNP", "Number=Sing")
    readings = lexicon.readings(form)
    is_outside = alone or (tags.upos in ("PROPN", "X") and form.islower())
    is_exclaimed = is_outside and form.lower() in EXCLAMATIONS
    if is_exclaimed or is_interjection(form, is_word=bool(readings)):
        is_name = tags.upos == "PROPN" and form.istitle() and not first
        return tags if is_name else WordTags(form.lower(), "INTJ", "UH", "")
    if tags.upos == "INTJ" and form.isalpha() and form.istitle() and not readings:
        return WordTags(form, "PROPN", "NNP", "Number=Sing")  # someone who is called
    if len(form) == 1 and form.isalpha() and tags.upos in ("X", "ADJ"):
        return WordTags(form, "NOUN", "NN", "Number=Sing")  # a letter
    if tags.upos == "PROPN" and form.islower() and _is_only_common(readings):
        number = "NNS" if tags.xpos == "NNPS" else "NN"
        tags = WordTags(tags.lemma.lower(), "NOUN", number, tags.feats)
    elif tags.upos == "PROPN" and "Plur" not in tags.feats:
        tags = tags._replace(lemma=form)
    return settled(lexicon, form, tags)


def _is_name(lexicon: FormLexicon, form: str, tags: WordTags) -> bool:
    """Not *TV*, nor *Legos*, which inflects; nor a verb or an adjective that opens a new clause."""
    if len(form) < 2 or not form.istitle() or tags.upos in ("PROPN", "INTJ"):
        return False
    if tags.upos == "NOUN":
        return "Plur" not in tags.feats
    return tags.upos == "X" or not lexicon.readings(tags.lemma)


def _is_only_common(readings: tuple[FormReading, ...]) -> bool:
    """Whether a form is a noun and no name. Some transcribers type *ernie* or *mark* for a name."""
    classes = {reading.upos for reading in readings}
    return "NOUN" in classes and "PROPN" not in classes
