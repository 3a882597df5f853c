"""Stanford's models: which are chosen, and how they get to the disk."""

import os
import signal
import socket
import subprocess
import sys
from itertools import repeat

import orjson
import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.taggers.model import NoModel
from morpipe.taggers.stanza.model_store import StanzaStore

CATALOGUE = "/resources_1.15.0.json"


def said(text, lang, **keys):
    return {"words": text.split(), "end": ".", "lang": lang, **keys}


def kept(site):
    return sorted(str(path.relative_to(site.folder)) for path in site.folder.rglob("*.*"))


@pytest.mark.parametrize(
    ("code", "package", "models"),
    [
        ("spa", "default", "es: depparse/tb lemma/tb mwt/tb pos/tb pretrain/news tokenize/tb"),
        ("eng", "default", "en: depparse/tb lemma/tb mwt/gum pos/tb pretrain/news tokenize/tb"),
        ("zho", "default", "zh-hans: depparse/tb lemma/tb pos/tb pretrain/news"),
        ("zho", "zh-hant", "zh-hant: depparse/tb pos/tb pretrain/news"),
    ],
)
def test_the_catalogue_says_what_is_downloaded_and_nothing_is_asked_twice(
    site, code, package, models
):
    lang, names = models.split(": ")
    files = StanzaStore().files(code, package)
    assert kept(site) == sorted(
        [*(f"{lang}/{name}.pt" for name in names.split()), "resources.json"]
    )
    assert len(site.asked) == len(kept(site))
    assert StanzaStore().files(code, package) == files
    assert len(site.asked) == len(kept(site))


def test_cantonese_is_told_of_its_stand_in(capsys):
    assert StanzaStore().files("yue", "default").lang == "zh-hant"
    assert "no model for yue, so zh-hant stands in" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "package", "problem"),
    [
        ("tlh", "default", "no parser for the language tlh; choose the other languages with"),
        ("ben", "default", "no parser for the language ben"),
        ("url", "default", "no parser for the language url"),
        ("spa", "zh-hant", "no package 'zh-hant' with a parser for spa; choose among default"),
    ],
)
def test_what_stanza_lacks_is_named(code, package, problem):
    with pytest.raises(NoModel, match=problem):
        StanzaStore().files(code, package)


@pytest.mark.parametrize(
    ("path", "body", "problem"),
    [
        ("/es/pos/tb.pt", None, "pos/tb.pt: the server says 404 Not Found; try again"),
        ("/es/pos/tb.pt", b"<html>", "pos/tb.pt is damaged; try again"),
        (CATALOGUE, b"<html>Log in to the wifi", "json is damaged; try again"),
    ],
)
def test_a_bad_download_leaves_nothing_behind_and_the_next_one_works(site, path, body, problem):
    good, site.files[path] = site.files[path], body
    with pytest.raises(MorpipeError, match=problem):
        StanzaStore().files("spa", "default")
    assert "es/pos/tb.pt" not in kept(site)
    site.files[path] = good
    assert StanzaStore().files("spa", "default").paths["pos_model_path"].read_bytes()[:2] != b"<h"
    assert site.asked.count("/es/mwt/tb.pt") == 1


def test_a_download_that_breaks_off(site):
    site.mishaps[CATALOGUE] = repeat("cut")
    with pytest.raises(MorpipeError, match="the connection broke"):
        StanzaStore().files("spa", "default")
    assert kept(site) == []


def test_a_dropped_connection_is_resumed(site, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE", 1000)
    site.mishaps["/zh-hans/pos/tb.pt"] = iter(["cut", "cut"])
    path = StanzaStore().files("zho", "default").paths["pos_model_path"]
    assert path.read_bytes() == site.files["/zh-hans/pos/tb.pt"]
    assert len({headers["Range"] for headers in site.headers} - {None}) == 2


def test_a_busy_server_is_given_the_time_that_it_asks_for(site):
    site.mishaps[CATALOGUE] = iter(["busy"])
    assert StanzaStore().files("zho", "default").lang == "zh-hans"
    assert len(site.waits) == 1 and site.waits[0] >= 7


def test_stanford_is_a_name_for_its_site(site, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_URL", "stanford")
    monkeypatch.setattr("stanza.resources.common.STANFORDNLP_RESOURCES_URL", site.address)
    assert StanzaStore().files("zho", "default").lang == "zh-hans"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to end")
def test_a_mirror_of_the_hub_gets_the_token_and_sigterm_leaves_no_draft(site):
    hub = "https://huggingface.co/lab/stanza-{lang}/resolve/v1/{filename}"
    site.files[CATALOGUE] = orjson.dumps(orjson.loads(site.files[CATALOGUE]) | {"url": hub})
    first = "/lab/stanza-es/resolve/v1/tokenize/tb.pt"
    site.files[first], site.mishaps[first] = site.files["/es/tokenize/tb.pt"], iter(["stall"])
    with subprocess.Popen(
        [sys.executable, "-m", "morpipe", "stanza-tag", "--lang=es"],
        stdin=subprocess.PIPE,
        env=os.environ | {"HF_ENDPOINT": site.address, "HF_TOKEN": "invented"},
    ) as process:
        process.stdin.write(b"hola\n")
        process.stdin.close()
        stalled, drafts = site.stalled.wait(120), kept(site)
        process.terminate()
    assert (stalled, len(drafts), process.returncode) == (True, 2, -signal.SIGTERM)
    assert kept(site) == ["resources.json"]
    assert [headers["Authorization"] for headers in site.headers] == [None, "Bearer invented"]


def test_a_folder_that_cannot_be_written_costs_only_its_languages(run, tmp_path):
    (tmp_path / "file").touch()
    records = [said("hola", "spa"), said("hi", "eng")]
    result = run("stanza-tag", "--model-dir", tmp_path / "file/models", stdin=records)
    assert (result.status, ["ud" in record for record in result.records]) == (0, [False, True])
    assert "cannot be kept here: " in result.err and "give --model-dir a folder" in result.err


@pytest.mark.parametrize(
    ("command", "english"), [([], "fast-tag eng"), (["--tagger=stanza"], "stanza-tag en morpipe")]
)
def test_a_language_that_lacks_the_package_keeps_its_default(run, tmp_path, command, english):
    (path := tmp_path / "f.cha").write_text(
        "@Begin\n@Languages:\teng, zho\n*CHI:\thi .\n*CHI:\t[- zho] 好 .\n@End\n", "utf-8"
    )
    result = run("morphotag", path, "--package=zh-hant", "--comment", *command)
    assert (result.status, result.out.count("%mor:")) == (0, 2)
    assert english in result.out and "stanza-tag zh-hant default" in result.out


def test_a_package_that_no_language_has_is_bad_usage(run):
    result = run("stanza-tag", "--package=defualt", stdin=[said("hi", "eng")])
    assert result.status == 2
    assert "no package 'defualt' with a parser for eng; choose among default" in result.err


def test_a_damaged_file_on_disk_is_fetched_anew(site):
    path = StanzaStore().files("zho", "default").paths["pos_model_path"]
    path.write_bytes(b"Not Found")
    StanzaStore().files("zho", "default")
    assert path.read_bytes() == site.files["/zh-hans/pos/tb.pt"]


@pytest.mark.parametrize(("name", "listed"), [("absent", "tb"), ("../../../x", "../../../x")])
def test_a_damaged_catalogue_is_named(site, name, listed):
    catalogue = orjson.loads(site.files[CATALOGUE])
    catalogue["es"]["packages"]["default"]["tokenize"] = name
    catalogue["es"]["tokenize"] = {listed: {"md5": ""}}
    site.files[CATALOGUE] = orjson.dumps(catalogue)
    with pytest.raises(MorpipeError, match="json: the catalogue's entry for spa is damaged"):
        StanzaStore().files("spa", "default")
    assert site.asked == [CATALOGUE]


def test_without_a_network_the_message_says_what_to_do(run, monkeypatch, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("STANZA_RESOURCES_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        result = run("stanza-tag", "--lang", "es", "--model-dir", tmp_path, stdin="hola\n")
    assert (result.status, result.out) == (3, "")
    assert result.err.endswith(
        f"no connection; try again, or copy Stanza's models from another machine to {tmp_path}\n"
    )


def test_a_bilingual_stream_is_tagged_in_order_and_then_needs_no_network(run, site):
    switch = [{"word": 1, "langs": ["spa"]}]
    records = [
        said("it's mine", "spa"),
        said("my casa", "eng", marks=switch),
        said("it's 好", "zho"),
        said("qapla", "tlh"),
    ]
    first = run("stanza-tag", "--tag-switches", stdin=records)
    spanish, english, chinese, other = first.records
    assert (spanish["model"], len(spanish["ud"])) == ("stanza-tag es default", 4)
    assert (english["ud"][1]["lang"], english["ud"][1]["misc"]) == ("spa", "Switched=Yes")
    assert [word["form"] for word in chinese["ud"]] == ["it's", "好", "."]  # it has no `mwt`
    assert (first.status, "no parser" in other["error"]) == (0, True)
    site.asked.clear()
    assert run("stanza-tag", "--tag-switches", stdin=records).out == first.out
    assert site.asked == []


def test_resegmenting_fetches_the_tokenizer_and_keeps_the_characters(run, site):
    records = [said("我 们 吃饭 , 好", "zho"), said("OK", "zho")]
    first, second = run("stanza-tag", "--resegment", stdin=records).records
    assert "zh-hans/tokenize/tb.pt" in kept(site)
    assert "".join(first["words"]) == "我们吃饭,好"
    assert [word["form"] for word in first["ud"]] == [*first["words"], "."]
    assert second["words"] == ["OK"]
