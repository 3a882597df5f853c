"""`learn-tagger` as a function."""

import os
from pathlib import Path

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.stream.languages import chosen_language
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.training.lemma_rules import read_lemmas
from morpipe.taggers.fast.training.recipe import RunFiles, TrainingRecipe
from morpipe.taggers.fast.training.treebank import TreebankSentence, read_examples
from morpipe.taggers.torch_setup import check_device, require, torch_threads

_LEAST_TO_HOLD_OUT = 200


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
    treebanks, dev, related, unlabelled = map(path_list, (treebanks, dev, related, unlabelled))
    recipe = TrainingRecipe(
        lang=chosen_language(lang, keep_variety=True) if lang else None,
        init=_model_to_adapt(init) if init else None,
        vectors=Path(vectors) if vectors else None,
        epochs=epochs,
        layers=layers,
        width=width,
        teacher=os.fspath(teacher) if teacher else None,
        teacher_epochs=teacher_epochs,
        related=related,
        unlabelled=unlabelled,
        variations=variations,
        seed=seed,
        device=device,
    )
    files = RunFiles(Path(output))
    _check_files(files, path_list(treebanks, dev, related, unlabelled, lemmas), resume)
    require("learn-tagger", "torch")
    check_device(device)
    from morpipe.taggers.fast.training.trainer import train  # torch is slow to import

    listed = read_lemmas(lemmas) if lemmas else {}
    examples = _some(treebanks, "learn from")
    if dev:
        trials = _some(dev, "score on")
    elif init or len(examples) < _LEAST_TO_HOLD_OUT:  # a correction that is held out is lost
        trials = []
    else:
        trials = examples[19::20]
        del examples[19::20]
    with torch_threads(threads):
        train(examples, trials, listed, recipe, files)


def _model_to_adapt(init: AnyPath) -> Path:
    return (isinstance(init, str) and bundled_model(init)) or Path(init)


def _check_files(files: RunFiles, inputs: list[str], resume: bool) -> None:
    if os.path.realpath(files.model) in map(os.path.realpath, inputs):
        raise UsageError(f"the model would overwrite the treebank {files.model}")
    if files.model.is_dir():
        raise MorpipeError("this is a folder", "name the model's file", place=str(files.model))
    for left in () if resume else (files.checkpoint, files.teacher):
        if left.exists():
            remedy = "give --resume, or delete it to start again"
            raise MorpipeError("an unfinished training left this", remedy, place=str(left))


def _some(paths: Paths, purpose: str) -> list[TreebankSentence]:
    if not (examples := read_examples(paths)):
        raise MorpipeError(f"no sentences to {purpose}")
    return examples
