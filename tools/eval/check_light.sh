#!/usr/bin/env bash
# check_light.sh PYTHON WHEEL: make the light install in a new environment, weigh it and run it.
set -euo pipefail
python=$1 wheel=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -m venv "$scratch/env"
PATH=$scratch/env/bin:/usr/bin:/bin
python -m pip install --quiet --upgrade 'pip>=25.1'
pip install --quiet --no-compile --group light
pip install --quiet --no-deps "$wheel"

morphotag examples/corpus -o "$scratch/tagged"
chat-extract --tiers "$scratch/tagged" | mor2ud | ud2mlu --speaker CHI | cut -d, -f1,5,8-10
chat-report examples/story.docx --norms enni -o "$scratch/report.html"
# Every library that reads a format, or that a command of the light install needs.
python -c 'import chardet, lxml, openpyxl, praatio, psutil, rapidfuzz, striprtf'
echo 'It works (without torch)!' | tokenize --joiner-annotate

# Each of these must stop with a line that says what it lacks.
lacks() { "$@" 2>&1 | grep 'which is not installed' || ((PIPESTATUS[1] == 0)); }
chat-extract examples/farm.cha > "$scratch/farm.jsonl"
lacks stanza-tag "$scratch/farm.jsonl"
lacks learn-tagger tests/released/sentences.conllu --lang en -o "$scratch/model"

megabytes=$(($(du -sk "$scratch/env" | cut -f1) * 1024 / 1000000))
echo "the environment has $megabytes MB, pip included"
((megabytes < 350))
