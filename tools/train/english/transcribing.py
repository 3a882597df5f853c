"""Bringing treebanks to one set of conventions, and writing them as a transcriber would."""

import re

from morpipe.stream.terminators import PLAIN_TERMINATORS
from tools.train.treebank import Tree, TreeToken, TreeWord

UNUSED_FEATURES = ("Typo", "Style", "ExtPos", "NumForm")
POSSESSIVES = {"my", "your", "his", "her", "its", "our", "their"}
OLD_RELATIONS = {
    "obl:tmod": "obl:unmarked",
    "obl:npmod": "obl:unmarked",
    "nmod:tmod": "nmod:unmarked",
}
CLITICS = {
    "s": "'s",
    "m": "'m",
    "r": "'re",
    "re": "'re",
    "ve": "'ve",
    "ll": "'ll",
    "d": "'d",
    "nt": "n't",
}
SET_OFF = {"vocative", "discourse", "parataxis"}


def harmonize(sentence: Tree) -> None:
    """Give a sentence TalkBank's lemmas, current relations and plain apostrophes."""
    for token in sentence.tokens:
        forms = [
            re.sub(r"(?<=\w)\+(?=\w)", "", word.form.replace("’", "'")) for word in token.words
        ]
        # Typos such as "its" for "it's" would teach a model to split well-spelt words.
        token.respell(forms[0], *(CLITICS.get(form, form) for form in forms[1:]))
    for word in sentence.words:
        kept = [pair for pair in word.feats.split("|") if not pair.startswith(UNUSED_FEATURES)]
        word.feats = "|".join(kept) or "_"
        word.deprel = OLD_RELATIONS.get(word.deprel, word.deprel)
        word.lemma = word.form if word.lemma == "_" else re.sub(r"(?<=\w)\+(?=\w)", "", word.lemma)
        form = word.form.lower()
        if word.upos == "PRON" and form in POSSESSIVES and (form != "her" or word.xpos == "PRP$"):
            word.lemma = form
        elif word.upos == "NOUN" and form == "people":
            word.lemma = "person"


def join_hyphenated(sentence: Tree) -> None:
    """Make one word of EWT's `ice - cream`, with the tags of its head."""
    tokens = sentence.tokens
    for at in range(len(tokens) - 3, -1, -1):
        group = tokens[at : at + 3]
        if len(group) < 3 or group[1].form != "-" or not (group[0].glued and group[1].glued):
            continue
        words = [word for token in group for word in token.words]
        heads = [word for word in words if word.head not in words]
        if len(words) == 3 and len(heads) == 1:
            head = heads[0]
            for child in [child for word in words for child in word.children if child not in words]:
                child.attach(head)
            head.children = [child for child in head.children if child not in words]
            head.lemma = "".join(word.lemma if word is words[-1] else word.form for word in words)
            head.form = "".join(word.form for word in words)
            tokens[at : at + 3] = [TreeToken(head.form, [head], group[-1].glued)]


def mark(form: str, head: TreeWord) -> TreeToken:
    word = TreeWord(form, form, "PUNCT", "," if form == "," else ".", "_", "punct")
    word.attach(head)
    return TreeToken(form, [word])


def transcribe(sentence: Tree, *, commas: bool) -> None:
    """Leave no first capital, and no punctuation but a terminator and perhaps commas."""
    marks = [word for word in sentence.words if word.upos == "PUNCT"]
    if any(word.children or not word.head for word in marks):
        return
    end = next((c for c in reversed(sentence.tokens[-1].form) if c in PLAIN_TERMINATORS), ".")
    kept = [
        token
        for token in sentence.tokens
        if token.words[0].upos != "PUNCT" or len(token.words) > 1 or (commas and token.form == ",")
    ]
    while kept[0].form == ",":
        del kept[0]
    while kept[-1].form == ",":
        del kept[-1]
    sentence.tokens = [*kept, mark(end, sentence.root)]
    first, *rest = kept[0].words
    if (
        first.upos != "PROPN"
        and first.form != "I"
        and not (first.upos == "ADJ" and first.lemma.istitle())
    ):
        kept[0].respell(first.form.lower(), *(word.form for word in rest))
        first.lemma = first.lemma if first.lemma == "I" else first.lemma.lower()


def add_commas(sentence: Tree) -> None:
    """Set off names, interjections and tags, as transcribers do. CHILDES has lost its commas."""
    cuts: dict[int, TreeWord] = {}
    for word in sentence.words:
        if word.deprel in SET_OFF and word.head:
            phrase = word.subtree()
            inside = [at for at, token in enumerate(sentence.tokens) if token.words[0] in phrase]
            before_head = sentence.words.index(word) < sentence.words.index(word.head)
            if inside:
                cuts[inside[-1] + 1 if before_head else inside[0]] = word
    for at in sorted(cuts, reverse=True):
        if 0 < at < len(sentence.tokens) - 1:
            sentence.tokens.insert(at, mark(",", cuts[at]))


def is_transcribed(sentence: Tree) -> bool:
    """Whether a sentence is written as `transcribe` leaves it."""
    first, *inside, last = [*sentence.words[:1], *sentence.words]
    is_plain = first.form.islower() or first.form == "I" or first.upos == "PROPN"
    marks = {word.form for word in inside if word.upos == "PUNCT"}
    return is_plain and marks <= {","} and last.form in PLAIN_TERMINATORS and not last.children
