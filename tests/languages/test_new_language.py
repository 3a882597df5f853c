"""A language is one module, and nothing outside `languages/` knows one by name."""

import ast
import csv
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from msgspec.structs import replace

from morpipe import languages
from morpipe.taggers.fast.model_format import model_bytes, read_model

PACKAGE = Path(languages.__file__).parents[1]
MODULES = {
    module.name: import_module(f"{languages.__name__}.{module.name}")
    for module in iter_modules(languages.__path__)
}
CODES = {name: module.CODES for name, module in MODULES.items() if hasattr(module, "CODES")}

MADE_UP = """
from morpipe.languages.parts.finishing import Finishing
from morpipe.languages.parts.spoken import Spoken
from morpipe.languages.parts.tagging import Tagging
from morpipe.languages.parts.tiers import Tiers


def _cut(word, pieces):
    return [word[:-2], "ka"] if word.endswith("ka") else [word]


def _adjust(word):
    return word._replace(lemma=word.form, upos="PART" if word.form == "ka" else "NOUN", feats={})


def _respell(word):
    return word.marked("Loud") if word.form == "zog" else word


CODES = ("qtt",)
SPOKEN = Spoken(filled_pauses="blu+m", other_fillers="oi+")
TAGGING = Tagging(recut=_cut)
FINISHING = Finishing(adjust=_adjust)
TIERS = Tiers(respell=_respell, enclitics=("ka",))
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The language's module is put where it is found, and it gets another language's weights."""
    folder = tmp_path_factory.mktemp("made_up")
    (folder / "made_up.py").write_text(MADE_UP)
    inventory, weights = read_model(
        Path(__file__).parents[1] / "released/fast-tagger-1.safetensors"
    )
    (folder / "model").write_bytes(model_bytes(replace(inventory, lang="qtt"), weights))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "__path__", [*languages.__path__, str(folder)])
        yield folder / "model"


def test_one_module_gives_fillers_rules_and_spellings_everywhere(run, model, tmp_path):
    (typed := tmp_path / "typed.txt").write_text("CHI: bluuum oii zogka.\n")
    (transcript := tmp_path / "t.cha").write_bytes(run("text2chat", typed, "--lang=qtt").data)
    assert "*CHI:\t&-bluuum oii zogka .\n" in transcript.read_text()

    tagged = run("morphotag", transcript, "--model", model)
    assert " noun|zog-Loud" in tagged.out
    assert "~part|ka ." in tagged.out

    records = run("fast-tag", "--model", model, stdin=run("chat-extract", transcript))
    read_back = run("mor2ud", stdin=run("chat-extract", "--tiers", stdin=tagged))
    for result in (records, read_back):
        words = [(word["form"], word["upos"]) for word in result.records[0]["ud"][1:3]]
        assert words == [("zog", "NOUN"), ("ka", "PART")]
    [row] = csv.DictReader(run("ud2mlu", stdin=records).out.splitlines())
    assert row["tokens"] == "1"


def test_another_taggers_words_get_the_rules_too(run, model):
    sentence = "1\tzog\tz\tVERB\t_\t_\t0\troot\t_\t_\n"
    [record] = run("ud2mor", stdin=run("conllu2ud", "--lang=qtt", stdin=sentence)).records
    assert (record["ud"][0]["upos"], record["mor"]) == ("NOUN", "noun|zog-Loud .")


@pytest.mark.parametrize("name", CODES)
def test_each_language_is_found_by_all_its_codes(name):
    assert {languages.find_language(code) for code in CODES[name]} == {MODULES[name]}


def names_a_language(node):
    match node:
        case ast.Constant(value=str(text)):
            return any(text in codes for codes in CODES.values())
        case ast.ImportFrom(module=str(module)) if module.startswith("morpipe.languages."):
            return module.split(".")[2] in {*CODES, "romance"}
    return False


def test_no_other_code_names_a_language():
    """But for the module that says which names and codes are the same."""
    places = [
        f"{path.relative_to(PACKAGE)}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if not path.is_relative_to(PACKAGE / "languages") and path.name != "languages.py"
        for node in ast.walk(ast.parse(path.read_bytes()))
        if names_a_language(node)
    ]
    assert places == []
