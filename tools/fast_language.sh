#!/usr/bin/env bash
# fast_language.sh JUDGE MEASURES LANG TRANSCRIPTS TREEBANK...: train a model with learn-tagger's
# defaults, score it on each treebank's test split, and validate the tiers that it gives.
set -euo pipefail
judge=$1 measures=$2 lang=$3 transcripts=$4
shift 4
work=build/fast/$lang
mkdir -p "$work"
model=$work/model.safetensors

splits=()
for treebank; do
    splits+=("$treebank/train.conllu.gz" --dev "$treebank/dev.conllu.gz")
done
TIMEFORMAT="trained in %0R s of wall time, %0U + %0S s of CPU time"
time learn-tagger "${splits[@]}" --lang "$lang" -o "$model" --resume

for treebank; do
    echo "== $treebank"
    gzip -dc "$treebank/test.conllu.gz" > "$work/gold.conllu"
    conllu2ud "$work/gold.conllu" | fast-tag --lang "$lang" --model "$model" | ud2conllu \
        > "$work/tagged.conllu"
    .venv/bin/udeval -v "$work/gold.conllu" "$work/tagged.conllu" \
        | grep -E '^(Metric|Words|UPOS|UFeats|Lemmas|UAS|LAS) '
done

rm -rf "$work/tagged"
chat-extract "$transcripts" | fast-tag --model "$model" | ud2mor \
    | chat-inject "$transcripts" -o "$work/tagged" --keep-going
"$judge" "$measures/check_tagged.py" "$transcripts" "$work/tagged"
