"""Train a 3-layer Transformer on each system's ids, and translate the test sentences.

    python tools/translation/train.py FOLDER OUTPUT --device cuda --bfloat16 --seeds 2 --seconds 110

FOLDER is what `prepare` wrote, and only torch is needed. One model learns both directions, and
to copy shuffled sentences, since the two languages share many words. The systems take turns on
the same batches, so that they have the same budget even when the clock ends it. Each seed has a
process, and writes OUTPUT/seed-N.json.
"""

import argparse
import gzip
import json
import math
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

LAYERS, WIDTH, HEADS, HIDDEN, MAX_LENGTH = 3, 256, 4, 1024, 512
DROPOUT, WORD_DROPOUT, SMOOTHING, COPIED_SHARE = 0.2, 0.1, 0.1, 0.2
PEAK_RATE, WARM_UP = 2e-3, 0.08
TEST_BATCH = 250


class Translator(nn.Module):
    """One table of embeddings serves the source, the target and the output."""

    def __init__(self, size: int, pad: int) -> None:
        super().__init__()
        self.pad = pad
        self.embedding = nn.Embedding(size, WIDTH)
        nn.init.normal_(self.embedding.weight, std=WIDTH**-0.5)
        angles = torch.arange(MAX_LENGTH)[:, None] / 10_000 ** (torch.arange(0, WIDTH, 2) / WIDTH)
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], dim=1))
        self.dropout = nn.Dropout(DROPOUT)
        shape = {"dropout": DROPOUT, "batch_first": True, "norm_first": True}
        self.encoder = nn.TransformerEncoder(
            nn.TransformerEncoderLayer(WIDTH, HEADS, HIDDEN, **shape),
            LAYERS,
            nn.LayerNorm(WIDTH),
            enable_nested_tensor=False,
        )
        self.decoder = nn.TransformerDecoder(
            nn.TransformerDecoderLayer(WIDTH, HEADS, HIDDEN, **shape), LAYERS, nn.LayerNorm(WIDTH)
        )
        for weight in [*self.encoder.parameters(), *self.decoder.parameters()]:
            if weight.dim() > 1:  # or every layer would start as a copy of the first
                nn.init.xavier_uniform_(weight)

    def encode(self, source: Tensor) -> Tensor:
        return self.encoder(self._embed(source), src_key_padding_mask=source == self.pad)

    def decode(self, source: Tensor, memory: Tensor, prefix: Tensor) -> Tensor:
        ahead = nn.Transformer.generate_square_subsequent_mask(prefix.shape[1], prefix.device)
        return self.decoder(
            self._embed(prefix),
            memory,
            tgt_mask=ahead,
            tgt_is_causal=True,
            memory_key_padding_mask=source == self.pad,
        )

    def scores(self, states: Tensor) -> Tensor:
        return states @ self.embedding.weight.T

    def _embed(self, ids: Tensor) -> Tensor:
        vectors = self.embedding(ids) * WIDTH**0.5
        if self.training:
            vectors = vectors * (torch.rand(*ids.shape, 1, device=ids.device) > WORD_DROPOUT)
        return self.dropout(vectors + self.positions[: ids.shape[1]])


class System:
    """One tokenizer's sentences and its model. Of N pairs, row i translates row i + N."""

    def __init__(
        self, folder: Path, task: dict[str, Any], device: str, seed: int, bfloat16: bool
    ) -> None:
        self.folder, self.task, self.device, self.bfloat16 = folder, task, device, bfloat16
        rows = [row for language in task["languages"] for row in self._read("train", language)]
        self.lengths = [len(row) for row in rows]
        self.sentences = self._padded(rows)
        tags = torch.tensor([task["tags"][language] for language in task["languages"]])
        self.tags = tags.repeat_interleave(len(rows) // 2).to(device)
        torch.manual_seed(seed)
        self.model = Translator(task["size"], task["pad"]).to(device)
        self.optimizer = torch.optim.AdamW(
            self.model.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
        )

    def learn(self, rows: list[int], rate: float) -> Tensor:
        count = len(self.lengths)
        partners = [(row + count // 2) % count for row in rows]
        width = max(self.lengths[row] for row in rows + partners)
        chosen, others = torch.tensor([rows, partners]).to(self.device, non_blocking=True)
        source, target = self.sentences[chosen, :width], self.sentences[others, :width]
        tags = self.tags[others]
        copied = int(len(rows) * COPIED_SHARE)
        source[:copied] = target[:copied] = self._shuffled(source[:copied])
        tags[:copied] = self.task["tags"]["copy"]
        prefix = torch.cat([tags[:, None], target[:, :-1]], dim=1)
        with self._precision():
            scores = self.model.scores(self.model.decode(source, self.model.encode(source), prefix))
            loss = cross_entropy(
                scores.flatten(0, 1),
                target.flatten(),
                ignore_index=self.task["pad"],
                label_smoothing=SMOOTHING,
            )
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        return loss.detach()

    def translate(self, source: str, target: str, limit: int | None) -> list[list[int]]:
        self.model.eval()
        rows = self._read("test", source)[:limit]
        order = sorted(range(len(rows)), key=lambda at: len(rows[at]))
        found = {}
        for start in range(0, len(order), TEST_BATCH):
            batch = order[start : start + TEST_BATCH]
            ids = self._greedy(self._padded([rows[at] for at in batch]), self.task["tags"][target])
            found.update(zip(batch, ids, strict=True))
        return [found[at] for at in range(len(rows))]

    @torch.no_grad()
    def _greedy(self, source: Tensor, tag: int) -> list[list[int]]:
        pad, eos = self.task["pad"], self.task["eos"]
        limits = ((source != pad).sum(1) * 1.5 + 5).clamp(max=MAX_LENGTH - 1)
        written = torch.full((len(source), MAX_LENGTH), pad, device=self.device)
        written[:, 0] = tag
        active, length = torch.arange(len(source), device=self.device), 1
        with self._precision():
            memory = self.model.encode(source)
            while len(active):
                states = self.model.decode(source[active], memory[active], written[active, :length])
                written[active, length] = best = self.model.scores(states[:, -1]).argmax(-1)
                active = active[(best != eos) & (limits[active] > length)]
                length += 1
        return [[it for it in row if it not in (pad, eos)] for row in written[:, 1:length].tolist()]

    def _shuffled(self, sentences: Tensor) -> Tensor:
        last = 2 * (sentences == self.task["eos"]) + 4 * (sentences == self.task["pad"])
        return sentences.gather(
            1, (torch.rand(sentences.shape, device=self.device) + last).argsort(1)
        )

    def _precision(self) -> torch.autocast:
        return torch.autocast(torch.device(self.device).type, torch.bfloat16, self.bfloat16)

    def _read(self, part: str, language: str) -> list[Tensor]:
        lines = gzip.decompress(
            (self.folder / f"{part}.{language}.ids.gz").read_bytes()
        ).splitlines()
        rows = (line.split()[: MAX_LENGTH - 1] for line in lines)
        return [torch.tensor([*map(int, row), self.task["eos"]]) for row in rows]

    def _padded(self, rows: list[Tensor]) -> Tensor:
        return pad_sequence(rows, batch_first=True, padding_value=self.task["pad"]).to(self.device)


def batches(lengths: list[int], size: int, random: Random) -> Iterator[list[int]]:
    """Without end. Rows of like length go together, to spare padding."""
    while True:
        rows = sorted(range(len(lengths)), key=lambda row: lengths[row] * random.uniform(0.8, 1.2))
        starts = range(0, len(rows), size)
        for start in random.sample(starts, len(starts)):
            yield random.sample(batch := rows[start : start + size], len(batch))


def run_seed(seed: int, args: argparse.Namespace) -> None:
    torch.set_num_threads(max(torch.get_num_threads() // args.seeds, 1))
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan anew for each shape of batch
    task = json.loads((args.folder / "task.json").read_text())
    systems = {
        name: System(args.folder / name, task, args.device, seed, args.bfloat16)
        for name in task["systems"]
    }
    lengths = list(map(max, *(system.lengths for system in systems.values())))
    start, steps, done = time.monotonic(), 0, 0.0
    for rows in batches(lengths, args.batch, Random(seed)):
        rate = PEAK_RATE * min((done + 1e-3) / WARM_UP, (1 + math.cos(math.pi * done)) / 2)
        losses = {name: system.learn(rows, rate) for name, system in systems.items()}
        steps += 1
        if steps == 1:  # the first step loads the device's kernels
            start = time.monotonic()
        done = max(steps / args.steps, (time.monotonic() - start) / args.seconds)
        if steps % 200 == 0 or done >= 1:
            shown = ", ".join(f"{name} {loss:.2f}" for name, loss in losses.items())
            print(f"seed {seed}, step {steps}: {shown}", flush=True)
        if done >= 1:
            break
    directions = [task["languages"], task["languages"][::-1]]
    hypotheses = {
        name: {"-".join(pair): system.translate(*pair, args.limit) for pair in directions}
        for name, system in systems.items()
    }
    result = {"steps": steps, "batch": args.batch, "hypotheses": hypotheses}
    (args.output / f"seed-{seed}.json").write_text(json.dumps(result))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("output", type=Path)
    add("--device", default="cpu")
    add("--bfloat16", action="store_true", help="twice as fast, on a device that has it")
    add("--seeds", type=int, default=1)
    add("--batch", type=int, default=48, help="sentences (default: %(default)s)")
    add("--steps", type=int, default=4000, help="at most (default: %(default)s)")
    add(
        "--seconds",
        type=float,
        default=5400,
        help="at most, for all systems (default: %(default)s)",
    )
    add("--limit", type=int, help="translate only so many sentences, to try the recipe")
    args = parser.parse_args()
    args.output.mkdir(parents=True, exist_ok=True)
    torch.multiprocessing.spawn(run_seed, (args,), args.seeds)


if __name__ == "__main__":
    main()
