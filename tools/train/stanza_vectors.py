"""Write word vectors for the English Stanza models, in Stanza's format.

    python -m tools.train.stanza_vectors build/stanza-english/pretrain.pt

They are the whole-word input embeddings of all-MiniLM-L6-v2, cut to their main components.
"""

import sys
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX_SIZE

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
COMPONENTS = 100


def main(target: Path) -> None:
    pieces = Path(hf_hub_download(ENCODER, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    table = load_file(hf_hub_download(ENCODER, "model.safetensors"))[
        "embeddings.word_embeddings.weight"
    ]
    words = {piece: at for at, piece in enumerate(pieces) if piece.isascii() and piece.isalpha()}
    vectors = table[list(words.values())]
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:COMPONENTS].T
    rows = torch.cat([torch.zeros(VOCAB_PREFIX_SIZE, COMPONENTS), vectors / vectors.std()])
    Pretrain(vocab=PretrainedWordVocab(list(words), lower=True), emb=rows).save(str(target))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
