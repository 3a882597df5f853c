"""`teacher-tag` as a function."""

from collections.abc import Iterator

from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.taggers.fast.training.recipe import variations_asked
from morpipe.taggers.fast.training.teaching.unlabelled import sentences_to_label
from morpipe.taggers.fast.training.treebank import read_examples
from morpipe.taggers.torch_setup import check_device, require, torch_threads


def teacher_tag(
    texts: Paths,
    *,
    teacher: AnyPath,
    vary: Paths = (),
    variations: int | None = None,
    seed: int = 0,
    device: str = "cpu",
    threads: int = 1,
) -> Iterator[str]:
    """CoNLL-U for each distinct sentence of the texts, and for variations on trees to `vary`."""
    count = variations_asked(variations)
    require("teacher-tag", "torch", "transformers")
    check_device(device)
    from morpipe.taggers.fast.training.teaching.labelling import labels  # slow to import
    from morpipe.taggers.fast.training.teaching.teacher_file import load_teacher

    trees = read_examples(vary) if path_list(vary) else []
    texts = path_list(texts) or ([] if trees else ["-"])
    with torch_threads(threads):
        model = load_teacher(teacher, device)
        yield from labels(model, sentences_to_label(texts, trees, count, seed))
