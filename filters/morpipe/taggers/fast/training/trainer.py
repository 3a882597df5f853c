"""Training a model from treebank sentences."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from time import monotonic

import msgspec
import torch
from msgspec.structs import replace
from torch import Tensor

from morpipe.stream.errors import MorpipeError
from morpipe.stream.languages import language_code
from morpipe.stream.messages import counted, progress, warn
from morpipe.taggers.fast.inventory import Inventory, shape_of
from morpipe.taggers.fast.predictor import Predictor
from morpipe.taggers.fast.spelling import fold, plain
from morpipe.taggers.fast.training.adapting import inherit
from morpipe.taggers.fast.training.checkpoints import Checkpoint
from morpipe.taggers.fast.training.course import Course, Lesson
from morpipe.taggers.fast.training.extending import extended
from morpipe.taggers.fast.training.lemma_rules import read_lemmas
from morpipe.taggers.fast.training.model_file import Model, load_model, save_model
from morpipe.taggers.fast.training.network import Network
from morpipe.taggers.fast.training.recipe import Recipe
from morpipe.taggers.fast.training.scoring import best_temperature, score
from morpipe.taggers.fast.training.split_rules import learn_splits
from morpipe.taggers.fast.training.treebank import Example, example_of
from morpipe.taggers.fast.training.vectors import read_vectors
from morpipe.taggers.hardware import prepare_torch
from morpipe.ud.conllu import Sentence

CHECKPOINT_SECONDS = 60
_EPOCHS, _ADAPTING_EPOCHS = 30, 8
_RATE, _ADAPTING_RATE = 0.004, 0.0005
_DECAY = 0.06
_WARM_UP_STEPS = 60
_COOLING_SHARE = 0.65
_LEAST_TO_HOLD_OUT = 200


def learn_tagger(
    sentences: Iterable[Sentence],
    output: str | PathLike[str],
    recipe: Recipe,
    *,
    dev: Iterable[Sentence] | None = None,
    resume: bool = False,
    device: str = "cpu",
    threads: int = 1,
) -> None:
    """Train, and keep at `output` the model of the epoch that scores best on `dev`."""
    prepare_torch(device, threads)
    output, saved = Path(output), Path(f"{output}.checkpoint")
    if output.is_dir():
        raise MorpipeError("this is a folder", "name the model's file", place=str(output))
    if saved.exists() and not resume:
        remedy = "give --resume, or delete it to start again"
        raise MorpipeError("an unfinished training left this checkpoint", remedy, place=str(saved))
    listed = read_lemmas(recipe.lemmas) if recipe.lemmas else {}
    examples = _examples(sentences, "learn from")
    examples, trials = (
        _held_out(examples) if dev is None else (examples, _examples(dev, "score on"))
    )
    model, course = _prepared(recipe, examples)
    model.network.to(device)

    rate = _ADAPTING_RATE if recipe.init else _RATE
    run = msgspec.json.encode([model.inventory, examples, trials, recipe.seed, rate])
    model.inventory.lemmas |= listed  # after `run`, since the weights do not depend on them
    parameters = model.network.parameters()
    optimizer = torch.optim.AdamW(parameters, rate, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    checkpoint = Checkpoint(saved, hashlib.sha256(run).digest(), model.network, optimizer)
    epochs = recipe.epochs or (_ADAPTING_EPOCHS if recipe.init else _EPOCHS)
    warn(f"{counted(len(examples), 'sentence')} to learn from, {len(trials):,} to score on")
    keeper = _Keeper(model, trials, output)
    if recipe.init and trials and not saved.exists():
        keeper.judge("before adapting")
    torch.set_flush_denormal(True)  # they are many in the gradients of an LSTM, and very slow
    try:
        _train(course, keeper, checkpoint, epochs, recipe.seed)
    finally:
        torch.set_flush_denormal(False)


class _Keeper:
    """Scores each epoch's model, and saves it unless an earlier one was better."""

    def __init__(self, model: Model, dev: Sequence[Example], output: Path) -> None:
        self.model, self.dev, self.output = model, dev, output
        self.best = 0.0

    def judge(self, epoch: str) -> None:
        if not self.dev:
            save_model(self.model, self.output)
            warn(epoch)
            return
        predictor = Predictor(self.model)
        scores = score(predictor, self.dev)
        merit = scores["UPOS"] + scores["UFeats"] + scores["lemma"] + 2 * scores["LAS"]
        if kept := merit >= self.best or not self.output.exists():
            temperature = best_temperature(predictor, self.dev)
            inventory = replace(self.model.inventory, temperature=temperature)
            save_model(Model(inventory, self.model.network), self.output)
            self.best = merit
        figures = " ".join(f"{name} {value:.2f}" for name, value in scores.items())
        warn(f"{epoch}: {figures}{' (kept)' if kept else ''}")


def _train(course: Course, keeper: _Keeper, checkpoint: Checkpoint, epochs: int, seed: int) -> None:
    network, optimizer = keeper.model.network, checkpoint.optimizer
    per_epoch = len(course.epoch(Random(seed)))
    done, total = 0, epochs * per_epoch
    if checkpoint.path.exists():
        done, keeper.best = checkpoint.restore()
        if done >= total:
            problem = f"this checkpoint is past epoch {epochs}"
            raise MorpipeError(problem, "give more --epochs", place=str(checkpoint.path))
        warn(f"resuming in epoch {done // per_epoch + 1}")
    checkpoint.save(done, keeper.best)  # a path that cannot be written should fail at once
    saved = monotonic()
    steps = _steps(course, seed, range(done // per_epoch, epochs), done % per_epoch)
    for step, lessons in enumerate(progress(steps, "steps", total - done), done + 1):
        # Each step has its own seed, so that a resumed run ends in the same bytes.
        random = Random(f"{seed} step {step}")
        torch.manual_seed(random.getrandbits(32))
        torch.autograd.backward(course.loss(network, lessons, random))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.param_groups[0]["lr"] = optimizer.defaults["lr"] * _schedule(step, total)
        optimizer.step()
        optimizer.zero_grad()
        if step % per_epoch == 0:
            keeper.judge(f"epoch {step // per_epoch} of {epochs}")
        if monotonic() - saved >= CHECKPOINT_SECONDS and step < total:
            checkpoint.save(step, keeper.best)
            saved = monotonic()
    checkpoint.path.unlink()


def _steps(course: Course, seed: int, epochs: range, skipped: int) -> Iterator[list[Lesson]]:
    for epoch in epochs:
        yield from course.epoch(Random(f"{seed} epoch {epoch}"))[skipped:]
        skipped = 0


def _schedule(step: int, total: int) -> float:
    """The learning rate rises, stays, and falls to nothing."""
    rising = step / min(_WARM_UP_STEPS, total / 5)
    return min(rising, 1.0, (total - step + 1) / (total * _COOLING_SHARE))


def _examples(sentences: Iterable[Sentence], purpose: str) -> list[Example]:
    if not (examples := list(map(example_of, sentences))):
        raise MorpipeError(f"no sentences to {purpose}")
    return examples


def _held_out(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Sentences to train on, and every twentieth to score on, if so many can be spared."""
    if len(examples) < _LEAST_TO_HOLD_OUT:
        return examples, []
    return [example for n, example in enumerate(examples, 1) if n % 20], examples[19::20]


def _prepared(recipe: Recipe, examples: Sequence[Example]) -> tuple[Model, Course]:
    """A model with room for all that these sentences hold, and with what its base has learnt."""
    base = load_model(recipe.base) if recipe.base else None
    old, vectors = (base.inventory, base.network.vectors) if base else _blank(recipe, examples)
    cuts = (token.folded for example in examples for token in example.tokens)
    table = learn_splits(cuts, [old.splits[number] for number in old.productive_splits])
    inventory = extended(old, examples, table)
    inventory.lang = language_code(recipe.lang) if recipe.lang else old.lang
    torch.manual_seed(recipe.seed)
    model = Model(inventory, Network(inventory, vectors))
    if base:
        inherit(model, base)
    return model, Course(examples, inventory, table)


def _blank(recipe: Recipe, examples: Sequence[Example]) -> tuple[Inventory, Tensor]:
    """What there is to start from without a base: a shape, and perhaps pretrained vectors."""
    shape = shape_of(recipe.layers or 3, recipe.width or 128)
    if not recipe.vectors:
        return Inventory("", shape), torch.zeros(0, 0, dtype=torch.int8)
    text = "".join({word["form"] for example in examples for word in example.words})
    pieces, vectors = read_vectors(recipe.vectors, {*plain(text), *fold(text)})
    return Inventory("", shape, pieces), vectors
