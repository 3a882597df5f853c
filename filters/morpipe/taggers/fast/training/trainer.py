"""Training a model from treebank sentences, and perhaps from a teacher's."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import torch
from msgspec.structs import replace

from morpipe.stream.languages import normal_language
from morpipe.stream.messages import counted, inform
from morpipe.taggers.fast.inventory import ModelInventory, shape_of
from morpipe.taggers.fast.training.adapting import inherit
from morpipe.taggers.fast.training.checkpoints import Checkpoint, digest
from morpipe.taggers.fast.training.corrections import adaptation
from morpipe.taggers.fast.training.course import TrainingCourse
from morpipe.taggers.fast.training.distilling import DistillingCourse
from morpipe.taggers.fast.training.encoding import EncodedSentence, lessons_of
from morpipe.taggers.fast.training.extending import extended, with_features_of
from morpipe.taggers.fast.training.fitting import fit
from morpipe.taggers.fast.training.model_file import ModelInTraining, load_model, save_model
from morpipe.taggers.fast.training.network import TaggerNetwork
from morpipe.taggers.fast.training.recipe import RunFiles, TrainingRecipe
from morpipe.taggers.fast.training.scoring import calibrated, score
from morpipe.taggers.fast.training.treebank import TreebankSentence
from morpipe.taggers.fast.training.vectors import read_vectors

_EPOCHS, _TAUGHT_EPOCHS, _ADAPTING_EPOCHS = 30, 10, 8
_RATE, _ADAPTING_RATE, _ADAPTING_WORD_RATE = 0.004, 0.0003, 0.008
_DECAY = 0.06
_LESS_NOISE = 0.4  # a teacher gives too much to learn by heart, and corrections must be so learnt
_TAUGHT_PER_OWN = 4  # words of the teacher's for each of the treebanks', which are repeated


def train(
    examples: Sequence[TreebankSentence],
    dev: Sequence[TreebankSentence],
    listed: Mapping[str, str],
    recipe: TrainingRecipe,
    files: RunFiles,
) -> None:
    """Keep the model of the epoch that scores best on `dev`, with the `listed` lemmas added."""
    inform(f"{counted(len(examples), 'sentence')} to learn from, {len(dev):,} to score on")
    with _own_torch_state():
        model, lessons = _prepared(examples, dev, recipe, files)
        network = model.network.to(recipe.device)
        noise = _LESS_NOISE if recipe.teacher or recipe.init else 1.0
        network.scale_dropout(noise)
        run = digest(model.inventory, lessons, dev, recipe.seed)
        model.inventory.lemmas |= listed  # after `run`, since the weights do not depend on them
        checkpoint = Checkpoint(files.checkpoint, run, network, _optimizer(network, recipe))
        if recipe.init and dev and not files.checkpoint.exists():
            _judge("before adapting", model, dev, checkpoint, files.model)
        epochs = recipe.epochs or _default_epochs(recipe)
        course = TrainingCourse(lessons, model.inventory, noise)
        for epoch in fit(network, course, checkpoint, epochs, recipe.seed):
            if recipe.teacher and not recipe.init:  # it only gains, by less than dev's noise
                checkpoint.best = 0.0
            _judge(f"epoch {epoch} of {epochs}", model, dev, checkpoint, files.model)
    files.checkpoint.unlink()
    if recipe.teacher:
        shutil.rmtree(files.teacher)


def _optimizer(network: TaggerNetwork, recipe: TrainingRecipe) -> torch.optim.Optimizer:
    """In adapting, what a word's own rows can learn is kept from the layers all words share."""
    shared = [weights for weights in network.parameters() if weights is not network.feature_table]
    rates = (_ADAPTING_RATE, _ADAPTING_WORD_RATE) if recipe.init else (_RATE, _RATE)
    groups = [{"params": shared, "lr": rates[0]}, {"params": network.feature_table, "lr": rates[1]}]
    decay = 0 if recipe.init else _DECAY
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=decay, fused=True)


def _default_epochs(recipe: TrainingRecipe) -> int:
    return _ADAPTING_EPOCHS if recipe.init else _TAUGHT_EPOCHS if recipe.teacher else _EPOCHS


def _judge(
    epoch: str,
    model: ModelInTraining,
    dev: Sequence[TreebankSentence],
    checkpoint: Checkpoint,
    output: Path,
) -> None:
    """Score the model, and save it unless an earlier one was better."""
    if not dev:
        save_model(model, output)
        inform(epoch)
        return
    predictor = model.predictor()
    scores = score(predictor, dev)
    merit = scores["UPOS"] + scores["UFeats"] + scores["lemma"] + 2 * scores["LAS"]
    if kept := merit >= checkpoint.best or not output.exists():
        save_model(ModelInTraining(calibrated(predictor, dev), model.network), output)
        checkpoint.best = merit
    figures = " ".join(f"{name} {value:.2f}" for name, value in scores.items())
    inform(f"{epoch}: {figures}{' (kept)' if kept else ''}")


def _prepared(
    examples: Sequence[TreebankSentence],
    dev: Sequence[TreebankSentence],
    recipe: TrainingRecipe,
    files: RunFiles,
) -> tuple[ModelInTraining, list[EncodedSentence]]:
    """A model with room for all that it is to learn and with what its base knows; its lessons."""
    base = load_model(recipe.init) if recipe.init else None
    blank = ModelInventory("", shape_of(recipe.layers or 3, recipe.width or 128))
    old = base.inventory if base else blank
    if recipe.init:
        examples, corrected, words = adaptation(examples, recipe.init, normal_language(old.lang))
        inform(f"the model to adapt differs from {corrected:,} of them")
        old = replace(old, corrected=sorted({*old.corrected, *words}))
    inventory, table = extended(old, examples)
    inventory.lang = recipe.lang or inventory.lang
    lessons = lessons_of(examples, inventory, table)
    vectors = base.network.vectors if base else torch.zeros(0, 0, dtype=torch.int8)
    if recipe.vectors:  # they are read again below, but should not fail after hours of teaching
        inventory.pieces, vectors = read_vectors(recipe.vectors, set(_forms(lessons)))
    if recipe.teacher:
        taught = DistillingCourse(
            recipe, inventory, examples, lessons, dev, files.teacher
        ).lessons()
        own_words, taught_words = (
            sum(len(each.forms) for each in part) for part in (lessons, taught)
        )
        lessons = lessons * max(1, round(taught_words / own_words / _TAUGHT_PER_OWN)) + taught
        inventory = with_features_of(_forms(taught), inventory)
        if recipe.vectors:
            pieces, vectors = read_vectors(recipe.vectors, set(_forms(lessons)))
            inventory = replace(inventory, pieces=pieces)
    torch.manual_seed(recipe.seed)
    model = ModelInTraining(inventory, TaggerNetwork(inventory, vectors))
    if base:
        inherit(model, base)
    return model, lessons


def _forms(lessons: Sequence[EncodedSentence]) -> Iterator[str]:
    return chain.from_iterable(lesson.forms for lesson in lessons)


@contextmanager
def _own_torch_state() -> Iterator[None]:
    """Leave the caller's random numbers as they were."""
    with torch.random.fork_rng():
        torch.set_flush_denormal(True)  # they are many in the gradients of an LSTM, and very slow
        try:
            yield
        finally:
            torch.set_flush_denormal(False)
