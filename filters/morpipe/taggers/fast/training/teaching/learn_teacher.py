"""`learn-teacher` as a function."""

from os import fspath

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.gate import FileKind, writes
from morpipe.taggers.fast.training.recipe import TeacherRecipe, checkpoint_of, refuse_to_lose
from morpipe.taggers.fast.training.treebank import read_examples, some_examples
from morpipe.taggers.torch_setup import check_device, require, torch_threads

TEACHER = FileKind(
    "a teacher from learn-teacher", rb'.{8}\{"__metadata__":\{"morpipe teacher', (".safetensors",)
)


@writes(output=TEACHER)
def learn_teacher(
    treebanks: Paths,
    output: AnyPath,
    *,
    encoder: AnyPath,
    dev: Paths = (),
    related: Paths = (),
    epochs: int | None = None,
    layers: int | None = None,
    seed: int = 0,
    resume: bool = False,
    device: str = "cpu",
    threads: int = 1,
) -> None:
    """Train a pretrained encoder on CoNLL-U files, so that `teacher_tag` can label text with it."""
    recipe = TeacherRecipe(fspath(encoder), epochs, layers, seed, device)
    if not resume:
        refuse_to_lose(checkpoint_of(output))
    require("learn-teacher", "torch", "transformers")
    check_device(device)
    from morpipe.taggers.fast.training.teaching.tutoring import train_teacher  # slow to import

    examples = some_examples(treebanks, "learn from")
    trials, others = (read_examples(p) if p else [] for p in map(path_list, (dev, related)))
    with torch_threads(threads):
        train_teacher(examples, trials, others, recipe, output)
