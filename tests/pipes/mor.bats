#!/usr/bin/env bats

bats_require_minimum_version 1.5.0

setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    printf '%s\n' '@UTF8' '@Begin' $'@Languages:\teng' \
        $'*CHI:\tit\'s <my my> [/] my yo-yo !' \
        $'%mor:\tpron|it-Prs-Nom-S3~aux|be-Fin-Ind-Pres-S3 pron|my-Prs-Gen-S1 noun|yo–yo !' \
        $'%gra:\t1|4|NSUBJ 2|4|COP 3|4|NMOD-POSS 4|0|ROOT 5|4|PUNCT' \
        $'*CHI:\txxx .' '@End' > tagged.cha
    grep -v '^%' tagged.cha > bare.cha
    chat-extract bare.cha > bare.jsonl
}

@test "tiers survive the way through UD and CoNLL-U" {
    chat-extract --tiers tagged.cha | mor2ud | ud2conllu | conllu2ud --records bare.jsonl \
        | realign | ud2mor | chat-inject bare.cha | cmp - tagged.cha
}

@test "a tagger's own tokens are refused until they are realigned" {
    printf '%s\t%s\t_\t%s\t_\t_\t%s\t%s\t_\t_\n' 1 it PRON 6 nsubj 2 "'s" AUX 6 cop \
        3 my PRON 6 det 4 yo NOUN 6 compound 5 - PUNCT 6 punct 6 yo NOUN 0 root > other.conllu
    conllu2ud --records bare.jsonl other.conllu > other.jsonl
    ud2mor other.jsonl 2>&1 > /dev/null | grep -F 'bare.cha:4: ' | grep -F 'put realign first'
    realign other.jsonl | ud2mor | chat-inject bare.cha | grep -F 'noun|yo–yo !'
}
