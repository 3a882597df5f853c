import subprocess
import sys
from pathlib import Path

import orjson
import pytest

RELEASED = Path(__file__).parents[1] / "released"
UNTAGGED = [
    {"file": "f.cha", "line": 7, "utt": 1, "speaker": "CHI", "words": ["don't"], "end": "+..?"},
    {"file": "f.cha", "line": 8, "utt": 2, "words": []},
    {"file": "f.cha", "line": 9, "utt": 3, "words": ["oui"], "skip": "French"},
    {"file": "f.cha", "line": 10, "utt": 4, "words": ["cafe\u0301", "pato"], "end": "."},
]


def word(id, form, head, deprel, **fields):
    return {"id": id, "form": form, "lemma": form, "head": head, "deprel": deprel} | fields


def conllu(*sentences):
    return "".join(
        "".join(
            f"{id}\t{form}\t_\tX\t_\t_\t{id - 1}\t{'dep' if id > 1 else 'root'}\t_\t_\n"
            for id, form in enumerate(sentence.split(), 1)
        )
        + "\n"
        for sentence in sentences
    )


@pytest.fixture
def tagged():
    first = [
        word(1, "do", 0, "root", upos="AUX", feats="VerbForm=Fin|Mood=Imp|Case=<PAD>", word=0),
        word(2, "n't", 1, "<PAD>", upos="PART", misc="SpacesAfter=x|Mine=1", word=0),
        word(3, "?", 2, "punct", upos="PUNCT", end=True),
    ]
    last = [
        word(1, "xbxxx", 0, "root", word=0),
        word(2, "pato", 0, "root", upos="NOUN", lang="spa", word=1),
    ]
    return [UNTAGGED[0] | {"ud": first}, *UNTAGGED[1:3], UNTAGGED[3] | {"ud": last}]


@pytest.fixture
def records_file(tmp_path):
    (path := tmp_path / "f.jsonl").write_bytes(b"\n".join(map(orjson.dumps, UNTAGGED)))
    return path


def test_written_sentences_are_the_released_ones_and_valid(run, tagged):
    result = run("ud2conllu", stdin=tagged)
    released = (RELEASED / "sentences.conllu").read_bytes()
    assert result == (0, released.replace(b"Lang=spa", b"Lang=es"), "")  # as UD has it
    udvalidate = Path(sys.executable).with_name("udvalidate")
    subprocess.run([udvalidate, "--lang=ud", "--level=2"], input=result.data, check=True)


def test_there_and_back_gives_the_same_tiers(run, tagged, records_file):
    back = run("conllu2ud", "--records", records_file, RELEASED / "sentences.conllu")
    assert back.records[3]["ud"][1]["lang"] == "spa"
    for ours, direct in zip(*(run("ud2mor", stdin=s).records for s in (back, tagged)), strict=True):
        for key in ("ud", "mwt", "final"):
            ours.pop(key, None), direct.pop(key, None)
        assert ours == direct


def test_our_comments_are_read_back(run):
    first, _ = run("conllu2ud", RELEASED / "sentences.conllu").records
    assert first.items() >= (UNTAGGED[0] | {"end": "?"}).items()


def test_spacing_is_kept_on_the_tokens_own_line(run):
    text = "1-2\tab" + "\t_" * 7 + "\tSpaceAfter=No\n" + conllu("a b c .")
    text = text.replace("2\tdep\t_\t_", "2\tdep\t_\tSpaceAfter=No")
    lines = run("ud2conllu", stdin=run("conllu2ud", stdin=text)).out.split("\n")
    assert "# text = abc." in lines
    assert [line.split()[0] for line in lines if line.endswith("SpaceAfter=No")] == ["1-2", "3"]


def test_untagged_records_are_written_for_a_tagger(run):
    rows = run("ud2conllu", stdin=UNTAGGED[:1]).out.split("\n")
    assert rows[-5:-2] == ["# text = don't ?", "1\tdon't" + "\t_" * 8, "2\t?" + "\t_" * 8]


def test_failures_set_the_status(run):
    records = [{"line": 3, "words": ["a"], "ud": [{"id": 1, "form": "a"}]}, {"text": "b"}]
    result = run("ud2conllu", stdin=records)
    assert (result.status, result.out) == (1, "")
    assert "3: `ud` is not aligned" in result.err
    assert "no `words`" in result.err
    assert run("ud2conllu", "--keep-going", stdin=records).status == 0
    assert run("ud2conllu") == run("conllu2ud") == (0, b"", "")


def test_any_sentence_becomes_an_aligned_record(run):
    result = run("conllu2ud", "--lang", "ENG", stdin=conllu("a ; b ？", "no stop", "."))
    assert [(r["line"], r["lang"], r["words"], r.get("end")) for r in result.records] == [
        (1, "eng", ["a", ";", "b"], "?"),
        (6, "eng", ["no", "stop"], None),
        (9, "eng", ["."], None),
    ]
    assert run("realign", stdin=result).data == result.data
    assert run("ud2mor", stdin=result).records[0]["mor"] == "x|a x|; x|b ?"


def test_a_taggers_own_tokens_are_left_to_realign(run, records_file):
    result = run("conllu2ud", "--records", records_file, stdin=conllu("do n't ?", "café pato"))
    assert ["error" in r for r in run("ud2mor", stdin=result).records] == [1, 0, 0, 0]
    made = run("ud2mor", stdin=run("realign", stdin=result)).records
    assert [r.get("mor") for r in made] == ["x|do~x|nt +..?", None, None, "x|café x|pato ."]


def test_a_sentence_that_was_left_out_costs_only_its_record(run, records_file):
    text = "# file = f.cha\n# utt = 4\n" + conllu("café pato")
    result = run("conllu2ud", "--records", records_file, stdin=text)
    assert result.err.startswith("conllu2ud: f.cha:7: it has no sentence")
    assert ["ud" in record for record in result.records] == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("count", "message"),
    [(1, "f.cha:10: no sentence is left for it"), (3, "stdin:5: no record is left for this")],
)
def test_counts_that_differ_stop_the_run(run, records_file, count, message):
    result = run("conllu2ud", "--records", records_file, stdin=conllu(*"a" * count))
    assert result.status == 3
    assert message in result.err


def test_standard_input_serves_once(run):
    assert run("conllu2ud", "--records", "-").status == 2


@pytest.mark.parametrize(("mark", "end"), [("؟", "?"), ("。", "."), ("۔", "."), ("…", "+...")])
def test_a_terminator_of_any_script(run, mark, end):
    text = conllu(f"a {mark}")
    assert run("ud2mor", stdin=run("conllu2ud", stdin=text)).records[0]["mor"] == f"x|a {end}"
    ud = [word(1, "a", 0, "root"), word(2, mark, 1, "punct")]
    aligned = run("realign", stdin=[{"words": ["a"], "end": end, "ud": ud}])
    assert run("ud2mor", stdin=aligned).records[0]["mor"] == f"x|a {end}"


def test_a_language_by_its_name(run):
    text = "1\tran\trun\tVERB\t_\tTense=Past|VerbForm=Fin\t0\troot\t_\t_\n"
    for given in (
        run("conllu2ud", "--lang", "English", stdin=text),
        run("conllu2ud", stdin=f"# lang = EN\n{text}"),
    ):
        [record] = run("ud2mor", stdin=given).records
        assert (record["lang"], record["mor"]) == ("eng", "verb|run-Fin-Past-S-irr .")
    assert run("conllu2ud", "--lang", "Elvish", stdin=text).status == 2


@pytest.mark.parametrize(("rule", "lang"), [("zho", "cmn"), ("Mandarin", "zho"), ("en", "eng")])
def test_a_rule_fires_however_its_language_is_named(run, tmp_path, rule, lang):
    (rules := tmp_path / "rules.csv").write_text(f"form,lang,new_lemma\na,{rule},b\n")
    given = run("conllu2ud", "--lang", lang, stdin=conllu("a"))
    assert run("fix-tags", rules, stdin=given).records[0]["ud"][0]["lemma"] == "b"
