#!/usr/bin/env bash
# check_corpus.sh JUDGE MEASURES FOLDER...: tag each folder with the English model whatever its
# language, have TalkBank's validator judge the result, and check that a second run changes nothing.
set -euo pipefail
judge=$1 measures=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

tag() {
    chat-extract "$1" | "${TAGGER:-stanza-tag}" --lang en --force-lang | ud2mor \
        | chat-inject "$1" -o "$2" --keep-going
}

for folder; do
    echo "== $folder"
    rm -rf "$scratch/once" "$scratch/twice"
    tag "$folder" "$scratch/once" 2>"$scratch/messages"
    # Messages by cause: without their place, their remedy or the text that they quote.
    sed -E "s/^[a-z2-]+: ([^ ]+: )?//; s/; [a-t].*| in [\"'].*//; s/terminators?[ ,].*/terminator/" \
        "$scratch/messages" | sort | uniq -c | sort -rn
    "$judge" "$measures/check_tagged.py" "$folder" "$scratch/once"
    tag "$scratch/once" "$scratch/twice" 2>/dev/null
    diff -r "$scratch/once" "$scratch/twice"
    echo "a second run changed nothing"
done
