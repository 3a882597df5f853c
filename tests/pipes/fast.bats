#!/usr/bin/env bats

@test "fast-tag gives each utterance of a transcript its tiers, and says nothing" {
    cd "$BATS_TEST_TMPDIR"
    printf '@UTF8\n@Begin\n@Languages:\teng\n*CHI:\tI want cookies .\n@End\n' > f.cha
    chat-extract f.cha | fast-tag 2> messages | ud2mor | chat-inject f.cha > tagged.cha
    grep -qF '1|2|NSUBJ 2|0|ROOT 3|2|OBJ 4|2|PUNCT' tagged.cha
    [ ! -s messages ]
}
