"""check_tagged.py ORIGINAL TAGGED: judge tagged transcripts with TalkBank's validator.

Takes two files or two folders. Needs `pip install batchalign==0.10.7`, best in an
environment of its own. Old transcripts break today's rules in many ways, so each
utterance is validated alone. Exit status 1 on any of:

  missing   there is no tagged file
  changed   bytes outside %mor and %gra differ
  misplaced a tier is doubled, outside an utterance, or has the wrong separator,
            line end or encoding
  invalid   the main tier is valid, but not together with its tiers
  untagged  the main tier is valid and has words, but has no %mor and %gra

Utterances whose main tier the validator refuses are counted apart, as `unjudged`.
"""

import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from batchalign.chat import CHATFile
from plain_chat import OURS, lines, pairs, raw_lines, read, utterances, without_tiers

FAULTS = ("missing", "changed", "misplaced", "invalid", "untagged")


def header(data: bytes) -> str:
    found = dict(line.partition(":")[::2] for line in lines(data) if line.startswith("@"))
    languages = re.findall(r"[a-z]{3}", found.get("@Languages", "")) or ["eng"]
    options = "@Options:\tCA\n" if re.search(r"\bCA\b", found.get("@Options", "")) else ""
    return (
        f"@UTF8\n@Begin\n@Languages:\t{', '.join(languages)}\n@Participants:\tCHI Child\n"
        f"{options}@ID:\t{languages[0]}|x|CHI|||||Child|||\n"
    )


def misplaced(data: bytes) -> Counter[bytes]:
    found: Counter[bytes] = Counter()
    main, seen = b"", set[bytes]()
    for line in raw_lines(data):
        if line.startswith((b"*", b"@")):
            main, seen = line, set()
        elif line.startswith(OURS):
            ends = {text[len(text.rstrip(b"\r\n")) :] for text in (main, line)} - {b""}
            utf8 = line.decode(errors="replace").encode() == line
            sound = main.startswith(b"*") and line[5:6] == b"\t" and len(ends) <= 1 and utf8
            found[line] += not sound or line[:5] in seen
            seen.add(line[:5])
    return found


@cache
def complaint(text: str) -> str:
    try:
        CHATFile.parse(text + "@End\n")
    except ValueError as error:
        return str(error)
    return ""


def verdict(head: str, utterance: dict[str, str]) -> tuple[str, str]:
    main = re.sub(r" *\x15[^\x15]*\x15", "", utterance["main"]).strip(" ")
    bare = f"{head}*CHI:\t{main}\n"
    if complaint(bare):
        return "unjudged", ""
    if "mor" in utterance and "gra" in utterance:
        problem = complaint(f"{bare}%mor:\t{utterance['mor']}\n%gra:\t{utterance['gra']}\n")
        return ("invalid", problem.split("\n")[0]) if problem else ("valid", "")
    if "has 0 alignable" in complaint(f"{bare}%mor:\tx|x .\n"):
        return "wordless", ""
    return "untagged", ""


def main(original: str, tagged: str) -> int:
    counts: Counter[str] = Counter()

    def note(kind: str, where: Path, detail: str = "") -> None:
        counts[kind] += 1
        if kind in FAULTS and counts[kind] <= 20:
            print(f"{kind}: {where}: {detail}")

    for source, target in pairs(Path(original), Path(tagged)):
        if not target.exists():
            note("missing", target)
            continue
        before, after = read(source), read(target)
        if without_tiers(before) != without_tiers(after):
            note("changed", target)
        for line in misplaced(after) - misplaced(before):
            note("misplaced", target, repr(line))
        head = header(after)
        for utterance in utterances(after):
            kind, problem = verdict(head, utterance)
            note(kind, target, f"{utterance['main']!r} {problem}")
    print(", ".join(f"{counts[k]} {k}" for k in ("valid", "wordless", "unjudged", *FAULTS)))
    return int(not counts["valid"] or any(counts[k] for k in FAULTS))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
