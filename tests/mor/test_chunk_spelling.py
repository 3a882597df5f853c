import pytest

from morpipe.mor.chunk_spelling import chunks_of
from morpipe.mor.feature_slots import read_features
from morpipe.ud.word import format_feats

FINITE = "Mood=Ind|Number=Plur|Person=3|Tense=Past|VerbForm=Fin"


@pytest.mark.parametrize(
    ("row", "chunk"),
    [
        ("swim swim VERB VerbForm=Inf", "verb|swim-Inf-S"),
        ("swim swim VERB _", "verb|swim-Inf-S"),
        ("swimming swim VERB Tense=Pres|VerbForm=Part", "verb|swim-Part-Pres-S"),
        ("can can AUX VerbForm=Fin", "aux|can-Fin-S"),
        (f"jumped jump VERB {FINITE}|Voice=Act", "verb|jump-Fin-Ind-Past-P3"),
        ("a b VERB Aspect=Prog|Person=0|Polarity=Pos|Polite=Infm", "verb|b-Inf-Prog-Pos-Infm-S4"),
        ("a b VERB HebBinyan=PAAL|HebExistential=Yes", "verb|b-Inf-paal-yes-S"),
        ("a b VERB Mood=<PAD>|Number=<PAD>", "verb|b-Inf-S"),
        ("a b PRON Case=Acc|Person=2|PronType=Prs|Reflex=Yes", "pron|b-Prs-Acc-reflx-S2"),
        ("there there PRON _", "pron|there-Int-S1"),
        ("that that PRON Number=Sing|PronType=Dem", "pron|that-Dem"),
        ("who who PRON PronType=Int,Rel", "pron|who-Int,Rel"),
        ("a a DET Definite=Ind|PronType=Art", "det|a-Ind-Art"),
        ("some some DET Gender=Com,Neut", "det|some-Def"),
        (
            "ma mon DET Gender=Fem|Number=Sing|Number[psor]=Sing|Person[psor]=1|PronType=Prs",
            "det|mon-Fem-Def-Prs-Sing-S1",
        ),
        ("wet wet ADJ Degree=Pos", "adj|wet-S1"),
        ("wetter wet ADJ Degree=Cmp", "adj|wet-Cmp-S1"),
        ("vacas vaca NOUN Gender=Fem|Number=Plur 0 obj", "noun|vaca-Fem-Plur-Acc"),
        ("Hund Hund NOUN Case=Dat|Number=Sing 0 obj", "noun|Hund-Dat"),
        ("Ann Ann PROPN Gender=Com|Number=Sing 0 obj:lvc", "propn|Ann"),
        ("n't not PART Polarity=Neg", "part|not"),
        ("word _ _ _", "x|word"),
        ("word word NONSENSE _", "x|word"),
        ("word word SYM _", "x|word"),
        ("कि , PUNCT _", "x|कि"),
        ("' ' PUNCT _", "punct|'"),
    ],
)
def test_chunk(record, row, chunk):
    assert chunks_of(record(row)["ud"], "") == [chunk]


@pytest.mark.parametrize(
    ("upos", "values", "feats"),
    [
        ("VERB", "Fin-Ind-Past-P3", FINITE),
        ("VERB", "Fin-Imp-S", "Mood=Imp|VerbForm=Fin"),
        ("VERB", "Fin-Imp-Ind-Past-S", "Aspect=Imp|Mood=Ind|Tense=Past|VerbForm=Fin"),
        ("AUX", "Fin-Ind-Imp-S1", "Mood=Ind|Number=Sing|Person=1|Tense=Imp|VerbForm=Fin"),
        ("VERB", "Inf-Imp-S", "Aspect=Imp|VerbForm=Inf"),
        ("VERB", "Part-paal-P4", "HebBinyan=PAAL|Number=Plur|Person=0|VerbForm=Part"),
        ("PRON", "Prs-Acc-reflx-S1", "Case=Acc|Number=Sing|Person=1|PronType=Prs|Reflex=Yes"),
        ("PRON", "IntRel-S1", "PronType=Int,Rel"),
        ("PRON", "Dem-P1", "Number=Plur|PronType=Dem"),
        ("PRON", "Dem-S3", "Number=Sing|Person=3|PronType=Dem"),
        ("DET", "Def-Art", "Definite=Def|PronType=Art"),
        ("DET", "Def-Dem-Sing", "Number=Sing|PronType=Dem"),
        ("DET", "Def-Prs-P2", "Number[psor]=Plur|Person[psor]=2|PronType=Prs"),
        ("NOUN", "Number=Plur", "Number=Plur"),
        ("ADJ", "Sup-S1", "Degree=Sup"),
        ("NOUN", "Fem-Plur-Acc", "Case=Acc|Gender=Fem|Number=Plur"),
    ],
)
def test_values_are_read_as_features_without_the_fillers(upos, values, feats):
    found, others = read_features(upos, values.split("-"))
    assert (format_feats(found), others) == (feats, [])
