#!/usr/bin/env bash
# check_parallel.sh FOLDER: time the ways of using two cores, and count the tiers in which each
# differs from one process.
set -euo pipefail
corpus=$1
examples=$(dirname "$0")/../../examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

piped() { chat-extract "$corpus" | "${@:2}" | ud2mor | chat-inject "$corpus" -o "$1"; }
made() { make -s "$2" -f "$examples/corpus.mk" CORPUS="$corpus" TAGGED="$1"; }

compare() {
    local name=$1 out=$scratch/${1// /} TIMEFORMAT=%1R seconds differing
    seconds=$({ time "$2" "$out" "${@:3}" 2>/dev/null; } 2>&1)
    first=${first:-$out}
    differing=$(diff -r "$first" "$out" | grep -c '^>' || true)
    [[ $(cd "$first" && find . | sort) == "$(cd "$out" && find . | sort)" ]]
    echo "| $name | $seconds | $differing |"
}

echo "| Way | Seconds | Tiers that differ from one process |"
echo "|---|---|---|"
for tagger in stanza-tag fast-tag; do
    first=
    compare "$tagger" piped "$tagger"
    compare "$tagger under parallel -j2" piped parallel --pipe --keep-order -j2 --block 2500k "$tagger"
done
compare "make -j1" made -j1
compare "make -j2" made -j2
