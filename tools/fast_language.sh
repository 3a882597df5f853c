#!/usr/bin/env bash
# fast_language.sh JUDGE MEASURES MODEL TRANSCRIPTS TREEBANK...: score a model from learn-tagger,
# named for its language, on each treebank's test split, and validate the tiers that it gives.
set -euo pipefail
judge=$1 measures=$2 model=$3 transcripts=$4
shift 4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A tagger writes a terminator as . ? or !, and udeval needs the same text on both sides.
plain_stops() {
    perl -CS -Mutf8 -00 -pe 's{\t(\.\.\.|[…。？！])(\t.*\n+)\z}
        {"\t" . ({"？" => "?", "！" => "!"}->{$1} // ".") . $2}e'
}

for treebank; do
    echo "== $treebank"
    gzip -dc "$treebank/test.conllu.gz" | plain_stops > "$scratch/gold"
    conllu2ud "$scratch/gold" | fast-tag --lang "$(basename "$model" .safetensors)" --model "$model" \
        | ud2conllu > "$scratch/tagged"
    .venv/bin/udeval -v "$scratch/gold" "$scratch/tagged" \
        | grep -E '^(Metric|Words|UPOS|UFeats|Lemmas|UAS|LAS) '
done

chat-extract "$transcripts" | fast-tag --model "$model" | ud2mor \
    | chat-inject "$transcripts" -o "$scratch/chat" --keep-going
"$judge" "$measures/check_tagged.py" "$transcripts" "$scratch/chat"
