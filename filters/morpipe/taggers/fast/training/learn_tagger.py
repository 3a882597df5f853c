"""`learn-tagger` as a function."""

import shutil
from dataclasses import replace
from os import fspath
from pathlib import Path

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.gate import FileKind, writes
from morpipe.stream.languages import chosen_language
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.training.lemma_rules import read_lemmas
from morpipe.taggers.fast.training.recipe import (
    TeacherRecipe,
    TeachingRecipe,
    TrainingRecipe,
    checkpoint_of,
    refuse_to_lose,
)
from morpipe.taggers.fast.training.treebank import TreebankSentence, some_examples
from morpipe.taggers.torch_setup import check_device, require, torch_threads

MODEL = FileKind(
    "a model of fast-tag", rb'.{8}\{"__metadata__":\{"morpipe fast tagger', (".safetensors",)
)
_LEAST_TO_HOLD_OUT = 200


@writes(output=MODEL)
def learn_tagger(
    treebanks: Paths,
    output: AnyPath,
    *,
    lang: str | None = None,
    dev: Paths = (),
    init: AnyPath | None = None,
    vectors: AnyPath | None = None,
    lemmas: AnyPath | None = None,
    epochs: int | None = None,
    layers: int | None = None,
    width: int | None = None,
    labelled: Paths = (),
    teacher: AnyPath | None = None,
    unlabelled: Paths = (),
    related: Paths = (),
    variations: int | None = None,
    teacher_epochs: int | None = None,
    seed: int = 0,
    resume: bool = False,
    device: str = "cpu",
    threads: int = 1,
) -> None:
    """Train a model for `fast_tag` on CoNLL-U files, and keep its best epoch at `output`."""
    labelled, related, unlabelled = map(path_list, (labelled, related, unlabelled))
    recipe = TrainingRecipe(
        lang=chosen_language(lang, keep_variety=True) if lang else None,
        init=_model_to_adapt(init) if init else None,
        vectors=Path(vectors) if vectors else None,
        epochs=epochs,
        layers=layers,
        width=width,
        labelled=labelled,
        seed=seed,
        device=device,
    )
    teaching, folder = None, Path(f"{fspath(output)}.teacher")
    if teacher:
        its_own = TeacherRecipe(fspath(teacher), teacher_epochs, seed=seed, device=device)
        teaching = TeachingRecipe(its_own, related, unlabelled, variations)
    elif unlabelled or related or teacher_epochs or variations:
        problem = "--unlabelled, --related, --variations and --teacher-epochs are for a teacher"
        raise UsageError(problem, "give --teacher, as FacebookAI/xlm-roberta-base")
    if not resume:
        refuse_to_lose(checkpoint_of(output), *[folder] * bool(teacher))
    require("learn-tagger", "torch", *["transformers"] * bool(teacher))
    check_device(device)
    from morpipe.taggers.fast.training.trainer import train  # torch is slow to import

    listed = read_lemmas(lemmas) if lemmas else {}
    examples = some_examples(treebanks, "learn from")
    trials = some_examples(dev, "score on") if path_list(dev) else [] if init else _held(examples)
    with torch_threads(threads):
        if teaching:
            from morpipe.taggers.fast.training.teaching.distilling import taught

            labels = taught(examples, trials, teaching, folder)
            recipe = replace(recipe, labelled=[*labelled, labels])
        train(examples, trials, listed, recipe, output)
    if teaching:
        shutil.rmtree(folder)


def _model_to_adapt(init: AnyPath) -> Path:
    return (isinstance(init, str) and bundled_model(init)) or Path(init)


def _held(examples: list[TreebankSentence]) -> list[TreebankSentence]:
    """Take out every twentieth. That is not done in adapting, where a correction would be lost."""
    if len(examples) < _LEAST_TO_HOLD_OUT:
        return []
    held = examples[19::20]
    del examples[19::20]
    return held
