"""bench_report.py PAGE: time chat-report on the example, which must take under 2 CPU-seconds."""

import sys
from statistics import median

from tools.measure import measure, print_table

RUNS = 5
LIMIT = 2


def main(page):
    costs = [measure(["chat-report", "examples/sample.txt", "-o", page]) for _ in range(RUNS)]
    cpu, wall, peak = map(median, zip(*costs, strict=True))
    row = ["chat-report examples/sample.txt", f"{cpu:.2f}", f"{wall:.2f}", f"{peak:.0f}"]
    print_table(["Command", "CPU seconds", "Seconds", "Peak MB"], [row])
    return int(cpu >= LIMIT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
