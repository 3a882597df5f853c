"""Train Stanza's five processors with Stanza's own trainers.

    python -m tools.train.train_stanza english build/english build/stanza-english
    python -m tools.train.train_stanza small FOLDER TARGET

FOLDER holds train.conllu and dev.conllu. A processor that TARGET already has is not trained
again, so a run that was stopped goes on where it was.
"""

import argparse
import json
import random
import re
import shlex
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any

import torch
from more_itertools import constrained_batches, unique_everseen
from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data
from torch.optim.optimizer import register_optimizer_step_pre_hook

from morpipe.taggers.stanza.quick_layers import QUICKER

SETTINGS = {
    "english": {
        "tokenize": """
            --steps 800 --hidden_dim 48 --conv_filters 1,7 --no-hierarchical --lr0 0.005
        """,
        "mwt": "--num_epoch 3 --hidden_dim 64 --num_layers 1 --lr 0.003 --non_mwt_replacement 0",
        "lemma": """
            --num_epoch 4 --hidden_dim 96 --batch_size 100 --lr 0.003 --dropout 0.2
            --emb_dropout 0.1
        """,
        "pos": """
            --max_steps 4000 --hidden_dim 128 --deep_biaff_hidden_dim 192 --char_hidden_dim 80
            --char_emb_dim 32 --transformed_dim 80 --word_emb_dim 64 --word_cutoff 3 --share_hid
            --dropout 0.2 --word_dropout 0.1 --lr 0.004
        """,
        "depparse": """
            --max_steps 6000 --hidden_dim 160 --num_layers 2 --deep_biaff_hidden_dim 72 --no_char
            --transformed_dim 64 --word_emb_dim 48 --word_cutoff 3 --tag_emb_dim 40 --no_ufeats
            --dropout 0.2 --word_dropout 0.1 --lr 0.003
        """,
    },
    "small": {
        "tokenize": "--steps 160 --hidden_dim 32 --conv_filters 1,7 --no-hierarchical --lr0 0.01",
        "mwt": "--dict_only",
        "lemma": "--dict_only",
        "pos": """
            --max_steps 160 --hidden_dim 64 --num_layers 1 --deep_biaff_hidden_dim 96
            --char_hidden_dim 48 --char_emb_dim 24 --transformed_dim 32 --word_emb_dim 48
            --word_cutoff 2 --share_hid --dropout 0.15 --word_dropout 0.05 --lr 0.02
        """,
        "depparse": """
            --max_steps 160 --hidden_dim 64 --num_layers 1 --deep_biaff_hidden_dim 32 --no_char
            --word_emb_dim 24 --word_cutoff 2 --tag_emb_dim 24 --dropout 0.15 --word_dropout 0.05
            --lr 0.015
        """,
    },
}
TRAINERS = {
    "tokenize": tokenizer,
    "mwt": mwt_expander,
    "lemma": lemmatizer,
    "pos": tagger,
    "depparse": parser,
}
BATCH_WORDS = 600
DEV_SENTENCES = 600  # Stanza scores all of them at every checkpoint
CHECKPOINTS = 5
LONGEST_WORD = 16  # for the lemmatizer: one web address makes its batch ten times as slow


class LengthBatches:
    """The tagger's batches, of sentences of like length. Stanza's own are mostly padding."""

    def __init__(self, datasets: list[Any], *_: Any, **__: Any) -> None:
        (self.dataset,) = datasets

    def __iter__(self) -> Iterator[Any]:
        lengths = [len(sentence.words) for sentence in self.dataset.doc.sentences]
        order = sorted(range(len(lengths)), key=lambda at: lengths[at] + random.random())
        batches = list(constrained_batches(order, BATCH_WORDS, get_len=lengths.__getitem__))
        random.shuffle(batches)
        return iter(self.dataset.to_loader(batch_sampler=batches))


def dropout(self: torch.nn.Dropout, values: torch.Tensor) -> torch.Tensor:
    """Draws eight masks from each random number; torch's own takes a sixth of a training step."""
    if not self.training:
        return values
    noise = torch.empty(values.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
    dropped = round(self.p * 256)
    kept = noise.view(torch.uint8)[: values.numel()].view(values.shape) >= dropped
    return values * kept.to(values.dtype).mul_(256 / (256 - dropped))


@contextmanager
def falling_rate(steps: int) -> Iterator[None]:
    """Warm the learning rate up, then lower it to nothing: Stanza's schedules suit long runs."""

    def set_rate(optimizer: torch.optim.Optimizer, *_: Any) -> None:
        for group in optimizer.param_groups:
            group["taken"] = group.get("taken", 0) + 1
            share = group["taken"] / steps
            group["lr"] = group.setdefault("peak", group["lr"]) * min(
                share * 25, 1, 1.5 * (1.005 - share)
            )

    with register_optimizer_step_pre_hook(set_rate):
        yield


def sentences(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").strip().split("\n\n")


def save(blocks: list[str], path: Path) -> Path:
    path.write_text("\n\n".join([*blocks, ""]), encoding="utf-8")
    return path


def tokenizer_files(conllu: Path, scratch: Path) -> tuple[Path, Path, Path]:
    """The text, one sentence a paragraph; its labels; and its multi-word tokens."""
    text, labels, mwts = (scratch / f"{conllu.stem}.{end}" for end in ("txt", "labels", "json"))
    lines = conllu.read_text(encoding="utf-8").split("\n")
    save([line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")], text)
    prepare_tokenizer_data.main([str(text), str(conllu), "-o", str(labels), "-m", str(mwts)])
    return text, labels, mwts


def only_short(conllu: Path, target: Path) -> Path:
    """The tokenizer's trainer drops longer sentences itself, and may trip on the gap they leave."""
    fits = re.compile(r"^# text = .{1,100}$", re.MULTILINE).search
    return save(list(filter(fits, sentences(conllu))), target)


def only_mwts(conllu: Path, target: Path, *, expanded: bool) -> Path:
    """Each multi-word token as a sentence of its own, which is all that the expander reads."""
    blocks = []
    for sentence in sentences(conllu):
        rows = [line.split("\t") for line in sentence.split("\n") if line[0] != "#"]
        for at, row in enumerate(rows):
            if "-" in row[0]:
                first, last = map(int, row[0].split("-"))
                forms = [part[1] for part in rows[at + 1 : at + 2 + last - first]]
                words = [
                    f"{n + 1}\t{form}\t_\t_\t_\t_\t{n}\t_\t_\t_" for n, form in enumerate(forms)
                ]
                whole = [f"1-{len(forms)}\t{row[1]}" + "\t_" * 8, *words]
                blocks.append(
                    "\n".join(whole) if expanded else f"1\t{row[1]}\t_\t_\t_\t_\t0\t_\t_\tMWT=Yes"
                )
    return save(blocks, target)


def only_types(conllu: Path, target: Path) -> Path:
    """Each word once, the commonest first. Unknown words are like rare ones, not like `the`."""
    rows = (line.split("\t") for line in conllu.read_text(encoding="utf-8").split("\n"))
    counts = Counter((row[1], row[2], row[3]) for row in rows if row[0].isdigit())
    short = (entry for entry, _ in counts.most_common() if len(entry[0]) <= LONGEST_WORD)
    best = unique_everseen(short, key=itemgetter(0, 2))
    return save(["\t".join(["1", *entry, "_\t_\t0\troot\t_\t_"]) for entry in best], target)


def file_options(name: str, train: Path, dev: Path, scratch: Path) -> dict[str, object]:
    if name == "tokenize":
        train = only_short(train, scratch / "tokenize-train.conllu")
        text, labels, mwts = tokenizer_files(train, scratch)
        dev_text, dev_labels, _ = tokenizer_files(dev, scratch)
        return {
            "txt_file": text,
            "label_file": labels,
            "mwt_json_file": mwts,
            "dev_txt_file": dev_text,
            "dev_label_file": dev_labels,
            "dev_conll_gold": dev,
            "conll_file": scratch / "out.conllu",
        }
    if name == "mwt":
        return {
            "train_file": only_mwts(train, scratch / "mwt-train.conllu", expanded=True),
            "eval_file": only_mwts(dev, scratch / "mwt-dev.conllu", expanded=False),
            "gold_file": only_mwts(dev, scratch / "mwt-gold.conllu", expanded=True),
        }
    if name == "lemma":
        train = only_types(train, scratch / "lemma-train.conllu")
        dev = only_types(dev, scratch / "lemma-dev.conllu")
    return {"train_file": train, "eval_file": dev}


def train_processor(
    name: str, settings: str, files: dict[str, object], model: Path, lang: str
) -> None:
    options = shlex.split(settings)
    steps = next(
        (int(options[at + 1]) for at, flag in enumerate(options) if flag.endswith("steps")), 0
    )
    values = {
        **files,
        "save_dir": model.parent,
        "save_name": model.name,
        "shorthand": f"{lang}_morpipe",
    }
    interval = steps // CHECKPOINTS if steps > 1000 else steps
    if name != "lemma":
        values["lang"] = lang
    if name == "tokenize":
        values |= {"eval_steps": interval, "unit_dropout": 0.05, "dropout": 0.1}
    if name in ("pos", "depparse"):
        vectors = model.with_name("pretrain.pt")
        options += (
            ["--wordvec_pretrain_file", str(vectors)] if vectors.exists() else ["--no_pretrain"]
        )
        options += ["--fix_eval_interval"] if name == "pos" else ["--no_plateau", "--no_checkpoint"]
        options += ["--no_second_optim", "--optim", "adam", "--beta2", "0.95", "--log_step", "100"]
        values |= {"eval_interval": interval, "max_steps_before_stop": steps}
        values |= {"batch_size": BATCH_WORDS if name == "depparse" else 50, "augment_nopunct": 0.02}
    options += [f"--{flag}={value}" for flag, value in values.items()]
    if steps:
        with falling_rate(steps):
            TRAINERS[name].main(options)
    else:
        TRAINERS[name].main(options)


def train(size: str, data: Path, target: Path, lang: str, names: list[str]) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for layer, forward in {**QUICKER, torch.nn.Dropout: dropout}.items():
        layer.forward = forward
    tagger.ShuffledDataset = LengthBatches
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        blocks = sentences(data / "dev.conllu")
        dev = save(blocks[:: len(blocks) // DEV_SENTENCES + 1], scratch / "dev.conllu")
        for name in names:
            if not (target / f"{name}.pt").exists():
                started, model = time.process_time(), target / f"{name}.unfinished.pt"
                files = file_options(name, data / "train.conllu", dev, scratch)
                train_processor(name, SETTINGS[size][name], files, model, lang)
                model.rename(target / f"{name}.pt")
                print(
                    json.dumps({name: f"{time.process_time() - started:.0f} CPU-seconds"}),
                    flush=True,
                )


if __name__ == "__main__":
    usage = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    usage.add_argument("size", choices=SETTINGS)
    usage.add_argument("data", type=Path)
    usage.add_argument("target", type=Path)
    usage.add_argument("--lang", default="en", help="Stanza's code for the language")
    usage.add_argument("--only", dest="names", nargs="+", choices=TRAINERS, default=list(TRAINERS))
    train(**vars(usage.parse_args()))
