"""check_adapting.py TREEBANK [SEED [MODEL]]: are a few corrections learnt, and at what cost?

Tags 1,000 utterances of the dev split, and puts the treebank's analysis in place of 20 that are
wrong. The transcript then goes the way that the manual gives, to `learn-tagger --init`.
A correction is learnt if every word of its utterance then has the right class, head and relation.
Fails if under 17 are learnt, or if a score on the test split falls by more than a point.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import orjson

import morpipe

sys.path.insert(0, str(Path(__file__).parent))  # the scorers stand alone, outside any package

import score_treebank
from plain_chat import read

UTTERANCES, CORRECTIONS = 1000, 20
LEAST_LEARNT, GREATEST_LOSS = 17, 1.0
ADAPT = """ud2mor | chat-inject --in-place lab.cha
chat-extract --tiers lab.cha | mor2ud | ud2conllu | learn-tagger --init "$0" -o lab.safetensors"""


def ud_of(tokens):
    rows = [(at, row) for at, (_, its) in enumerate(tokens) for row in its]
    ids = {"0": 0} | {row[0]: number for number, (_, row) in enumerate(rows, 1)}
    return [
        {"id": ids[row[0]], "form": row[1], "lemma": row[2], "upos": row[3], "xpos": row[4]}
        | {"head": ids[row[6]], "deprel": row[7]}
        | ({"word": at} if at < len(tokens) - 1 else {"end": True})
        for at, row in rows
    ]


def is_right(record, tokens):
    ours, gold = (
        [(word["upos"], word["head"], word["deprel"].partition(":")[0]) for word in ud]
        for ud in (record["ud"], ud_of(tokens))
    )
    return ours == gold


def score(treebank, models):
    options = "".join(f" --model {path}" for path in models)
    chain = f"chat-extract {{}} | fast-tag{options} | ud2mor | chat-inject {{}}"
    return score_treebank.scores(f"{treebank}/test.conllu.gz", chain)


def main(treebank, seed="0", *base):
    random = Random(seed)
    dev = score_treebank.sentences(read(Path(treebank, "dev.conllu.gz")).decode())
    gold = random.sample(list(dev), UTTERANCES)
    body = "".join(f"*CHI:\t{' '.join(word for word, _ in tokens)}\n" for tokens in gold)
    with tempfile.TemporaryDirectory() as folder:
        transcript, adapted = Path(folder, "lab.cha"), Path(folder, "lab.safetensors")
        transcript.write_text(f"{score_treebank.HEADER}{body}@End\n", encoding="utf-8")
        records = list(morpipe.fast_tag(morpipe.chat_extract(transcript), model=base))
        wrong = [at for at in range(UTTERANCES) if not is_right(records[at], gold[at])]
        corrected = random.sample(wrong, CORRECTIONS)
        for at in corrected:
            records[at] |= {"ud": ud_of(gold[at]), "mwt": []}
        lines = b"".join(orjson.dumps(record) + b"\n" for record in records)
        command = [
            "bash",
            "-eo",
            "pipefail",
            "-c",
            ADAPT,
            str(Path(*base).resolve()) if base else "en",
        ]
        subprocess.run(command, input=lines, cwd=folder, check=True)
        again = list(morpipe.fast_tag(morpipe.chat_extract(transcript), model=adapted))
        missed = [at for at in corrected if not is_right(again[at], gold[at])]
        for at in missed:
            print("not learnt:", *again[at]["words"])
        print(
            f"learnt {CORRECTIONS - len(missed)} of {CORRECTIONS}; the test split before and after:"
        )
        before, after = score(treebank, base), score(treebank, [adapted])
    loss = max(before[name] - after[name] for name in before)
    return CORRECTIONS - len(missed) < LEAST_LEARNT or loss > GREATEST_LOSS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
