"""Guess the morpheme boundaries of words that a lexicon lacks.

The model is logistic regression over the characters around each seam between two aksharas.
It is a table of integers, so it can travel in a codes file and cuts alike on every machine.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from random import Random
from unicodedata import normalize

from morpipe.subword.word_units import aksharas

# The numbers of the aksharas before which a morpheme starts.
MorphBoundaries = tuple[int, ...]

# Stored weights are named by these features, so changing them needs a new version of the codes.
REACH = 12
PLACES = 5  # aksharas that are counted on each side of a seam
_ONE_SIDED = (1, 2, 3, 4, 5, 6, 8, REACH)
_TWO_SIDED = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3), (3, 3), (1, REACH), (2, REACH))
# How many characters a feature sees on the left of its seam, and on the right.
WINDOWS = (*((n, 0) for n in _ONE_SIDED), *((0, n) for n in _ONE_SIDED), *_TWO_SIDED)

_EPOCHS = 6
_LEARNING_RATE = 0.3
_SCALE = 100
_LEAST_WEIGHT = 0.1
# Cut from these log odds up, a chance of 0.31: a cut that is missed costs more than a needless
# one, since the vocabulary lacks most long pieces anyway.
_THRESHOLD = -0.8


@dataclass(frozen=True)
class BoundaryGuesser:
    weights: Mapping[str, int] = field(default_factory=dict)
    # Words, in NFC, whose boundaries are given rather than guessed.
    listed: Mapping[str, MorphBoundaries] = field(default_factory=dict)

    def boundaries(self, units: Sequence[str]) -> MorphBoundaries:
        """Find the boundaries of a word that is given as its aksharas."""
        units = [normalize("NFC", unit) for unit in units]
        given = self.listed.get("".join(units))
        if given is not None or not self.weights:
            return tuple(seam for seam in range(1, len(units)) if seam in given) if given else ()
        weight = self.weights.get
        return tuple(
            seam
            for seam, features in enumerate(_features(units), 1)
            if sum(map(weight, features, repeat(0))) > 0
        )

    def compacted(self) -> "BoundaryGuesser":
        """Give the same segmenter, less the listed words that it would guess rightly."""
        guess = BoundaryGuesser(self.weights).boundaries
        needed = {w: given for w, given in self.listed.items() if guess(aksharas(w)) != given}
        return BoundaryGuesser(self.weights, needed)


def _features(units: Sequence[str]) -> Iterator[set[str]]:
    """Describe each seam. For un|do: `n|`, `un|`, `^un|`, `|d`, `|do`, `|do$`, `n|d` and so on."""
    word = f"^{''.join(units)}$"
    at = 1
    for seam, unit in enumerate(units[:-1], 1):
        at += len(unit)
        left, right = word[max(at - REACH, 0) : at], word[at : at + REACH]
        place = f"{min(seam, PLACES)}:{min(len(units) - seam, PLACES)}"
        features = {"bias", place, f"{place}:{units[seam]}", f"{unit}:{place}"}
        features.update([f"{left[-n:]}|" for n in _ONE_SIDED])
        features.update([f"|{right[:n]}" for n in _ONE_SIDED])
        features.update([f"{left[-m:]}|{right[:n]}" for m, n in _TWO_SIDED])
        yield features


def learn_weights(lexicon: Mapping[str, MorphBoundaries]) -> dict[str, int]:
    """Fit the weights, by AdaGrad, to words in NFC and their boundaries."""
    examples = [
        (sorted(features), seam in boundaries)
        for word, boundaries in sorted(lexicon.items())
        for seam, features in enumerate(_features(aksharas(word)), 1)
    ]
    seen = Counter(feature for features, _ in examples for feature in features)
    examples = [([f for f in features if seen[f] > 1], cut) for features, cut in examples]
    weights = dict.fromkeys(seen, 0.0)
    squares = dict.fromkeys(seen, 1.0)
    random = Random(0)
    for _ in range(_EPOCHS):
        random.shuffle(examples)
        for features, cut in examples:
            error = cut - (1 + math.tanh(sum(map(weights.__getitem__, features)) / 2)) / 2
            if abs(error) < 0.01:
                continue
            for feature in features:
                square = squares[feature] = squares[feature] + error * error
                weights[feature] += _LEARNING_RATE * error / math.sqrt(square)
    weights["bias"] = weights.get("bias", 0) - _THRESHOLD if any(lexicon.values()) else -1
    return {
        feature: round(weight * _SCALE)
        for feature, weight in weights.items()
        if abs(weight) >= _LEAST_WEIGHT
    }
