"""Run the test cases of OpenNMT's Lua tokenizer through the commands.

python -m tools.eval.check_opennmt DATA/opennmt
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from morpipe.text.tokenizing.placeholders import key_of

# OpenNMT builds a vocabulary from text-placeholder.tok, and expects these entries.
KEYS = {"｟ent_url＃1｠￭", "￭｟TAB｠￭", "｟ept_CrossReference＃1｠", "｟ept_AutoNumber＃1｠￭"}

Case = dict[str, Any]


def run(folder: Path, command: str, text: str, options: Case) -> str:
    """The options are written as for the Lua tools: `-joiner_annotate true`."""
    argv = [sys.executable, "-m", "morpipe", command]
    for name, value in options.items():
        argv += [f"-{name}", *(value if isinstance(value, list) else [str(value)])]
    done = subprocess.run(argv, input=f"{text}\n".encode(), stdout=subprocess.PIPE, cwd=folder)
    return done.stdout.decode().removesuffix("\n")


def cases(path: Path) -> Iterator[Case]:
    return map(json.loads, path.read_bytes().splitlines())


def results(folder: Path) -> Iterator[tuple[str, object, object]]:
    """Each case's name, what we gave and what it expects."""
    for case in cases(folder / "tokenize.jsonl"):
        given = [run(folder, "tokenize", case["input"], case["options"])]
        expected = [case["expected"]]
        if case["round_trip"]:
            given.append(run(folder, "detok", given[0], {}))
            expected.append(case["input"])
        yield case["id"], given, expected
    for case in cases(folder / "detokenize.jsonl"):
        yield case["id"], run(folder, "detok", case["input"], case["options"]), case["expected"]
    for case in cases(folder / "placeholders.jsonl"):
        value = run(folder, "detok", case["input"], {"restore_placeholders": True})
        yield case["input"], (key_of(case["input"]), value), (case["key"], case["value"])


def main() -> None:
    folder = Path(sys.argv[1])
    outcomes = list(results(folder))
    failed = [outcome for outcome in outcomes if outcome[1] != outcome[2]]
    for name, given, expected in failed:
        print(f"{name}: gave {given}, expected {expected}")
    print(f"{len(outcomes) - len(failed)} of {len(outcomes)} cases pass")
    tokens = (folder / "text-placeholder.tok").read_text(encoding="utf-8").split()
    missing = KEYS - {key_of(token.partition("￨")[0]) for token in tokens}
    print(f"{len(KEYS) - len(missing)} of {len(KEYS)} vocabulary keys are found")
    sys.exit(bool(failed or missing))


if __name__ == "__main__":
    main()
