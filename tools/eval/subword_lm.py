"""Train one small language model on each tokenization of the Hindi text; print bits per character.

Each model sees the same lines in the same order, once, in the same number of steps. A token
that training saw less than twice is predicted as unknown and then charged for its spelling.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn

from morpipe.subword.learning.morph_lexicon import tenth_of
from morpipe.subword.learning.segment_scores import WordCutter
from tools.eval.hindi_tokens import Lines, pieces_of, read_words, tokenizers
from tools.measure import print_table

WIDTH, STREAMS, STEPS, LEARNING_RATE = 64, 32, 1200, 0.01
UNKNOWN, END = "<unknown>", "<end>"


class LanguageModel(nn.Module):
    def __init__(self, tokens: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(tokens, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH)
        self.predict = nn.AdaptiveLogSoftmaxWithLoss(WIDTH, tokens, [300, 2000], div_value=2)

    def read(self, ids: Tensor, streams: int, steps: int) -> Iterator[Tensor]:
        """Give the log probability of each next token, a stretch of the text at a time."""
        text = ids[: len(ids) // streams * streams].view(streams, -1).T
        state = None
        stretches = zip(text[:-1].tensor_split(steps), text[1:].tensor_split(steps), strict=True)
        for seen, following in stretches:
            hidden, state = self.lstm(self.embed(seen), state)
            state = tuple(part.detach() for part in state)
            yield self.predict(hidden.flatten(0, 1), following.flatten()).output


def train(ids: Tensor, tokens: int, seed: int) -> LanguageModel:
    torch.manual_seed(seed)
    model = LanguageModel(tokens)
    optimizer = torch.optim.Adam(model.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, STEPS, pct_start=0.1)
    for log_probabilities in model.read(ids, STREAMS, STEPS):
        optimizer.zero_grad()
        (-log_probabilities.mean()).backward()
        optimizer.step()
        schedule.step()
    return model


def row(name: str, split: WordCutter, training: Lines, held_out: Lines, seed: int) -> list[str]:
    seen, unseen = (
        [END, *(token for line in lines for token in (*pieces_of(line, split), END))]
        for lines in (training, held_out)
    )
    counts = Counter(seen)
    vocabulary = [UNKNOWN, *(token for token, count in counts.most_common() if count > 1)]
    number = {token: at for at, token in enumerate(vocabulary)}
    model = train(torch.tensor([number.get(token, 0) for token in seen]), len(number), seed)
    with torch.no_grad():
        ids = torch.tensor([number.get(token, 0) for token in unseen])
        bits = -sum(part.sum().item() for part in model.read(ids, 1, 100)) / math.log(2)
    letters = len({char for token in counts for char in token}) + 1
    bits += sum(len(token) + 1 for token in unseen if token not in number) * math.log2(letters)
    characters = sum(len(word) + 1 for line in held_out for word in line)
    return [name, f"{len(number):,}", f"{len(unseen):,}", f"{bits / characters:.3f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    lines = read_words(args.data)
    Random(0).shuffle(lines)
    training = [line for line in lines if tenth_of(" ".join(line))]
    held_out = [line for line in lines if not tenth_of(" ".join(line))]
    print_table(
        ["Tokenization", "Vocabulary", "Held-out tokens", "Bits per character"],
        (row(*each, training, held_out, args.seed) for each in tokenizers(args.data, training)),
    )


if __name__ == "__main__":
    main()
