"""Hold what the teacher of all three languages labelled to one language's scheme.

    python -m tools.train.romance.labels LANGUAGE SOURCES TARGET.conllu LABELS.conllu...

Lemmas and features are taken from the lexicon. A sentence is left out if one of its words has a
class that the lexicon does not allow.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from tools.train import treebank
from tools.train.romance import scheme
from tools.train.romance.conventions import settle
from tools.train.romance.lexicons import vocabulary_of
from tools.train.romance.words import Vocabulary
from tools.train.treebank import Tree, TreeWord


def held(paths: list[Path], language: str, vocabulary: Vocabulary) -> Iterator[Tree]:
    for tree in (tree for path in paths for tree in treebank.read(path)):
        if all(_is_allowed(word, vocabulary) for word in tree.words):
            scheme.harmonize(tree, language, vocabulary, is_model=True)
            settle(tree, language, vocabulary)
            yield scheme.with_shown_features(tree, language)


def _is_allowed(word: TreeWord, vocabulary: Vocabulary) -> bool:
    """Only verbs are judged: words pass too freely between the other classes."""
    classes = {entry.upos for entry in vocabulary.readings(word.form)}
    if word.upos in ("VERB", "AUX"):
        return "VERB" in classes or not classes
    return word.upos not in ("NOUN", "ADJ") or classes != {"VERB"}


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    language, sources, target, *labels = sys.argv[1:]
    vocabulary = vocabulary_of(language, Path(sources))
    treebank.write(Path(target), held(list(map(Path, labels)), language, vocabulary))
