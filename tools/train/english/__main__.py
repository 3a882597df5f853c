"""Write the data that the bundled English models learn from.

    python -m tools.train.english DATA/ud build/english [LABELS.conllu]

train.conllu and dev.conllu come from the treebanks. CHILDES is repaired, and brought to one set of
conventions with EWT. Both are written as a transcriber would have typed them, and trees are added
of the kinds that both lack. Test splits are not read.

Given a teacher's LABELS, it also writes labelled.conllu: those sentences, repaired, with the
stories, dialects and restarts that are made from them. Without LABELS, it writes teacher.conllu,
which a teacher learns from.
"""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from tools.train import treebank
from tools.train.editing import new_word, token_of
from tools.train.english.dialects import Dialects
from tools.train.english.features import FeatureLexicon, lexicon
from tools.train.english.frames import two_word_trees
from tools.train.english.repairs import inflect, repair
from tools.train.english.stories import Stories, is_plain, run_on
from tools.train.english.talk import Talk
from tools.train.english.transcribing import (
    add_commas,
    harmonize,
    is_transcribed,
    join_hyphenated,
    transcribe,
)
from tools.train.english.variants import Variants, participles
from tools.train.english.vocabulary import NurseryWords
from tools.train.restarts import Restarts
from tools.train.treebank import Tree, TreeWord

CHILDES_PROSE_SHARE = 0.06  # some transcribers begin with a capital
CHILDES_COMMA_SHARE, EWT_COMMA_SHARE = 0.3, 0.4  # of the sentences written as CHAT
CHILDES_RESTART_SHARE, TALK_RESTART_SHARE, STORY_RESTART_SHARE = 0.04, 0.08, 0.25
UNMARKED_QUESTION_SHARE = 0.15  # some corpora end every utterance with a full stop
STORIES, RUN_ONS = 21_000, 11_000


def read(path: Path) -> list[Tree]:
    """Without the few sentences in which a teacher could make no lemma."""
    trees = [t for t in treebank.read(path) if "_" not in (w.lemma for w in t.words if is_open(w))]
    for tree in trees:
        harmonize(tree)
    return trees


def is_open(word: TreeWord) -> bool:
    return word.upos in ("NOUN", "VERB", "ADJ") and word.deprel != "goeswith"


def as_transcript(tree: Tree, random: Random, *, from_childes: bool) -> Tree:
    commas = random.random() < (CHILDES_COMMA_SHARE if from_childes else EWT_COMMA_SHARE)
    tree = tree.copy()
    join_hyphenated(tree)
    transcribe(tree, commas=commas)
    if commas and from_childes:
        add_commas(tree)
    return tree


def made_up(childes: list[Tree], ewt: list[Tree], variants: Variants) -> Iterator[Tree]:
    """What transcripts have and the treebanks lack. The trees must be written as CHAT."""
    talk, dialects = Talk(variants), Dialects(variants)
    for sources, change, most in (
        (childes + ewt, variants.contracted, 900),
        (childes, variants.contracted_on_a_noun, 700),
        (childes + ewt, variants.perfect, 1100),
        (childes, variants.been, 250),
        (childes, variants.better, 120),
        (childes, variants.asked, 500),
        (childes, variants.owned, 150),
        (childes, variants.telegraphic, 5500),
        (childes, talk.exclaimed, 1200),
        (childes, talk.surprised, 120),
        (childes, talk.endeared, 600),
        (childes, talk.without_subject, 600),
        (childes, talk.shown, 400),
        (childes, talk.asked_if_done, 700),
        (childes, talk.told, 900),
        (childes, talk.tagged, 900),
        (childes, talk.broken_off, 500),
        (childes, talk.with_a_noise, 400),
        (childes, dialects.overregularized, 700),
        (childes, dialects.african_american, 2200),
        (childes, dialects.with_an_object_for_a_subject, 600),
    ):
        yield from variants.of(sources, change, most)
    yield from two_word_trees(variants.words, variants.random, 5500)


def made_from_labels(said: list[Tree], childes: list[Tree], variants: Variants) -> Iterator[Tree]:
    talk, dialects = Talk(variants), Dialects(variants)
    for change, most in (
        (talk.without_subject, 900),
        (talk.told, 900),
        (talk.tagged, 1200),
        (talk.broken_off, 2000),
        (talk.with_a_noise, 900),
        (dialects.overregularized, 2000),
        (dialects.african_american, 4000),
        (dialects.with_an_object_for_a_subject, 600),
    ):
        yield from variants.of(said, change, most)
    stories = Stories(said, childes, variants)
    yield from (stories.sentence() for _ in range(STORIES))


def run_ons(trees: list[Tree], random: Random, count: int) -> list[Tree]:
    short = [t for t in trees if 1 < len(t.words) <= 12 and is_plain(t) and has_verb_or_cry(t)]
    return [run_on(random.sample(short, random.choice((2, 2, 3))), random) for _ in range(count)]


def has_verb_or_cry(tree: Tree) -> bool:
    return tree.root.upos in ("VERB", "AUX", "INTJ") or bool(tree.root.child("cop"))


def for_a_teacher(childes: list[Tree], ewt: list[Tree], made: list[Tree]) -> list[Tree]:
    """As much as two cores can teach it in an hour. It has no need of prose."""
    random = Random("teacher")
    trees = [*childes, *(tree for tree in ewt if 4 <= len(tree.words) <= 30), *made[::3]]
    trees = [*map(Tree.copy, trees), *run_ons(trees, random, len(trees) // 20)]
    restarts = restarts_like(childes, random)
    return [restarts.scatter(tree, TALK_RESTART_SHARE, TALK_RESTART_SHARE) for tree in trees]


def restarts_like(trees: list[Tree], random: Random) -> Restarts:
    mean = new_word("mean", "VERB", "VBP", "discourse")
    mean.feats = "Mood=Ind|Number=Sing|Person=1|Tense=Pres|VerbForm=Fin"
    i = new_word("I", "PRON", "PRP", "nsubj", mean)
    i.feats = "Case=Nom|Number=Sing|Person=1|PronType=Prs"
    return Restarts(trees, random, "and but so then", Tree([token_of(i), token_of(mean)]))


def inflected(trees: Iterator[Tree], known: FeatureLexicon) -> list[Tree]:
    finished = list(trees)
    for tree in finished:
        inflect(tree, known)
    return finished


def write_labelled(
    labels: Path, target: Path, childes: list[Tree], variants: Variants, known: FeatureLexicon
) -> None:
    trees, random = read(labels), variants.random
    for tree in trees:
        repair(tree, known)
    said = list(filter(is_transcribed, trees))
    made = inflected(made_from_labels(said, childes, variants), known)
    made += run_ons(said + childes, random, RUN_ONS)
    restarts = restarts_like(said + childes, random)
    for tree in said + made:
        restarts.scatter(tree, TALK_RESTART_SHARE, STORY_RESTART_SHARE)
        if tree.tokens[-1].form == "?" and random.random() < UNMARKED_QUESTION_SHARE:
            tree.tokens[-1].respell(".")
            tree.words[-1].lemma = "."
    treebank.write(target, trees + made)


def main(treebanks: Path, target: Path, labels: Path | None = None) -> None:
    gc.disable()  # it would walk millions of words again and again, and free none
    target.mkdir(parents=True, exist_ok=True)
    known: FeatureLexicon = {}
    for split in ("train", "dev"):
        random = Random(split)
        prose, said = (read(treebanks / f"en_{n}/{split}.conllu.gz") for n in ("ewt", "childes"))
        known = known or lexicon(prose)
        for tree in said:
            repair(tree, known)
        childes = [as_transcript(tree, random, from_childes=True) for tree in said]
        ewt = [as_transcript(tree, random, from_childes=False) for tree in prose]
        trees = childes + prose
        if split == "train":
            variants = Variants(NurseryWords(childes), participles(childes + ewt), random)
            trees += random.sample(said, round(CHILDES_PROSE_SHARE * len(said)))
            made = inflected(made_up(childes, ewt, variants), known)
            trees += ewt + made
            restarts = restarts_like(childes, random)
            for _ in range(2):  # CHILDES is the nearest in kind
                again = [as_transcript(tree, random, from_childes=True) for tree in said]
                trees += [
                    restarts.scatter(tree, CHILDES_RESTART_SHARE, STORY_RESTART_SHARE)
                    for tree in again
                ]
            if labels:
                write_labelled(labels, target / "labelled.conllu", childes, variants, known)
            else:
                treebank.write(target / "teacher.conllu", for_a_teacher(childes, ewt, made))
        treebank.write(target / f"{split}.conllu", trees)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
