"""Write the training and dev data of the bundled English models.

    python -m tools.train.english_data DATA/ud build/english

The CHILDES treebank is repaired, and brought to one set of conventions with EWT. All of it and
half of EWT are written as a transcriber would have typed them, and trees are added of the kinds
that both lack. Test splits are not read.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from morpipe.stream.terminators import PLAIN_TERMINATORS
from tools.train import treebank
from tools.train.english_features import FeatureLexicon, lexicon
from tools.train.english_frames import two_word_trees
from tools.train.english_repairs import inflect, repair
from tools.train.english_variants import Variants, participles
from tools.train.english_vocabulary import NurseryWords
from tools.train.treebank import Tree, TreeToken, TreeWord

CHILDES_PROSE_SHARE = 0.06  # some transcribers begin with a capital
EWT_TRANSCRIBED_SHARE = 0.5
CHILDES_COMMA_SHARE, EWT_COMMA_SHARE = 0.3, 0.4  # of the sentences written as CHAT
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
    root = next(word for word in sentence.words if not word.head)
    sentence.tokens = [*kept, mark(end, root)]
    first, *rest = kept[0].words
    if (
        first.upos != "PROPN"
        and first.form != "I"
        and not (first.upos == "ADJ" and first.lemma.istitle())
    ):
        kept[0].respell(first.form.lower(), *(word.form for word in rest))
        first.lemma = first.lemma if first.lemma == "I" else first.lemma.lower()


def descendants(word: TreeWord) -> set[TreeWord]:
    return {word}.union(*map(descendants, word.children))


def add_commas(sentence: Tree) -> None:
    """Set off names, interjections and tags, as transcribers do. CHILDES has lost its commas."""
    cuts: dict[int, TreeWord] = {}
    for word in sentence.words:
        if word.deprel in SET_OFF and word.head:
            phrase = descendants(word)
            inside = [at for at, token in enumerate(sentence.tokens) if token.words[0] in phrase]
            before_head = sentence.words.index(word) < sentence.words.index(word.head)
            if inside:
                cuts[inside[-1] + 1 if before_head else inside[0]] = word
    for at in sorted(cuts, reverse=True):
        if 0 < at < len(sentence.tokens) - 1:
            sentence.tokens.insert(at, mark(",", cuts[at]))


def read(folder: Path, split: str) -> list[Tree]:
    trees = list(treebank.read(folder / f"{split}.conllu.gz"))
    for tree in trees:
        harmonize(tree)
    return trees


def as_transcript(tree: Tree, random: Random, *, from_childes: bool) -> Tree:
    commas = random.random() < (CHILDES_COMMA_SHARE if from_childes else EWT_COMMA_SHARE)
    tree = tree.copy()
    join_hyphenated(tree)
    transcribe(tree, commas=commas)
    if commas and from_childes:
        add_commas(tree)
    return tree


def made_up(childes: list[Tree], ewt: list[Tree], known: FeatureLexicon) -> Iterator[Tree]:
    """What transcripts have and the treebanks lack. The trees must be written as CHAT."""
    random, words = Random("variants"), NurseryWords(childes)
    variants = Variants(words, participles(childes + ewt), random)
    for sources, change, most in (
        (childes + ewt, variants.contracted, 900),
        (childes, variants.contracted_on_a_noun, 700),
        (childes + ewt, variants.perfect, 1100),
        (childes, variants.been, 250),
        (childes, variants.better, 120),
        (childes, variants.asked, 500),
        (childes, variants.owned, 150),
        (childes, variants.telegraphic, 5500),
        (childes, variants.exclaimed, 1200),
        (childes, variants.surprised, 120),
        (childes, variants.endeared, 500),
    ):
        for tree in variants.of(sources, change, most):
            inflect(tree, known)
            yield tree
    for tree in two_word_trees(words, random, 5500):
        inflect(tree, known)
        yield tree


def main(treebanks: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    known: FeatureLexicon = {}
    for split in ("train", "dev"):
        random = Random(split)
        prose, said = read(treebanks / "en_ewt", split), read(treebanks / "en_childes", split)
        known = known or lexicon(prose)
        for tree in said:
            repair(tree, known)
        childes = [as_transcript(tree, random, from_childes=True) for tree in said]
        ewt = [as_transcript(tree, random, from_childes=False) for tree in prose]
        trees = childes + prose
        if split == "train":
            trees += random.sample(said, round(CHILDES_PROSE_SHARE * len(said)))
            trees += random.sample(ewt, round(EWT_TRANSCRIBED_SHARE * len(ewt)))
            trees += [*made_up(childes, ewt, known), *childes]  # twice: it is the nearest in kind
        treebank.write(target / f"{split}.conllu", trees)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
