"""Score the translations by chrF, beside copying the source.

    python -m tools.translation.score FOLDER OUTPUT

A system's score is its mean over the seeds. The 95% intervals come from resampling the test
sentences, the same ones for every system; they leave out the seeds' own spread, which is shown.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sacrebleu.metrics import CHRF

import morpipe
from tools.measure import print_table

NAMES = {"copy": "copy the source", "bpe": "BPE", "sutra": "SuTRA", "block": "SuTRA `--block`"}
RESAMPLES = 1000
METRIC = CHRF()


def resampled(hypotheses: list[str], references: list[str]) -> np.ndarray:
    """chrF on the test sentences, and then on each resampling of them."""
    statistics = np.array(METRIC._extract_corpus_statistics(hypotheses, [references]))
    draws = np.random.default_rng(0).integers(len(statistics), size=(RESAMPLES, len(statistics)))
    totals = [statistics.sum(0), *(statistics[draw].sum(0) for draw in draws)]
    return np.array([METRIC._compute_score_from_stats(total.tolist()).score for total in totals])


def with_interval(scores: np.ndarray, sign: str = "") -> str:
    low, high = np.percentile(scores[1:], [2.5, 97.5])
    return f"{scores[0]:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def rows(folder: Path, runs: list[dict[str, Any]], direction: str) -> Iterator[list[str]]:
    count = len(runs[0]["hypotheses"]["bpe"][direction])
    source, target = (
        (folder / f"test.{language}.txt").read_bytes().decode().split("\n")[:count]
        for language in direction.split("-")
    )
    by_seed = {"copy": [resampled(source, target)]}
    for system in runs[0]["hypotheses"]:
        decode = morpipe.Tokenizer.load(folder / system / "tokenizer.json").decode_batch
        outputs = (decode(run["hypotheses"][system][direction]) for run in runs)
        by_seed[system] = [resampled(output, target) for output in outputs]
    baseline = np.mean(by_seed["bpe"], axis=0)
    for system, seeds in by_seed.items():
        scores = np.mean(seeds, axis=0)
        gain = "" if system == "bpe" else with_interval(scores - baseline, "+")
        each = "" if system == "copy" else ", ".join(f"{seed[0]:.1f}" for seed in seeds)
        yield [direction, NAMES[system], with_interval(scores), each, gain]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    runs = [json.loads(path.read_bytes()) for path in sorted(args.output.glob("seed-*.json"))]
    if not runs:
        raise SystemExit(f"{args.output} has no seed-N.json")
    print_table(
        ["Direction", "System", "chrF", "By seed", "Against BPE"],
        (row for it in runs[0]["hypotheses"]["bpe"] for row in rows(args.folder, runs, it)),
    )
    steps = ", ".join(f"{run['steps']:,}" for run in runs)
    print(f"Steps of {runs[0]['batch']} sentences: {steps}. chrF is {METRIC.get_signature()}.")


if __name__ == "__main__":
    main()
