"""UDPipe 1 as a peer of the fast tagger.

    python -m tools.bench.plain_udpipe train TREEBANK MODEL
    python -m tools.bench.plain_udpipe tag MODEL < tagged.jsonl

`tag` analyses anew the UD words of records that are already tagged. So UDPipe is spared the work
and the risk of splitting contractions.
"""

import json
import sys
from pathlib import Path

from ufal.udpipe import InputFormat, Model, ProcessingError, Sentence, Trainer

# The networks have their default sizes. The default training, of 20 and 10 passes with structured
# prediction, would take hours.
TAGGER, PARSER = "iterations=3", "iterations=5;structured_interval=0"


def train(treebank: str, model: str) -> None:
    reader, error = InputFormat.newConlluInputFormat(), ProcessingError()
    reader.setText(Path(treebank).read_text(encoding="utf-8"))
    sentences = []
    while reader.nextSentence(sentence := Sentence(), error):
        sentences.append(sentence)
    trained = Trainer.train("morphodita_parsito", sentences, [], "none", TAGGER, PARSER, error)
    if error.occurred():
        sys.exit(error.message)
    Path(model).write_bytes(trained)


def tag(path: str) -> None:
    model = Model.load(path) or sys.exit(f"{path} is not a UDPipe model")
    for record in map(json.loads, sys.stdin.buffer):
        if words := record.get("ud"):
            sentence = Sentence()
            for word in words:
                sentence.addWord(word["form"])
            model.tag(sentence, Model.DEFAULT)
            model.parse(sentence, Model.DEFAULT)
            for word, new in zip(words, list(sentence.words)[1:], strict=True):
                word.update(lemma=new.lemma, upos=new.upostag, feats=new.feats)
                word.update(head=new.head, deprel=new.deprel)
        print(json.dumps(record))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["train", treebank, model]:
            train(treebank, model)
        case ["tag", model]:
            tag(model)
        case _:
            sys.exit(__doc__)
