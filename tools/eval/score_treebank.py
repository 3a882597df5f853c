"""score_treebank.py GOLD.conllu[.gz] 'COMMAND {}': accuracy of a whole CHAT pipeline.

Writes an English treebank as a transcriber would (contractions whole, no capital on
the first word, commas and a terminator as the only punctuation), runs COMMAND with
{} standing for that file, and scores the %mor and %gra that it prints. Sentences
that cannot be written so are left out. A word that is cut into the wrong number of
chunks is wrong throughout. UAS and LAS count the terminator and ignore relation
subtypes, as published figures do; UPOS and lemma count words only. Lemmas are
compared by their letters, and where treebanks differ (your or you) either is right.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from plain_chat import read, utterances

HEADER = (
    "@UTF8\n@Begin\n@Languages:\teng\n@Participants:\tCHI Child\n@ID:\teng|x|CHI|||||Child|||\n"
)
WORD = re.compile(r"(?!(?:xxx|yyy|www|xx)$)[a-z][a-z'_-]*$|,$", re.I)
SAME = {
    "my": "i", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we",
    "their": "they", "people": "person",
}  # fmt: skip
GoldToken = tuple[str, list[list[str]]]  # the written word and its CoNLL-U rows


def sentences(text: str) -> Iterator[list[GoldToken]]:
    for block in text.strip().split("\n\n"):
        tokens: list[GoldToken] = []
        covered = 0
        for row in (line.split("\t") for line in block.split("\n") if line[0] != "#"):
            if "-" in row[0]:
                covered = int(row[0].split("-")[1])
                tokens.append((row[1], []))
            elif row[0].isdigit() and int(row[0]) <= covered:
                tokens[-1][1].append(row)
            elif row[0].isdigit():
                tokens.append((row[1], [row]))
        *body, end = tokens
        body = [(w.replace("’", "'"), r) for w, r in body if w == "," or r[0][3] != "PUNCT"]
        ids = {"0"} | {row[0] for _, rows in body for row in rows}
        attached = all(row[6] in ids for _, rows in [*body, end] for row in rows)
        writable = body and body[0][0] != "," and all(WORD.match(word) for word, _ in body)
        if end[0] in (".", "?", "!") and attached and writable:
            word, rows = body[0]
            if rows[0][3] != "PROPN" and rows[0][1] != "I":
                body[0] = word[0].lower() + word[1:], rows
            yield [*body, end]


def letters(lemma: str) -> str:
    bare = re.sub(r"[\W_]", "", lemma.lower())
    return SAME.get(bare, bare)


def score(gold: list[GoldToken], utterance: dict[str, str], right: Counter[str]) -> None:
    items = [item.split("~") for item in utterance.get("mor", "").split()]
    places = [(i, j) for i, chunks in enumerate(items) for j in range(len(chunks))]
    relations = [relation.split("|") for relation in utterance.get("gra", "").split()]
    if len(items) != len(gold) or len(relations) != len(places):
        return
    place = {"0": None} | {str(n): at for n, at in enumerate(places, 1)}
    gold_place = {r[0]: (i, j) for i, (_, rows) in enumerate(gold) for j, r in enumerate(rows)}
    for (i, j), (_, head, label) in zip(places, relations, strict=False):
        if len(items[i]) != len(gold[i][1]):
            continue
        row = gold[i][1][j]
        if place.get(head, ()) == gold_place.get(row[6]):
            right["UAS"] += 1
            right["LAS"] += label.split("-")[0].lower() == row[7].split(":")[0]
        if row[3] != "PUNCT":
            pos, _, rest = items[i][j].partition("|")
            right["UPOS"] += pos == row[3].lower()
            right["lemma"] += letters(rest.split("-")[0]) == letters(row[2])


def scores(treebank: str, command: str) -> dict[str, float]:
    gold = list(sentences(read(Path(treebank)).decode()))
    body = "".join(f"*CHI:\t{' '.join(word for word, _ in tokens)}\n" for tokens in gold)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "gold.cha")
        path.write_text(f"{HEADER}{body}@End\n", encoding="utf-8")
        line = command.replace("{}", shlex.quote(str(path)))
        run = subprocess.run(["bash", "-o", "pipefail", "-c", line], stdout=subprocess.PIPE)
    tagged = utterances(run.stdout)
    if run.returncode or len(tagged) != len(gold):
        sys.exit(
            f"exit {run.returncode}: {len(gold)} utterances went in and {len(tagged)} came out"
        )
    right: Counter[str] = Counter()
    for tokens, utterance in zip(gold, tagged, strict=False):
        score(tokens, utterance, right)
    rows = [row for tokens in gold for _, token_rows in tokens for row in token_rows]
    words = sum(row[3] != "PUNCT" for row in rows)
    totals = {"UPOS": words, "lemma": words, "UAS": len(rows), "LAS": len(rows)}
    figures = {name: 100 * right[name] / n for name, n in totals.items()}
    print(f"{len(gold)} utterances:", *(f"{name} {n:.2f}" for name, n in figures.items()))
    return figures


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    scores(*sys.argv[1:])
