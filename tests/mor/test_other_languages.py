import pytest

THE = "Def-Art-Sing"
CASES = {
    "fra": [
        ("je moi PRON PronType=Prs", "pron|moi-Prs-Nom-S1"),
        ("lui lui PRON Case=Dat|Person=3|PronType=Prs", "pron|lui-Prs-Nom-S3"),
        ("les eux PRON Number=Plur|Person=3|PronType=Prs", "pron|eux-Prs-Acc-P3"),
        ("nous nous PRON Case=Nom|Number=Plur|PronType=Prs", "pron|nous-Prs-P1"),
        ("ce ce DET PronType=Dem", "det|ce-Masc-Def-Dem"),
        ("ces ce DET Number=Plur", "det|ce-Def-Plur"),
        ("chevaux cheval NOUN Number=Plur", "noun|cheval-Plur-Apm"),
        ("yeux œil NOUN Number=Plur", "noun|œil-Plur-Apm"),
        ("bateaux bateau NOUN Number=Plur", "noun|bateau-Plur"),
        ("l'eau l'eau NOUN", f"det|le-Masc-{THE}~noun|eau"),
        ("l’aime aimer VERB", "pron|lui-Prs-S3~verb|aimer-Inf-S"),
        ("s'il lui PRON Person=3|PronType=Prs", "sconj|si~pron|lui-Prs-Nom-S3"),
        ("jusqu'ici _ ADV", "adp|jusque~adv|ici"),
        ("d' de ADP _ 2 case; ~eau eau NOUN", "adp|de~noun|eau"),
        ("aujourd' a ADV; ~hui b NOUN _ 1 fixed", "adv|aujourdhui"),
        ("aujourd'hui aujourd'hui ADV", "adv|aujourdhui"),
        ("p'tit petit ADJ", "adj|petit-S1"),
        ("au au ADP", f"adp|à~det|le-Masc-{THE}"),
        ("des un DET Definite=Ind|Number=Plur", "det|un-Ind-Plur"),
    ],
    "ita": [
        ("caval cavare VERB; ~lo lo PRON _ 1 obj", "noun|cavallo-Masc"),
        ("picco piccare VERB; ~la lo PRON _ 1 obj", "adj|piccolo-S1"),
        ("l il DET; ~a il DET _ 1 det", "det|il-Def"),
        ("da da ADP; ~i il DET _ 1 det", "intj|dai"),
        (
            "da da ADP _ 3 case; ~i il DET _ 3 det; nonni nonno NOUN",
            "adp|da~det|il-Def noun|nonno",
        ),
        ("dammelo dammelo ADJ", "verb|dare-Fin-Imp-Pres-S2~pron|mi-Prs-S1~pron|lo-Prs-S3"),
        ("pren prere VERB; ~dili x PRON _ 1 obj", "verb|prendere-Fin-Imp-Pres-S2~pron|lo-Prs-P3"),
        ("apri aprire VERB; ~la la X _ 1 obj", "verb|aprire-Inf-S~x|la"),
        ("guarda guardare VERB", "verb|guardare-Inf-S"),
        ("coi con ADP", "adp|con~det|il-Masc-Def-Art-Plur"),
        ("dalla da ADP", f"adp|da~det|il-Fem-{THE}"),
        ("nell'acqua acqua NOUN", f"adp|in~det|il-{THE}~noun|acqua"),
        ("l'ho avere AUX", "pron|lo-Prs-S3~aux|avere-Inf-S"),
        ("po' poco ADV", "adv|poco"),
        ("c'è cièire VERB", "pron|ci-Prs-S3~verb|è-Inf-S"),
    ],
    "spa": [
        ("del del ADP", f"adp|de~det|el-Masc-{THE}"),
        (
            "niño niño NOUN; que que SCONJ _ 3 mark; come comer VERB _ 1 acl:relcl",
            "noun|niño pron|que-Rel-S1 verb|comer-Inf-S",
        ),
        (
            "di decir VERB; que que SCONJ _ 3 mark; come comer VERB _ 1 ccomp",
            "verb|decir-Inf-S sconj|que verb|comer-Inf-S",
        ),
        ("dá dar VERB; ~me yo X _ 1 iobj; ~lo él X _ 1 obj", "verb|dar-Inf-S~x|yo~x|él"),
    ],
    "por": [
        ("às às ADP", "adp|a~det|o-Fem-Def-Art-Plur"),
        ("pelo pelo ADP", f"adp|por~det|o-Masc-{THE}"),
        ("pelo pelo NOUN", "noun|pelo"),
        ("pra para ADP", "adp|para"),
    ],
    "deu": [
        ("zur zu ADP", f"adp|zu~det|der-Fem-{THE}"),
        ("geht gehen VERB; ~'s 's PRON _ 1 nsubj", "verb|gehen-Inf-S~pron|es-Int-S1"),
    ],
    "nld": [
        ("oma oma NOUN Number=Plur 2 nmod; ~'s zijn PRON", "noun|oma-Plur"),
        ("da dat X; ~'s zijn AUX _ 1 cop", "x|dat~aux|zijn-Inf-S"),
    ],
    "heb": [
        ("ו# ו# CCONJ _ 2 cc; ~ישן ישן VERB HebBinyan=PAAL", "cconj|ו~verb|ישן-Inf-paal-S"),
    ],
    "jpn": [
        ("ちゃった ちゃった NOUN", "aux|仕舞う-Inf-S"),
        ("食べちゃった 食べちゃった NOUN", "verb|食べる-Inf-S"),
        ("書いてる _ ADV", "verb|書く-Inf-S"),
        ("持ってる 持ってる NOUN", "verb|持ってる-Inf-S"),
        ("持ってる 持つ VERB", "verb|持つ-Inf-S"),
        ("捨てる 捨てる VERB", "verb|捨てる-Inf-S"),
        ("おもちゃ 玩具 NOUN", "noun|玩具"),
        ("うん 運 NOUN", "intj|うん"),
        ("あっ 有る VERB", "verb|有る-Inf-S"),
    ],
    "zho": [("嗯 嗯 VERB", "intj|嗯"), ("啊 啊 NOUN", "part|啊"), ("啊 啊 INTJ", "intj|啊")],
    "cmn": [("吧 吧 NOUN", "part|吧"), ("变 变 VERB", "verb|变-Inf-S")],
    "yue": [("佢 佢 PROPN", "pron|佢-Int-S1"), ("唔 唔 VERB Polarity=Neg", "adv|唔")],
}


@pytest.mark.parametrize(
    ("lang", "rows", "mor"), [(lang, *case) for lang, cases in CASES.items() for case in cases]
)
def test_rules(tiers, lang, rows, mor):
    assert tiers(rows, lang)[0] == mor


def test_pieces_take_their_place_in_the_tree(tiers):
    rows = "j'irai aller VERB; au au ADP _ 3 case; lit lit NOUN _ 1 obl"
    assert tiers(rows, "fr")[1] == "1|2|NSUBJ 2|0|ROOT 3|5|CASE 4|5|DET 5|2|OBL 6|2|PUNCT"
