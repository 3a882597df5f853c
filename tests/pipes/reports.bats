#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

setup() {
    PATH="$BATS_TEST_DIRNAME/../../bin:$PATH"
    cd "$BATS_TEST_TMPDIR" || return
    printf '%b\n' '@UTF8' '@Begin' '@Languages:\teng' '@Participants:\tCHI Target_Child' \
        '@ID:\teng|test|CHI|2;06.||||Target_Child|||' '*CHI:\the leaves .' \
        '%mor:\tpron|he-Prs-Nom-S3 verb|leaves-Fin-Ind-Pres-S3 .' \
        '%gra:\t1|2|NSUBJ 2|0|ROOT 3|2|PUNCT' '@End' > f.cha
    printf 'form\ttag\tnew_lemma\nleaves\tVERB\tleave\n' > fixes.tsv
}

@test "a correction reaches the measures" {
    run --separate-stderr bash -c \
        'chat-extract --tiers f.cha | mor2ud | fix-tags fixes.tsv | ud2mlu | cut -d, -f2,5,9,10'
    [ "${lines[1]}" = CHI,30,2,3 ]
}

@test "a correction changes the transcript's one item" {
    chat-extract --tiers f.cha | mor2ud | fix-tags fixes.tsv | ud2mor | chat-inject f.cha > new.cha
    sed 's/verb|leaves/verb|leave/' f.cha | cmp - new.cha
}

@test "the table streams from endless input, and ends quietly with its reader" {
    record=$(chat-extract --tiers f.cha | mor2ud)
    [ "$(yes "$record" 2> /dev/null | ud2table 2> errors | head -n 50 | wc -l)" -eq 50 ]
    [ ! -s errors ]
}
