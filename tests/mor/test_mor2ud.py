import pytest

from morpipe.languages.parts.tiers import tiers_of
from morpipe.mor.chunk_forms import forms_of
from morpipe.mor.mor2ud import mor2ud
from morpipe.mor.ud2mor import ud2mor

TWO = "1|2|NSUBJ 2|0|ROOT 3|2|PUNCT"


def tiered(words, mor, gra=None, **keys):
    if gra is None:
        chunks = len(mor.replace("~", " ").split())
        middle = "".join(f" {index}|1|DEP" for index in range(2, chunks))
        gra = f"1|0|ROOT{middle} {chunks}|1|PUNCT"
    made = {"file": "f.cha", "line": 7, "lang": "eng", "words": words.split(), "end": "."}
    return made | {"old_mor": mor, "old_gra": gra} | keys


def test_command(run):
    mor = "pron|we-Prs-Nom-P1~aux|be-Fin-Ind-Pres-P1 verb|do-Part-Past-S-irr +..?"
    gra = "1|3|NSUBJ-PASS 2|3|AUX 3|0|ROOT 4|3|PUNCT"
    result = run("mor2ud", stdin=[tiered("we're done", mor, gra, end="+..?") | {"mor": "stale"}])
    (made,) = result.records
    we, are, _, end = made["ud"]
    assert we == {
        **{"id": 1, "form": "we", "lemma": "we", "upos": "PRON", "head": 3, "word": 0},
        "feats": "Case=Nom|Number=Plur|Person=1|PronType=Prs",
        "deprel": "nsubj:pass",
        "misc": "FromMor=Yes",
    }
    assert (are["form"], are["word"], end["form"], end["end"]) == ("'re", 0, "?", True)
    assert made["mwt"] == [{"first": 1, "last": 2, "form": "we're"}]
    assert "mor" not in made
    (again,) = run("ud2mor", stdin=result).records
    assert (again["mor"], again["gra"]) == (mor, gra)
    assert run("mor2ud") == (0, b"", "")


@pytest.mark.parametrize(
    ("words", "mor", "keys"),
    [
        ("thing put", "noun|thing verb|put-Fin-Ind-Past-S1 .", {}),  # no rule overrules a person
        ("yo-yos AT&T", "noun|yo–yo-Plur-Odd propn|A_T .", {}),
        ("Mommy ‡ go , go", "propn|Mommy beg|beg verb|go-Fin-Imp-S cm|cm x|go .", {}),
        ("k moo", "n:let|k-Plur on|moo .", {}),
        ("d", "n|de .", {"marks": [{"word": 0, "form": "n"}]}),
        ("hm", "co|hm .", {"marks": [{"word": 0, "form": "i"}]}),
        ("fly", "verb|fly-Inf-S .", {"marks": [{"word": 0, "hint": "n"}]}),
        ("un pato", "L2|xxx noun|pato-Masc .", {"marks": [{"word": 1, "langs": ["spa"]}]}),
        ("te au", "pron|toi-Prs-S2 adp|au .", {"lang": "fra"}),
    ],
)
def test_tiers_come_back_as_they_were(words, mor, keys):
    (made,) = ud2mor(mor2ud([tiered(words, mor, **keys)]))
    assert (made["mor"], made["gra"]) == (mor, made["old_gra"])


def test_other_dialects_are_read():
    mor = "det|le-Def$noun|eau  verb|go-Fin-Past-S-Irr\tpron|qui-IntRel-S1 cm|end ."
    gra = "1|2|DET 2|3|NSUBJ 3|5|ROOT 4|3|OBJ 5|3|PUNCT 6|3|PUNCT"
    (made,) = ud2mor(mor2ud([tiered("l'eau went qui „", mor, gra)]))
    assert made["mor"] == "det|le-Def~noun|eau verb|go-Fin-Past-S-irr pron|qui-Int,Rel-S1 end|end ."
    assert made["gra"] == gra.replace("3|5|", "3|0|")


def test_a_wordless_utterance_needs_no_tiers(run):
    records = [{"words": []}, {"words": [], "old_mor": "."}]
    result = run("mor2ud", stdin=records)
    assert (result.records, result.err) == (records, "")


@pytest.mark.parametrize(
    ("mor", "gra", "cause"),
    [
        ("", "", "no %mor tier; give chat-extract --tiers"),
        ("x|a x|b .", "", "no %gra tier"),
        ("qn|more n|cookie .", TWO, "%mor is in CLAN's old style, not UD's: it has 'qn|more'"),
        ("adj|big aux|be&3S .", TWO, "%mor is in CLAN's old style"),
        ("adj|big un#adj|happy .", TWO, "%mor is in CLAN's old style"),
        ("co|oh adv|there .", "", "%mor is in CLAN's old style"),
        ("adj|big adv|now .", "1|0|INCROOT 2|1|JCT 3|1|PUNCT", "%gra is in CLAN's old style"),
        ("x|a .", TWO, "out of step with the main tier: it has 1 item for 2 words"),
        ("x|a x|b ?", TWO, "out of step with the main tier: it ends in ? and not ."),
        ("x|a cm|cm .", TWO, "out of step with the main tier: 'b' has cm|cm"),
        ("x|a x|b", TWO, "%mor has no terminator"),
        ("x|a noun| .", TWO, "%mor has 'noun|', which is not pos|lemma-Feature"),
        ("x|a nuon|b .", TWO, "UD has no such part of speech"),
        ("x|a x|b~x|c .", TWO, "%gra is out of step with %mor: it has 3 relations, where 4"),
        ("x|a x|b .", "1|2|nsubj 2|0|ROOT 3|2|PUNCT", "which is not index|head|LABEL"),
        ("x|a x|b .", "2|2|NSUBJ 2|0|ROOT 3|2|PUNCT", "where index 1 is due"),
        ("x|a x|b .", "1|2|NSBUJ 2|0|ROOT 3|2|PUNCT", "UD has no such relation"),
        ("x|a x|b .", "1|4|NSUBJ 2|0|ROOT 3|2|PUNCT", "whose head is no chunk"),
        ("x|a x|b .", "1|0|ROOT 2|0|ROOT 3|2|PUNCT", "must have one ROOT"),
        ("x|a x|b .", "1|1|DEP 2|0|ROOT 3|2|PUNCT", "in a circle"),
    ],
)
def test_unsound_tiers_are_named_with_their_line(run, mor, gra, cause):
    result = run("mor2ud", stdin=[tiered("a b", mor, gra)])
    (made,) = result.records
    assert cause in made["error"]
    assert "ud" not in made
    assert result.err == f"mor2ud: f.cha:7: {made['error']}\n"


def test_a_record_of_text_is_refused(run):
    assert "no `words`" in run("mor2ud", stdin=[{"text": "hi"}]).err


@pytest.mark.parametrize(
    ("lang", "surface", "tags", "forms"),
    [
        ("eng", "doesn't", "AUX PART", "does n't"),
        ("eng", "CAN’T", "AUX PART", "CA N’T"),
        ("eng", "shouldn't've", "AUX PART AUX", "should n't 've"),
        ("eng", "twins'", "NOUN PART", "twins '"),
        ("eng", "gonna", "VERB PART", "gon na"),
        ("eng", "d'you", "AUX PRON", "d' you"),
        ("fra", "qu'est-ce", "PRON AUX PRON", "qu' est -ce"),
        ("fra", "au", "ADP DET", "à le"),
        ("ita", "l'isola", "DET NOUN", "l' isola"),
        ("ita", "nell'acqua", "ADP DET NOUN", "in l' acqua"),
        ("ita", "collo", "ADP DET", "lemma lemma"),
        ("spa", "dámelo", "VERB PRON PRON", "dá me lo"),
        ("heb", "ו#הבית", "CCONJ DET NOUN", "ו# ה בית"),
        ("fin", "ettei", "SCONJ AUX", "lemma lemma"),
    ],
)
def test_forms_of_chunks(lang, surface, tags, forms):
    chunks = [("lemma", upos) for upos in tags.split()]
    assert forms_of(surface, chunks, tiers_of(lang)) == forms.split()


def old(line, mor, gra="1|0|ROOT 2|1|PUNCT", file="f.cha", word="hi"):
    tiers = {key: tier for key, tier in (("old_mor", mor), ("old_gra", gra)) if tier}
    return {"file": file, "line": line, "lang": "eng", "words": [word], "end": "."} | tiers


def test_a_file_of_clans_tiers_has_one_message(run):
    tiers = ["", "adj|hi n|x .", *["co|hi ."] * 1200, "intj|hi ."]
    given = [old(line, mor, file=file) for file in "ab" for line, mor in enumerate(tiers, 1)]
    result = run("mor2ud", stdin=given)
    assert sum("error" in record for record in result.records) == 2 * 1202
    for file, message in zip("ab", result.err.splitlines(), strict=True):
        assert message.startswith(
            f"mor2ud: {file}:2: 1,202 utterances of this file failed: %mor is"
        )


def test_a_file_of_ud_tiers_has_a_message_for_each_fault(run):
    tiers = ["co|hi .", "intj|hi ?", "intj|hi !", "", "", *["intj|hi ."] * 3]
    said = run("mor2ud", stdin=[old(line, mor) for line, mor in enumerate(tiers, 1)]).err
    assert [message.split(": ")[1] for message in said.splitlines()] == [
        f"f.cha:{n}" for n in (1, 2, 3, 4)
    ]
    assert "2 utterances of this file failed: no %mor tier" in said


def test_a_tier_of_other_words_fails(run):
    result = run("mor2ud", stdin=[old(7, "noun|table .", word="cookies")])
    assert ("ud" in result.records[0], "error" in result.records[0]) == (False, True)
    assert "f.cha:7: %mor is of other words: 'cookies' has noun|table" in result.err
