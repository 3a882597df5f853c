#!/usr/bin/env bash
# fast_udeval.sh TREEBANK OPTION...: score fast-tag with udeval on a treebank's test split.
# The tagger gets the treebank's tokens, and has to split the multi-word ones.
set -euo pipefail
treebank=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo "== $treebank"
gzip -dc "$treebank/test.conllu.gz" | .venv/bin/python -m tools.eval.plain_stops > "$scratch/gold"
conllu2ud "$scratch/gold" | fast-tag "$@" | ud2conllu > "$scratch/tagged"
.venv/bin/udeval -v "$scratch/gold" "$scratch/tagged" \
    | grep -E '^(Metric|Words|UPOS|UFeats|Lemmas|UAS|LAS) '
