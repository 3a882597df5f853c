"""The stages chain from Python, and what they write fits the published schema."""

import copy
import inspect
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import morpipe

ROOT = Path(__file__).parent.parent
FARM = ROOT / "examples/farm.cha"
RELEASED = ROOT / "tests/released"
SCHEMA = json.loads((ROOT / "docs/record.schema.json").read_text("utf-8"))


def test_the_published_schema_is_current(run):
    assert json.loads(run("--schema").out) == SCHEMA


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    words = list(morpipe.chat_extract(FARM))
    trees = list(morpipe.fast_tag(copy.deepcopy(words), confidence=True))
    tiers = list(morpipe.ud2mor(copy.deepcopy(trees)))
    morpipe.chat_inject(tiers, FARM, output=folder / "f.cha")
    (folder / "f.conllu").write_text("".join(morpipe.ud2conllu(trees)), "utf-8")
    sentences = list(morpipe.read_sentences([folder / "f.conllu"]))
    rules = morpipe.read_rules(ROOT / "examples/fixes.tsv")
    return {
        "chat_extract": words,
        "fast_tag": trees,
        "ud2mor": tiers,
        "stanza_tag": morpipe.stanza_tag(copy.deepcopy(words)),
        "mor2ud": morpipe.mor2ud(morpipe.chat_extract(folder / "f.cha", tiers=True)),
        "conllu2ud": morpipe.conllu2ud(copy.deepcopy(sentences)),
        "put_back": morpipe.put_back(sentences, copy.deepcopy(words)),
        "realign": morpipe.realign(copy.deepcopy(trees)),
        "fix_tags": morpipe.fix_tags(copy.deepcopy(trees), rules),
        "normalize": morpipe.normalize(copy.deepcopy(words)),
        "tokenize": morpipe.tokenize(copy.deepcopy(words)),
        "detok": morpipe.detok(copy.deepcopy(trees)),
    }


def test_each_stage_writes_only_what_the_schema_describes(outputs):
    closed = copy.deepcopy(SCHEMA)
    for definition in closed["$defs"].values():
        definition["additionalProperties"] = False
    validator = jsonschema.Draft202012Validator(closed)
    for stage, output in outputs.items():
        records = json.loads(json.dumps(list(output)))
        faults = [fault.message for record in records for fault in validator.iter_errors(record)]
        assert (len(records) >= 6, faults) == (True, []), stage
        assert not any("error" in record for record in records), stage


@pytest.mark.parametrize(
    "command", ["fast-tag", "realign", "ud2mor", "normalize", "tokenize", "detok"]
)
def test_keys_of_ones_own_are_passed_on(run, outputs, command):
    record = outputs["ud2mor"][0] | {"mine": {"a": [1]}}
    assert run(command, stdin=[record]).records[0]["mine"] == {"a": [1]}


def test_released_records_still_give_their_transcript(run):
    tiers = run("ud2mor", RELEASED / "records.jsonl")
    assert tiers.records == list(morpipe.read_records([RELEASED / "records.jsonl"]))
    transcript = RELEASED / "records.cha"
    assert run("chat-inject", transcript, stdin=tiers) == (0, transcript.read_bytes(), "")


@pytest.mark.parametrize("listing", sorted(RELEASED.glob("python*.txt")), ids=lambda p: p.name)
def test_every_released_name_and_keyword_is_still_offered(listing):
    for line in listing.read_text().splitlines():
        name, *parameters = line.split()
        assert name in dir(morpipe)
        if parameters:
            assert set(parameters) <= set(inspect.signature(getattr(morpipe, name)).parameters)
    assert not hasattr(morpipe, "no_such_stage")


def test_a_function_takes_its_commands_options_and_one_value_for_several(outputs, tmp_path):
    trees = outputs["fast_tag"]
    [row] = morpipe.ud2mlu(trees, speaker="CHI", plot=tmp_path / "growth.svg")
    assert (row.speaker, (tmp_path / "growth.svg").exists()) == ("CHI", True)
    imitated = [record | {"postcodes": ["imit"]} for record in trees]
    assert not any(row.utterances for row in morpipe.ud2mlu(imitated, exclude="imit"))

    assert list(morpipe.chat_extract([FARM])) == list(morpipe.chat_extract(str(FARM)))
    assert len(list(morpipe.read_records(str(RELEASED / "records.jsonl")))) == 7
    [line] = morpipe.normalize([{"text": "see AB12"}], protect_pattern=r"id=AB\d{1,2}")
    assert "｟id" in line["text"]
    model = RELEASED / "fast-tagger-1.safetensors"
    [tagged] = morpipe.fast_tag([{"words": ["le", "chat"], "lang": "fra"}], model=model)
    assert [word["upos"] for word in tagged["ud"][:2]] == ["DET", "NOUN"]


def test_a_library_leaves_its_host_as_it_was(tmp_path):
    script = f"""
import gc, logging, os, signal, sys, morpipe
def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    return handlers, collector, dict(os.environ), sys.stdout, list(logging.root.handlers)
before = state()
assert morpipe.morphotag({str(FARM)!r}, output={str(tmp_path / "f.cha")!r}).files == 1
assert list(morpipe.tokenize([{{"text": "a b"}}]))
assert state() == before and "torch" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
