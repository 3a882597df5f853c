"""check_treebank_tiers.py TREEBANKS OUT JUDGE...: validate the tiers of each test split's trees.

JUDGE is the command that compares a transcript with its tagged copy. It passes over sentences
that are not valid CHAT, such as those with digits or brackets. So each treebank is judged again
with a stand-in for every word on the main tier, which puts all of its tiers to the test.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from morpipe.finishing.recutting import PUNCTUATION
from morpipe.mor.ud2mor import ud2mor
from morpipe.stream.languages import chosen_language
from morpipe.stream.records import Record
from morpipe.taggers.conllu2ud import conllu2ud
from morpipe.ud.conllu import read_sentences
from tools.measure import print_table

# Valid on a main tier, but not as one counted word: a transcript cannot have these for words.
NOT_A_WORD = re.compile(r"[:;“”]|^[0&+]|^(xxx|yyy|www)$|^[.?!]+$|.,|,.|\s")


def transcript(lang: str, utterances: list[str]) -> str:
    head = f"@UTF8\n@Begin\n@Languages:\t{lang}\n@Participants:\tPAR Participant\n"
    return f"{head}@ID:\t{lang}|ud|PAR|||||Participant|||\n{''.join(utterances)}@End\n"


def judged(records: list[Record], stem: Path, judge: list[str]) -> int:
    """How many of the records have valid tiers. Any fault ends the check."""
    mains = [f"*PAR:\t{' '.join(r['words'])} {r.get('end', '.')}\n" for r in records]
    tiers = [f"%mor:\t{r['mor']}\n%gra:\t{r['gra']}\n" for r in records]
    paths = stem.with_suffix(".cha"), stem.with_suffix(".tagged.cha")
    for path, lines in zip(paths, (mains, list(map(str.__add__, mains, tiers))), strict=True):
        path.write_text(transcript(records[0]["lang"], lines), encoding="utf-8")
    verdict = subprocess.run([*judge, *paths], capture_output=True, text=True)
    if verdict.returncode:
        sys.exit(verdict.stdout + verdict.stderr)
    return int(verdict.stdout.split()[0])


def rows(treebanks: Path, out: Path, judge: list[str]) -> Iterator[list[object]]:
    totals = [0, 0, 0]
    for split in sorted(treebanks.glob("*/test.conllu.gz")):
        name = split.parent.name
        lang = chosen_language(name.partition("_")[0])
        records = list(ud2mor(conllu2ud(read_sentences([split]), lang=lang)))
        if any("error" in record for record in records):
            sys.exit(f"{name}: a sentence got no tiers")
        same = [r for r in records if not any(map(NOT_A_WORD.search, r["words"]))]
        masked = [
            r | {"words": [w if w in PUNCTUATION else "word" for w in r["words"]]} for r in records
        ]
        counts = (
            len(records),
            judged(same, out / name, judge),
            judged(masked, out / f"{name}-stand-ins", judge),
        )
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        yield [name, *shares(*counts)]
    yield ["all", *shares(*totals)]


def shares(sentences: int, *valid: int) -> list[str]:
    return [f"{sentences:,}", *(f"{count / sentences:.1%}" for count in valid)]


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    treebanks, out, *judge = sys.argv[1:]
    Path(out).mkdir(parents=True, exist_ok=True)
    header = ["Treebank", "Sentences", "Judged, and valid", "With stand-ins"]
    print_table(header, rows(Path(treebanks), Path(out), judge))
