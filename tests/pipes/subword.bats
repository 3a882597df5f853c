#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    cp "$BATS_TEST_DIRNAME/../released/lexicon.tsv" .
    cut -f1 lexicon.tsv lexicon.tsv > text
}

@test "BPE codes pass from the learner to the tokenizer and back to the text" {
    LC_ALL=C learn-bpe -size 6 < text > codes
    tokenize -joiner_annotate -bpe_model codes < text > tokens
    grep -q '￭' tokens
    detok < tokens | cmp - text
}

@test "SuTRA codes are the same bytes on every run, and score-segments reads them" {
    PYTHONHASHSEED=1 learn-sutra --lexicon lexicon.tsv --block < text > codes
    PYTHONHASHSEED=2 learn-sutra --lexicon <(cat lexicon.tsv) --block < text | cmp - codes
    score-segments --lexicon lexicon.tsv codes | grep -E '^codes( +1\.000){4}'
}
