"""A thin command line for UDPipe 1 (pip install ufal.udpipe).

udpipe.py train TREEBANK MODEL   learn a small model from CoNLL-U, plain or gzipped
udpipe.py tag MODEL              tokenize, tag and parse the `text` of the records on stdin
"""

import gzip
import json
import sys
from itertools import islice
from pathlib import Path

from ufal.udpipe import InputFormat, Model, Pipeline, ProcessingError, Sentence, Trainer

# Enough to show the way in a minute or two. For accuracy, use all sentences and the defaults.
SENTENCES = 4000
TOKENIZER = "epochs=6;dimension=16"
TAGGER = "iterations=3"
PARSER = "iterations=3;hidden_layer=64;embedding_form=24"


def train(treebank: str, model: str) -> None:
    data = Path(treebank).read_bytes()
    reader, error = InputFormat.newConlluInputFormat(), ProcessingError()
    reader.setText((gzip.decompress(data) if treebank.endswith(".gz") else data).decode())

    def read() -> Sentence | None:
        return sentence if reader.nextSentence(sentence := Sentence(), error) else None

    sentences = list(islice(iter(read, None), SENTENCES))
    stop_on(error)
    trained = Trainer.train("morphodita_parsito", sentences, [], TOKENIZER, TAGGER, PARSER, error)
    stop_on(error)
    Path(model).write_bytes(trained)


def tag(path: str) -> None:
    model = Model.load(path) or sys.exit(f"udpipe.py: {path} is not a UDPipe model")
    # Presegmented: UDPipe cuts the tokens, but each utterance stays one sentence.
    tokenizer = "tokenizer=presegmented"
    pipeline = Pipeline(model, tokenizer, Pipeline.DEFAULT, Pipeline.DEFAULT, "conllu")
    error = ProcessingError()
    for record in map(json.loads, sys.stdin.buffer):
        if record.get("words") and "skip" not in record and "error" not in record:
            end = "?" if record.get("end", "").endswith("?") else "."
            sys.stdout.buffer.write(pipeline.process(f"{record['text']} {end}", error).encode())
            stop_on(error)


def stop_on(error: ProcessingError) -> None:
    if error.occurred():
        sys.exit(f"udpipe.py: {error.message}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", treebank, model]:
            train(treebank, model)
        case ["tag", model]:
            tag(model)
        case _:
            sys.exit(__doc__)
