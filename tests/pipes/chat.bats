#!/usr/bin/env bats
# The commands as real processes: pipes, signals and redirections.

bats_require_minimum_version 1.5.0

setup_file() {
    export ROOT=$BATS_TEST_DIRNAME/../.. TREES=$BATS_FILE_TMPDIR/trees.jsonl
    export TAGGED=$BATS_FILE_TMPDIR/tagged.cha
    chat-extract "$ROOT/examples/farm.cha" | stanza-tag --lang en >"$TREES"
    ud2mor "$TREES" | chat-inject "$ROOT/examples/farm.cha" >"$TAGGED"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp "$ROOT/examples/farm.cha" f.cha
}

@test "the pipeline adds two tiers to each utterance with words, and nothing else" {
    [ "$(grep -c '^%mor:' "$TAGGED")" -eq 6 ]
    grep -q "aux|do-[^ ]*~part|not" "$TAGGED"
    grep -vE '^%(mor|gra):' "$TAGGED" | cmp - f.cha
}

@test "appending to the transcript is refused" {
    run -2 bash -c "ud2mor '$TREES' | chat-inject f.cha >>f.cha"
    [[ $output == *--in-place* ]]
    run -2 bash -c "chat-extract f.cha >>f.cha"
    cmp f.cha "$ROOT/examples/farm.cha"
}

@test "a transcript that the shell has emptied is explained" {
    run -3 bash -c "ud2mor '$TREES' | chat-inject f.cha >f.cha"
    [[ $output == *empty*--in-place* ]]
}

@test "a closed pipe ends a command quietly" {
    for _ in {1..300}; do grep '^\*' f.cha; done >long.cha
    run -141 bash -o pipefail -c "chat-extract long.cha | head -1 >/dev/null"
    [ -z "$output" ]
}

@test "a full disk is named" {
    [ -w /dev/full ] || skip "there is no /dev/full"
    run -3 bash -c "chat-extract f.cha >/dev/full"
    [ "$output" = "chat-extract: stdout: cannot be written: No space left on device" ]
}

@test "output is UTF-8 whatever the locale" {
    LC_ALL=C PYTHONIOENCODING=ascii PYTHONUTF8=0 chat-extract f.cha | grep -q '"‡"'
}

@test "a link to the launcher finds the checkout, and one without .venv says what to do" {
    ln -s "$ROOT/bin/chat-extract" chat-extract
    ./chat-extract --version
    cp -RP "$ROOT/bin" bin
    run -3 bin/chat-extract
    [[ $output == *"make install"* ]]
}

@test "bash completes a command's flags" {
    # shellcheck disable=SC2016
    run -0 bash -c 'eval "$(morpipe --completion bash)"
        COMP_WORDS=(chat-inject --in) COMP_CWORD=1; _shtab_chat_inject; echo "${COMPREPLY[@]}"'
    [ "${lines[-1]}" = --in-place ]
}
