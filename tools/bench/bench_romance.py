"""Score and time the French, Spanish and Italian models beside UDPipe 1.

    python -m tools.bench.bench_romance DATA SCORE_WORDS

UDPipe's models are build/LANGUAGE/peer.udpipe. Both taggers read the same records, of which
fast-tag has to split the words and UDPipe does not. Times are CPU-seconds, with start-up.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.measure import measure, print_table

LANGUAGES = {
    "french": ("fra", "fra/lyon", ("fr_parisstories", "fr_rhapsodie")),
    "spanish": ("spa", "spa/fernaguado", ("es_gsd_resplit", "es_coser_resplit")),
    "italian": ("ita", "ita/tonelli", ("it_markit",)),
}
UTTERANCES = 6000


def udpipe(language: str) -> list[str]:
    model = f"build/{language}/peer.udpipe"
    return [sys.executable, "-m", "tools.bench.plain_udpipe", "tag", model]


def output(*command: object) -> str:
    return subprocess.check_output([str(part) for part in command], encoding="utf-8")


def scores(data: Path, scorer: str) -> Iterator[list[str]]:
    for language, (code, _, treebanks) in LANGUAGES.items():
        taggers = {"fast-tag": "fast-tag", "UDPipe 1": f"fast-tag | {' '.join(udpipe(language))}"}
        for treebank in treebanks:
            for name, command in taggers.items():
                gold = data / "ud" / treebank / "test.conllu.gz"
                line = output(sys.executable, scorer, gold, code, command)
                yield [treebank, name, *line.partition(":")[2].split()[1::2]]


def times(data: Path) -> Iterator[list[str]]:
    for language, (_, corpus, _) in LANGUAGES.items():
        records, tagged = (Path(f"build/{language}/{name}.jsonl") for name in ("bench", "tagged"))
        lines = output("chat-extract", data / "chat" / corpus).splitlines(keepends=True)
        records.write_text("".join(lines[:UTTERANCES]), encoding="utf-8")
        ours = measure(["fast-tag", "--no-cache"], records, tagged).cpu
        theirs = measure(udpipe(language), tagged).cpu
        yield [corpus, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    header = ["Test split", "Tagger", "Splits", "UPOS", "Lemma", "UAS", "LAS"]
    print_table(header, scores(Path(sys.argv[1]), sys.argv[2]))
    header = [f"{UTTERANCES:,} utterances of", "fast-tag", "UDPipe 1", "Times as fast"]
    print_table(header, times(Path(sys.argv[1])))
