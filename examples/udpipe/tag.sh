#!/usr/bin/env bash
# Tag a transcript with UDPipe in Stanza's place. If MODEL is not there, it is trained first.
set -euo pipefail

usage="usage: tag.sh TREEBANK MODEL TRANSCRIPT > tagged.cha"
treebank=${1:?$usage} model=${2:?$usage} transcript=${3:?$usage}
udpipe() { "${PYTHON:-python3}" "$(dirname "$0")/udpipe.py" "$@"; }

[ -e "$model" ] || udpipe train "$treebank" "$model"

records=$(mktemp)
trap 'rm -f "$records"' EXIT
chat-extract "$transcript" > "$records"

# shellcheck disable=SC2094  # both only read the records
udpipe tag "$model" < "$records" | conllu2ud --records "$records" | realign | ud2mor \
    | chat-inject "$transcript"
