"""score_words.py GOLD.conllu[.gz] LANG 'COMMAND': accuracy of a tagger in any language.

Gives COMMAND a record for each sentence, as a transcript would: no punctuation, no capital on
the first word, and contractions and elisions (del, l'eau, est-ce) as one word. Scores the `ud`
that comes back. A word that is cut into the wrong number of pieces is wrong throughout.
Punctuation is not scored, so UAS and LAS are stricter than published figures.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from plain_chat import read

GoldWord = tuple[str, list[list[str]]]  # as written, and its CoNLL-U rows


def sentences(text: str) -> Iterator[tuple[list[GoldWord], str]]:
    for block in text.strip().split("\n\n"):
        words: list[GoldWord] = []
        covered = 0
        rows = [line.split("\t") for line in block.split("\n") if line[0] != "#"]
        for row in (row for row in rows if "." not in row[0] and row[3] != "PUNCT"):
            own = [] if "-" in row[0] else [row]
            if own and int(row[0]) <= covered:
                words[-1][1].append(row)
                continue
            covered = int(row[0].split("-")[-1])
            form = row[1].replace("’", "'")
            if words and (words[-1][0].endswith("'") or (form[0] == "-" and len(form) > 1)):
                words[-1] = words[-1][0] + form, words[-1][1] + own
            else:
                words.append((form, own))
        if words and all(rows for _, rows in words) and not any(" " in w for w, _ in words):
            form, own = words[0]
            words[0] = form if own[0][3] == "PROPN" else form[0].lower() + form[1:], own
            yield words, "?" if rows[-1][1] == "?" else "."


def main(treebank: str, lang: str, command: str) -> int:
    gold = list(sentences(read(Path(treebank)).decode()))
    records = ({"words": [w for w, _ in words], "end": end, "lang": lang} for words, end in gold)
    given = "".join(json.dumps(record) + "\n" for record in records).encode()
    run = subprocess.run(["bash", "-c", command], input=given, stdout=subprocess.PIPE)
    right: Counter[str] = Counter()
    for (words, _), line in zip(gold, run.stdout.splitlines(), strict=True):
        ud = json.loads(line).get("ud", [])
        ours = [[w for w in ud if w.get("word") == i] for i in range(len(words))]
        place = {0: None} | {w["id"]: (i, j) for i, ws in enumerate(ours) for j, w in enumerate(ws)}
        gold_place = {r[0]: (i, j) for i, (_, rs) in enumerate(words) for j, r in enumerate(rs)}
        for (_, rows), pieces in zip(words, ours, strict=False):
            for row, word in zip(rows, pieces, strict=False) if len(rows) == len(pieces) else ():
                right["splits"] += 1
                right["UPOS"] += word["upos"] == row[3]
                right["lemma"] += word["lemma"].lower() == row[2].lower()
                if place.get(word["head"], ()) == gold_place.get(row[6]):
                    right["UAS"] += 1
                    right["LAS"] += word["deprel"].split(":")[0] == row[7].split(":")[0]
    total = sum(len(rows) for words, _ in gold for _, rows in words)
    names = ("splits", "UPOS", "lemma", "UAS", "LAS")
    print(f"{len(gold)} sentences:", *(f"{name} {100 * right[name] / total:.2f}" for name in names))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
