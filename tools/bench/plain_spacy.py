"""spaCy's small English model on the same records, which benchmarks compare our taggers with.

chat-extract corpus | build/spacy/bin/python tools/bench/plain_spacy.py
"""

import json
import sys

import spacy


def main() -> None:
    pipeline = spacy.load("en_core_web_sm", exclude=["ner"])  # we do not look for names either
    records = (record for record in map(json.loads, sys.stdin.buffer) if record.get("words"))
    texts = (f"{record['text']} {record.get('end', '.')[-1]}" for record in records)
    for words in pipeline.pipe(texts):
        rows = [(w.text, w.lemma_, w.pos_, str(w.morph), w.head.i, w.dep_) for w in words]
        print(json.dumps(rows))


if __name__ == "__main__":
    main()
