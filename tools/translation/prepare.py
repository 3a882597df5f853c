"""Split the Hindi-Marathi sentences, learn each tokenizer from the training part, and write ids.

    python -m tools.translation.prepare DATA FOLDER

FOLDER gets `test.LANG.txt`, and for each system `tokenizer.json` and `{train,test}.LANG.ids.gz`.
"""

import argparse
import gzip
import json
from collections.abc import Iterable
from pathlib import Path

import morpipe
from tools.eval.indic import lexicon_path, read_text

LANGUAGES = ("hi", "mr")
CORPORA = ("ntrex", "tico19")
TAGS = {"hi": "<2hi>", "mr": "<2mr>", "copy": "<copy>"}
MAX_WORDS = 60
RUN = 25  # neighbours share names and terms, so lines are held out in runs

Sentences = list[tuple[str, ...]]


def read_split(data: Path) -> dict[str, Sentences]:
    """Every tenth run of lines is for testing, less any sentence that training also has."""
    pairs: Sentences = []
    for corpus in CORPORA:
        sides = [normalized(read_text(data, f"parallel/{corpus}.{it}")) for it in LANGUAGES]
        pairs += zip(*sides, strict=True)
    pairs = [pair for pair in pairs if all(0 < len(side.split()) <= MAX_WORDS for side in pair)]
    train = [pair for at, pair in enumerate(pairs) if at // RUN % 10]
    seen = {side for pair in train for side in pair}
    return {"train": train, "test": [pair for pair in pairs if seen.isdisjoint(pair)]}


def normalized(lines: list[str]) -> list[str]:
    records = morpipe.normalize(({"text": line} for line in lines), indic=True)
    return [record["text"] for record in records]


def learn_codes(text: list[morpipe.Record], data: Path, size: int) -> dict[str, str]:
    """SuTRA is as published, with lexicons; `block` finds its morphs in the text."""
    lexicons = [lexicon_path(data, language) for language in LANGUAGES]
    return {
        "bpe": morpipe.learn_bpe(text, size=size, tok_mode="conservative"),
        "sutra": morpipe.learn_sutra(text, size=size, lexicon=lexicons),
        "block": morpipe.learn_sutra(text, size=size, block=True),
    }


def as_bytes(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=4000, help="ids (default: %(default)s)")
    args = parser.parse_args()
    split = read_split(args.data)
    text: list[morpipe.Record] = [{"text": side} for pair in split["train"] for side in pair]
    systems = learn_codes(text, args.data, args.size)
    for system, codes in systems.items():
        (folder := args.folder / system).mkdir(parents=True, exist_ok=True)
        (folder / "codes").write_bytes(codes.encode())
        tokenizer = morpipe.learn_vocab(
            text,
            size=args.size,
            special=TAGS.values(),
            lossless=True,
            bpe_model=folder / "codes",
            output=folder / "tokenizer.json",
        )
        (folder / "codes").unlink()
        for part, pairs in split.items():
            for language, sentences in zip(LANGUAGES, zip(*pairs, strict=True), strict=True):
                lines = [" ".join(map(str, ids)) for ids in tokenizer.encode_batch(sentences)]
                (folder / f"{part}.{language}.ids.gz").write_bytes(gzip.compress(as_bytes(lines)))
    for at, language in enumerate(LANGUAGES):
        (args.folder / f"test.{language}.txt").write_bytes(
            as_bytes(pair[at] for pair in split["test"])
        )
    task = {
        "systems": list(systems),
        "languages": LANGUAGES,
        "size": args.size,
        "pad": tokenizer.pad_id,
        "eos": tokenizer.eos_id,
        "tags": dict(zip(TAGS, tokenizer.ids_of(TAGS.values()), strict=True)),
    }
    (args.folder / "task.json").write_text(json.dumps(task))
    print(f"{len(split['train']):,} pairs to train on, {len(split['test']):,} to test on")


if __name__ == "__main__":
    main()
