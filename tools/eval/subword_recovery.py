"""Print how much of a Hindi word's vector a linear map recovers from the mean of its pieces'.

Words and each tokenization's pieces get vectors of their own from the same text, by factoring
positive pointwise mutual information, which is what word2vec approximates. The map is fitted on
nine tenths of the words and scored by R² on the rest.
"""

import argparse
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor

from morpipe.subword.learning.morph_lexicon import tenth_of
from morpipe.subword.learning.segment_scores import WordCutter
from morpipe.subword.word_units import has_letter
from tools.eval.hindi_tokens import Lines, pieces_of, read_words, tokenizers
from tools.measure import print_table

DIMENSIONS, WINDOW, MIN_COUNT = 100, 3, 10


def vectors(lines: Lines) -> dict[str, Tensor]:
    number = {token: at for at, token in enumerate(dict.fromkeys(t for ts in lines for t in ts))}
    size = len(number)
    ids = torch.tensor([n for line in lines for n in (*map(number.get, line), *[-1] * WINDOW)])
    near = torch.cat([torch.stack([ids[:-d], ids[d:]]) for d in range(1, WINDOW + 1)], dim=1)
    left, right = near[:, (near >= 0).all(0)]
    cells, counts = torch.cat([left * size + right, right * size + left]).unique(return_counts=True)
    rows, columns, counts = cells // size, cells % size, counts.float()
    totals = torch.zeros(size).index_add(0, rows, counts)
    smoothed = totals**0.75 / (totals**0.75).sum()
    information = (counts / totals[rows] / smoothed[columns]).log().clamp(min=0)
    matrix = torch.sparse_coo_tensor(
        torch.stack([rows, columns]), information, (size, size), check_invariants=True
    )
    torch.manual_seed(0)
    basis, weights, _ = torch.svd_lowrank(matrix.coalesce(), q=DIMENSIONS + 20, niter=3)
    scaled = (basis * weights.sqrt())[:, :DIMENSIONS]
    return dict(zip(number, torch.nn.functional.normalize(scaled), strict=True))


def r_squared(
    words: list[str], split: WordCutter, pieces: dict[str, Tensor], wholes: dict[str, Tensor]
) -> float:
    means = torch.stack([torch.stack([pieces[p] for p in split(word)]).mean(0) for word in words])
    given = torch.cat([means, torch.ones(len(words), 1)], dim=1).double()
    wanted = torch.stack([wholes[word] for word in words]).double()
    held_out = torch.tensor([tenth_of(word) == 0 for word in words])
    mapping = torch.linalg.lstsq(given[~held_out], wanted[~held_out], driver="gelsd").solution
    given, wanted = given[held_out], wanted[held_out]
    errors, spread = given @ mapping - wanted, wanted - wanted.mean(0)
    return 1 - (errors.square().sum() / spread.square().sum()).item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)
    lines = read_words(data)
    counts = Counter(word for line in lines for word in line)
    words = [word for word, count in counts.items() if count >= MIN_COUNT and has_letter(word)]
    splits = dict(tokenizers(data, lines))
    # A word that stays whole has nothing to recover, so the words that all cut are scored apart.
    cut = [word for word in words if all(len(split(word)) > 1 for split in splits.values())]
    wholes = vectors(lines)

    def row(name: str, split: WordCutter) -> list[str]:
        pieces = vectors([pieces_of(line, split) for line in lines])
        return [name, *(f"{r_squared(each, split, pieces, wholes):.3f}" for each in (words, cut))]

    header = ["Tokenization", f"R², {len(words):,} words", f"R², the {len(cut):,} that all cut"]
    print_table(header, (row(*each) for each in splits.items()))


if __name__ == "__main__":
    main()
