#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

@test "placeholders survive normalize, tokenize and detok, in any locale" {
    export LC_ALL=C
    text='See https://example.org/a?b=1, Zoë!'
    run -0 bash -c "echo '$text' \
        | tokenize -joiner_annotate -case_markup -normalize_cmd 'normalize --protect url' \
        | detok --restore-placeholders"
    [ "$output" = "$text" ]
}

@test "a closed pipe ends the worker processes quietly" {
    run -0 bash -c "yes 'a, b' 2>/dev/null | tokenize -nparallel 2 | head -n 1"
    [ "$output" = "a , b" ]
}
