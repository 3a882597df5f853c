import pytest

PAST = "Tense=Past|VerbForm=Part"
IS = "aux|be-Fin-Ind-Pres-S3"


@pytest.mark.parametrize(
    "pair", ["ran run", "Was be", "had have", "put put", "come come", "fed feed", "heard hear"]
)
def test_irregular_pasts(tiers, pair):
    assert tiers(f"{pair} VERB {PAST}")[0].endswith("-Part-Past-S-irr")
    assert "irr" not in tiers(f"{pair} VERB Tense=Pres")[0]


@pytest.mark.parametrize(
    "pair",
    ["jumped jump", "goed go", "freed free", "walk walk", "could can", "'d have", "goes go"],
)
def test_other_pasts(tiers, pair):
    assert tiers(f"{pair} VERB {PAST}")[0].endswith("-Part-Past-S")


def test_nouns_in_ing(tiers):
    assert tiers("see see VERB; King King PROPN _ 1 obj")[0].endswith("propn|King-Acc-Ger")
    assert tiers("kings king NOUN Number=Plur")[0] == "noun|king-Plur"


def test_initials_and_languages_have_capitals(tiers):
    rows = "English english ADJ _ 2 amod; tvs tv NOUN Number=Plur"
    assert tiers(rows)[0] == "adj|English-S1 noun|TV-Plur"


def owned(noun):
    return f"Ann Ann PROPN _ 3 nmod:poss; ~'s 's PART _ 1 case; {noun} {noun} NOUN Number=Sing"


@pytest.mark.parametrize(
    "pair",
    [
        *("boiling boil", "running run", "making make", "falling fall", "dancing dance"),
        *("eating eat", "going go", "crying cry", "being be", "tickling tickle", "opening open"),
        *("singing sing", "changing change", "bathing bathe", "adding add", "fixing fix"),
    ],
)
def test_a_possessive_before_a_participle_is_a_clause(tiers, pair):
    form, lemma = pair.split()
    assert tiers(owned(form)) == (
        f"propn|Ann~{IS} verb|{lemma}-Part-Pres-S",
        "1|3|NSUBJ 2|3|AUX 3|0|ROOT 4|3|PUNCT",
    )


def test_the_former_root_becomes_the_object(tiers):
    mor, gra = tiers(
        """and and CCONJ _ 5 cc; Ann Ann PROPN _ 5 nmod:poss; ~'s 's PART _ 2 case
        washing wash NOUN _ 5 compound; dishes dish NOUN Number=Plur"""
    )
    assert mor == f"cconj|and propn|Ann~{IS} verb|wash-Part-Pres-S noun|dish-Plur-Acc"
    assert gra == "1|4|CC 2|4|NSUBJ 3|4|AUX 4|0|ROOT 5|4|OBJ 6|4|PUNCT"


@pytest.mark.parametrize(
    "rows",
    [
        *map(owned, ["ring", "swing", "plaything", "duckling", "pudding", "hat"]),
        owned("cooking") + " 4 nsubj; stinks stink VERB VerbForm=Fin",
        owned("cooking") + " 4 nsubj; stinks stink VERB _",
        owned("cooking") + " 0 root; baking baking NOUN _ 3 conj",
    ],
)
def test_true_possessives_stay(tiers, rows):
    assert tiers(rows)[0].startswith("propn|Ann~part|s noun|")


def test_a_verb_without_its_s_is_not_third_singular(tiers):
    third = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
    assert tiers(f"jump jump VERB {third}")[0] == "verb|jump-Fin-Ind-Pres-S"
    assert tiers(f"jumps jump VERB {third}")[0] == "verb|jump-Fin-Ind-Pres-S3"


def test_a_joined_past_is_irregular_if_its_verb_is(tiers):
    assert tiers(f"had_to had_to VERB {PAST}")[0].endswith("-irr")
    assert not tiers(f"used_to use_to VERB {PAST}")[0].endswith("-irr")
