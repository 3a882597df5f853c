#!/usr/bin/env bash
# check_retokenize.sh JUDGE MEASURES FOLDER...: retokenized transcripts must be as valid as plainly
# tagged ones, and a second run must change no main tier.
set -euo pipefail
judge=$1 measures=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# tag SOURCE NAME [OPTION...] also leaves a copy without tiers in NAME.bare.
tag() {
    morphotag "$1" -o "$scratch/$2" --lang en --force-lang --keep-going "${@:3}" 2>/dev/null
    "$judge" "$measures/strip_tiers.py" "$scratch/$2" "$scratch/$2.bare"
    joins=$(find "$scratch/$2" -name '*.cha' -exec cat {} + | grep -a '^%mor' | tr -cd '~' | wc -c)
    printf '%s: %d joins; ' "$2" "$joins"
    "$judge" "$measures/check_tagged.py" "$scratch/$2.bare" "$scratch/$2"
}

for folder; do
    for tagger in fast stanza; do
        echo "== $folder, --tagger $tagger"
        rm -rf "${scratch:?}"/*
        tag "$folder" plain --tagger "$tagger"
        tag "$folder" retokenized --tagger "$tagger" --retokenize
        tag "$scratch/retokenized" again --tagger "$tagger" --retokenize
        diff -r "$scratch/retokenized.bare" "$scratch/again.bare"
        echo "a second run changed no main tier"
    done
done
