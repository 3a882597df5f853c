"""bench_measures.py RECORDS: the searches and measures beside `ud2mlu`, on tagged records.

Time is the least of five runs. Memory is measured again on ten copies of the files.
"""

import sys
from pathlib import Path

from tools.measure import measure, print_table, quickest

COPIES = 10
COMMANDS = [
    ["ud2mlu"],
    ["ud-grep", "goed"],
    ["ud-grep", '[lemma="go" & Tense="Past"] []{0,2} [upos="ADP"]'],
    ["ud-grep", '[upos="VERB" & child.deprel="obj"]'],
    ["ud2freq"],
    ["ud2freq", "--by", "speaker,lemma,upos"],
    ["ud2fluency"],
    ["ud2profile"],
]


def write_copies(records, copies):
    with copies.open("wb") as target:
        for number in range(COPIES):
            with records.open("rb") as source:
                target.writelines(
                    line.replace(b'"file":"', b'"file":"%d/' % number) for line in source
                )


def rows(records, few, many):
    times = quickest(COMMANDS, records)
    for command, seconds in zip(COMMANDS, times, strict=True):
        memory = (f"{measure(command, path).peak_mb:.0f}" for path in (few, many))
        yield [f"`{' '.join(command)}`", f"{seconds:.2f}", f"{seconds / times[0]:.2f}", *memory]


def main(records):
    records = Path(records)
    few, many = records.with_suffix(".few"), records.with_suffix(".many")
    with records.open("rb") as source, few.open("wb") as target:
        ended = 0
        for line in source:  # the first four transcripts, so that ten copies are soon read
            target.write(line)
            if (ended := ended + (b'"last":true' in line)) == 4:
                break
    write_copies(few, many)
    header = [
        "Command",
        "CPU seconds",
        "Against `ud2mlu`",
        "MB, 4 files",
        f"MB, {4 * COPIES} files",
    ]
    print_table(header, rows(records, few, many))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
