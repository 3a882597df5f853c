"""`learn-tagger --teacher`: the first two steps of teaching, with their files in one folder."""

from collections.abc import Sequence
from pathlib import Path

from morpipe.stream.writing import drafting
from morpipe.taggers.fast.training.checkpoints import digest
from morpipe.taggers.fast.training.recipe import TeachingRecipe, variations_asked
from morpipe.taggers.fast.training.teaching.labelling import labels
from morpipe.taggers.fast.training.teaching.teacher_file import load_teacher
from morpipe.taggers.fast.training.teaching.tutoring import train_teacher
from morpipe.taggers.fast.training.teaching.unlabelled import sentences_to_label
from morpipe.taggers.fast.training.treebank import TreebankSentence, read_examples


def taught(
    examples: Sequence[TreebankSentence],
    dev: Sequence[TreebankSentence],
    recipe: TeachingRecipe,
    folder: Path,
) -> Path:
    """The file of labels. Each file is named by all that it depends on, so none is ever stale."""
    related = read_examples(recipe.related) if recipe.related else []
    count, seed = variations_asked(recipe.variations), recipe.teacher.seed
    sentences = list(sentences_to_label(recipe.unlabelled, examples, count, seed))
    learnt = digest(examples, related, recipe.teacher).hex()[:16]
    teacher = folder / f"{learnt}.safetensors"
    labelled = folder / f"{digest(learnt, sentences).hex()[:16]}.conllu"
    if not teacher.exists():
        train_teacher(examples, dev, related, recipe.teacher, teacher)
    if not labelled.exists():
        with drafting(labelled) as file:
            model = load_teacher(teacher, recipe.teacher.device)
            file.writelines(map(str.encode, labels(model, sentences)))
    return labelled
