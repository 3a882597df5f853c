import csv
import json

import pytest

from morpipe import ud2profile
from morpipe.measures.length import LengthMeasures


def tiers(main, mor, arcs, speaker="CHI"):
    """`arcs` has each chunk's head and relation, as in `2:nsubj 0:root`."""
    pairs = [arc.upper().split(":") for arc in arcs.split()]
    root = next(at for at, (head, _) in enumerate(pairs, 1) if head == "0")
    gra = (f"{at}|{h}|{name}" for at, (h, name) in enumerate([*pairs, (root, "PUNCT")], 1))
    return f"*{speaker}: {main}", f"%mor: {mor}", f"%gra: {' '.join(gra)}"


def sees(thing, postcode="", speaker="CHI"):
    mor = f"pron|I-Prs-Nom-S1 verb|see-Fin-Ind-Pres-S1 noun|{thing} ."
    return tiers(f"I see {thing} . {postcode}", mor, "2:nsubj 0:root 2:obj", speaker)


def plural(noun):
    return tiers(f"{noun}s .", f"noun|{noun}-Plur .", "0:root")


THINGS = [first + second + "o" for first in "bdfgklmnpt" for second in "aeioulrwyh"]


@pytest.fixture(scope="module")
def profile_of(from_tiers):
    def profile(*utterances, **options):
        records = from_tiers(*(line for lines in utterances for line in lines))
        [found] = ud2profile(records, speaker="CHI", **options)
        return found

    return profile


def exemplars(profile, item):
    [score] = [score for score in profile.ipsyn.items if score.item.id == item]
    return [evidence.record["text"] for evidence in score.exemplars]


def test_a_full_sample_worked_by_hand(profile_of):
    cells = profile_of(*map(sees, THINGS)).cells()
    # Two nouns and one pronoun; one verb; S1, S3 and S4 twice, but `I see` only once.
    assert [cells[f"ipsyn{scale}"] for scale in ("", "_n", "_v", "_q", "_s")] == [11, 3, 1, 0, 7]
    assert cells["dss"] == 3  # the pronoun, the verb and the sentence point
    assert (cells["ndw_100"], cells["verbs_per_utterance"], cells["note"]) == (35, 1, "")


def test_too_small_a_sample_has_empty_cells_and_a_note(run, from_tiers):
    [row] = csv.DictReader(run("ud2profile", stdin=from_tiers(*sees("milk"))).out.splitlines())
    assert set(row) > set(LengthMeasures._fields)
    assert [row[name] for name in ("ipsyn", "ipsyn_n", "dss", "ndw_100", "vocd")] == [""] * 5
    assert all(f"{name} needs" in row["note"] for name in ("NDW", "IPSyn", "DSS"))


def test_who_gets_into_the_samples(profile_of):
    profile = profile_of(
        *(sees("milk"), sees("milk"), sees("tea", "[+ IMIT]")),
        *(sees("jam", speaker="MOT"), sees("jam"), ["*CHI: xxx ."]),
        *(sees("egg", "[+ ipe]"), sees("ham", "[+ dsse]"), plural("frog")),
        sees("milk", "[+ ip]"),
    )
    assert (profile.ipsyn.utterances, profile.dss.sentences) == (4, 2)


def test_a_second_exemplar_must_differ(profile_of):
    assert exemplars(profile_of(sees("milk"), sees("tea")), "V1") == ["I see milk"]


def test_a_rote_form_can_only_be_the_second_exemplar(profile_of):
    assert exemplars(profile_of(plural("block"), plural("grape")), "N7") == []
    assert exemplars(profile_of(plural("block"), plural("frog")), "N7") == ["frogs", "blocks"]


def test_credit_runs_down_the_chain(profile_of):
    mor = "pron|it-Prs-Nom-S3 aux|could-Fin-S verb|fall-Inf-S ."
    profile = profile_of(tiers("it could fall .", mor, "3:nsubj 3:aux 0:root"))
    assert [len(exemplars(profile, item)) for item in ("V11", "V9", "V5")] == [1, 1, 1]


def test_two_exemplars_in_one_utterance_are_both_credited(profile_of):
    mor = "aux|can-Fin-S verb|go-Inf-S aux|will-Fin-S verb|stay-Inf-S ."
    profile = profile_of(tiers("can go will stay .", mor, "2:aux 0:root 4:aux 2:parataxis"))
    assert len(exemplars(profile, "V5")) == 2


def test_an_attempt_or_a_coded_error_costs_the_sentence_point(profile_of):
    mor = "pron|he-Prs-Nom-S3 verb|want-Fin-Ind-Pres-S3 pron|it-Prs-Acc-S3 ."
    for main, points in (("wants it .", 6), ("want it .", 3), ("wants it . [+ gram]", 5)):
        dss = profile_of(tiers(f"he {main}", mor, "2:nsubj 0:root 2:obj")).dss
        assert sum(point.points for point in dss.points) == points


def test_an_over_regularized_past_is_no_irregular_one(profile_of):
    cells = profile_of(tiers("goed [: went] .", "verb|go-Fin-Ind-Past-S3-irr .", "0:root")).cells()
    assert [cells[name] for name in ("irregular_past", "regular_past", "overregularized")] == [
        0,
        0,
        1,
    ]


HE, HIDING = "pron|he-Prs-Nom-S3", "verb|hide-Part-Pres-S"


@pytest.mark.parametrize(
    ("main", "mor", "arcs", "morpheme"),
    [
        ("he 0is hiding .", f"{HE} {HIDING} .", "2:nsubj 0:root", "contractible_auxiliary"),
        ("0is he hiding ?", f"{HE} {HIDING} ?", "2:nsubj 0:root", "uncontractible_auxiliary"),
        ("he 0is wet .", f"{HE} adj|wet .", "2:nsubj 0:root", "contractible_copula"),
        ("he 0was wet .", f"{HE} adj|wet .", "2:nsubj 0:root", "uncontractible_copula"),
        ("he 0is .", f"{HE} .", "0:root", "uncontractible_copula"),
        ("0the frog .", "noun|frog .", "0:root", "article"),
        ("0in bed .", "noun|bed .", "0:root", "in"),
        ("0on top .", "noun|top .", "0:root", "on"),
        ("frog [: frogs] .", "noun|frog-Plur .", "0:root", "plural"),
        ("frog [* m:0s] .", "noun|frog .", "0:root", "plural"),
        ("hide [: hiding] [*] .", f"{HIDING} .", "0:root", "progressive"),
        ("roll [: rolled] [*] .", "verb|roll-Fin-Ind-Past-S3 .", "0:root", "regular_past"),
        ("go [: went] [*] .", "verb|go-Fin-Ind-Past-S3-irr .", "0:root", "irregular_past"),
        ("roll [* 0es] .", "verb|roll-Fin-Ind-Pres-S .", "0:root", "regular_third"),
        ("have [: has] [*] .", "verb|have-Fin-Ind-Pres-S3 .", "0:root", "irregular_third"),
        ("Sam [: Sam's] [*] .", "propn|Sam~part|s .", "0:root 1:case", "possessive"),
    ],
)
def test_a_coded_omission_is_no_use(profile_of, main, mor, arcs, morpheme):
    cells = profile_of(tiers(main, mor, arcs)).cells()
    shares = {name: cell for name, cell in cells.items() if "supplied" in name and cell is not None}
    assert shares == {f"{morpheme}_supplied": 0}


def test_the_share_supplied(profile_of):
    omission = tiers("frog [: frogs] [*] .", "noun|frog-Plur .", "0:root")
    cells = profile_of(plural("dog"), plural("cat"), plural("cat"), omission).cells()
    assert (cells["plural"], cells["plural_supplied"]) == (3, 0.75)


def test_turns_intelligibility_and_spread(profile_of):
    profile = profile_of(
        *(sees("milk"), plural("dog"), sees("tea", speaker="MOT")),
        *(["*CHI: xxx ."], ["*CHI: www ."], ["*CHI: 0 ."], sees("jam", "[+ bch]")),
        exclude="bch",
    )
    assert (profile.turns, profile.words_per_turn, profile.utterances_per_turn) == (2, 2, 2.5)
    assert profile.intelligibility == pytest.approx(2 / 3)
    assert (profile.mlu_words_sd, profile.mlu_morphemes_sd) == (1, 0.5)


def test_another_language_gets_no_english_measures(tagged):
    records = [tagged("ducks/NOUN/duck"), tagged("patos/NOUN/pato", lang="spa")]
    english, spanish = (profile.cells() for profile in ud2profile(records, by_lang=True))
    assert (english["lang"], english["article"], spanish["article"]) == ("eng", 0, None)
    assert "need tagged English" in spanish["note"]


def test_the_evidence_adds_up_to_the_row(run, from_tiers, tmp_path):
    records = from_tiers(*(line for lines in [plural("dog"), *map(sees, THINGS)] for line in lines))
    result = run("ud2profile", "--evidence", tmp_path / "why.csv", stdin=records)
    [row] = csv.DictReader(result.out.splitlines())
    evidence = list(csv.DictReader((tmp_path / "why.csv").read_text().splitlines()))
    points = {
        measure: sum(int(point["points"]) for point in evidence if point["measure"] == measure)
        for measure in ("ipsyn", "dss", "morpheme")
    }
    assert points == {"ipsyn": int(row["ipsyn"]), "dss": 50 * float(row["dss"]), "morpheme": 1}
    assert [evidence[0][name] for name in ("line", "item", "utterance")] == [
        "7",
        "plural",
        "dogs .",
    ]


def test_the_page_comes_with_its_evidence(run, from_tiers, tmp_path):
    flags = ("--to", "html", "--title", "Ann <3", "--evidence", tmp_path / "why.tsv")
    result = run("ud2profile", *flags, stdin=from_tiers(*plural("dog")))
    assert (result.status, "Ann &lt;3" in result.out) == (0, True)
    assert "\tplural\t" in (tmp_path / "why.tsv").read_text()


@pytest.mark.parametrize("flags", ["--title=Ann", "--to=html --by-lang", "--to=html --bom"])
def test_options_that_would_do_nothing_are_refused(run, flags):
    assert run("ud2profile", *flags.split()).status == 2


def test_ipsyn_c_is_of_the_first_50_utterances(profile_of):
    profile = profile_of(*map(sees, THINGS[:50]), plural("frog"))
    # One pronoun, and two each of S3 and S4. The plural comes too late.
    assert (profile.cells()["ipsyn_c"], profile.ipsyn_c.most, profile.ipsyn.total) == (5, 94, None)
    assert (len(profile.ipsyn_c.records), len(profile.ipsyn.records)) == (50, 51)
    assert profile_of(*map(sees, THINGS[:49])).cells()["ipsyn_c"] is None


def test_evidence_is_kept_if_the_run_stops(run, from_tiers, tmp_path):
    path, records = tmp_path / "why.csv", from_tiers(*plural("dog"))
    run("ud2profile", "--evidence", path, stdin=records)
    whole = path.read_bytes()
    lines = json.dumps(records[0]) + "\n{"
    assert run("ud2profile", "--evidence", path, stdin=lines).status != 0
    assert path.read_bytes() == whole
