#!/usr/bin/env bash
# fast_udeval.sh TREEBANK OPTION...: score fast-tag with udeval on a treebank's test split.
# The tagger gets the treebank's tokens, and has to split the multi-word ones.
set -euo pipefail
treebank=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A tagger writes a terminator as . ? or !, and udeval needs the same text on both sides.
plain_stops() {
    perl -CS -Mutf8 -00 -pe 's{\t(\.\.\.|[…。？！])\t\S+(\t.*\n+)\z}
        {("\t" . ({"？" => "?", "！" => "!"}->{$1} // ".")) x 2 . $2}e'
}

echo "== $treebank"
gzip -dc "$treebank/test.conllu.gz" | plain_stops > "$scratch/gold"
conllu2ud "$scratch/gold" | fast-tag "$@" | ud2conllu > "$scratch/tagged"
.venv/bin/udeval -v "$scratch/gold" "$scratch/tagged" \
    | grep -E '^(Metric|Words|UPOS|UFeats|Lemmas|UAS|LAS) '
