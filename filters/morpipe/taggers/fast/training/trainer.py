"""Training a model from treebank sentences, and perhaps from a teacher's."""

from collections.abc import Mapping, Sequence
from os.path import exists

import torch
from msgspec.structs import replace

from morpipe.stream.arguments import AnyPath
from morpipe.stream.languages import normal_language
from morpipe.stream.messages import counted, inform
from morpipe.taggers.fast.inventory import ModelInventory, shape_of
from morpipe.taggers.fast.training.adapting import inherit
from morpipe.taggers.fast.training.checkpoints import Checkpoint, digest
from morpipe.taggers.fast.training.corrections import adaptation
from morpipe.taggers.fast.training.course import TrainingCourse
from morpipe.taggers.fast.training.encoding import EncodedSentence, lessons_of
from morpipe.taggers.fast.training.extending import extended, with_room_for
from morpipe.taggers.fast.training.fitting import fit, own_torch_state
from morpipe.taggers.fast.training.model_file import ModelInTraining, load_model, save_model
from morpipe.taggers.fast.training.network import TaggerNetwork
from morpipe.taggers.fast.training.recipe import TrainingRecipe, checkpoint_of
from morpipe.taggers.fast.training.scoring import calibrated, score
from morpipe.taggers.fast.training.treebank import TreebankSentence, read_examples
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
    output: AnyPath,
) -> None:
    """Keep the model of the epoch that scores best on `dev`, with the `listed` lemmas added."""
    inform(f"{counted(len(examples), 'sentence')} to learn from, {len(dev):,} to score on")
    with own_torch_state():
        model, lessons = _prepared(examples, recipe)
        network = model.network.to(recipe.device)
        noise = _LESS_NOISE if recipe.labelled or recipe.init else 1.0
        network.scale_dropout(noise)
        run = digest(model.inventory, lessons, dev, recipe.seed)
        model.inventory.lemmas |= listed  # after `run`, since the weights do not depend on them
        checkpoint = Checkpoint(checkpoint_of(output), run, network, _optimizer(network, recipe))
        if recipe.init and dev and not checkpoint.path.exists():
            _judge("before adapting", model, dev, checkpoint, output)
        epochs = recipe.epochs or _default_epochs(recipe)
        course = TrainingCourse(lessons, model.inventory, noise)
        for epoch in fit(network, course, checkpoint, epochs, recipe.seed):
            if recipe.labelled and not recipe.init:  # it only gains, by less than dev's noise
                checkpoint.best = 0.0
            _judge(f"epoch {epoch} of {epochs}", model, dev, checkpoint, output)
    checkpoint.path.unlink()


def _optimizer(network: TaggerNetwork, recipe: TrainingRecipe) -> torch.optim.Optimizer:
    """In adapting, what a word's own rows can learn is kept from the layers all words share."""
    shared = [weights for weights in network.parameters() if weights is not network.feature_table]
    rates = (_ADAPTING_RATE, _ADAPTING_WORD_RATE) if recipe.init else (_RATE, _RATE)
    groups = [{"params": shared, "lr": rates[0]}, {"params": network.feature_table, "lr": rates[1]}]
    decay = 0 if recipe.init else _DECAY
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=decay, fused=True)


def _default_epochs(recipe: TrainingRecipe) -> int:
    return _ADAPTING_EPOCHS if recipe.init else _TAUGHT_EPOCHS if recipe.labelled else _EPOCHS


def _judge(
    epoch: str,
    model: ModelInTraining,
    dev: Sequence[TreebankSentence],
    checkpoint: Checkpoint,
    output: AnyPath,
) -> None:
    """Score the model, and save it unless an earlier one was better."""
    if not dev:
        save_model(model, output)
        inform(epoch)
        return
    predictor = model.predictor()
    scores = score(predictor, dev)
    merit = scores["UPOS"] + scores["UFeats"] + scores["lemma"] + 2 * scores["LAS"]
    if kept := merit >= checkpoint.best or not exists(output):
        save_model(ModelInTraining(calibrated(predictor, dev), model.network), output)
        checkpoint.best = merit
    figures = " ".join(f"{name} {value:.2f}" for name, value in scores.items())
    inform(f"{epoch}: {figures}{' (kept)' if kept else ''}")


def _prepared(
    examples: Sequence[TreebankSentence], recipe: TrainingRecipe
) -> tuple[ModelInTraining, list[EncodedSentence]]:
    """A model with room for all that it is to learn and with what its base knows; its lessons."""
    base = load_model(recipe.init) if recipe.init else None
    blank = ModelInventory("", shape_of(recipe.layers or 3, recipe.width or 128))
    old = base.inventory if base else blank
    if recipe.init:
        examples, corrected, words = adaptation(examples, recipe.init, normal_language(old.lang))
        inform(f"the model to adapt differs from {corrected:,} of them")
        old = replace(old, corrected=sorted({*old.corrected, *words}))
    inventory = extended(old, examples)
    inventory.lang = recipe.lang or inventory.lang
    lessons = lessons_of(examples, inventory)
    if recipe.labelled:
        labelled = read_examples(recipe.labelled)
        inventory = with_room_for(labelled, inventory)
        taught = lessons_of(labelled, inventory)
        repeats = round(_count_words(taught) / _count_words(lessons) / _TAUGHT_PER_OWN)
        lessons = lessons * max(1, repeats) + taught
    vectors = base.network.vectors if base else torch.zeros(0, 0, dtype=torch.int8)
    if recipe.vectors:
        forms = {form for lesson in lessons for form in lesson.forms}
        inventory.pieces, vectors = read_vectors(recipe.vectors, forms)
    torch.manual_seed(recipe.seed)
    model = ModelInTraining(inventory, TaggerNetwork(inventory, vectors))
    if base:
        inherit(model, base)
    return model, lessons


def _count_words(lessons: Sequence[EncodedSentence]) -> int:
    return sum(len(lesson.forms) for lesson in lessons)
