"""Stanford's models: which are chosen, and how they get to the disk."""

import socket

import orjson
import pytest

from morpipe.stream.errors import MorpipeError
from morpipe.taggers.model import NoModel
from morpipe.taggers.stanza.store import Store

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
    files = Store().files(code, package)
    assert kept(site) == sorted(
        [*(f"{lang}/{name}.pt" for name in names.split()), "resources.json"]
    )
    assert len(site.asked) == len(kept(site))
    assert Store().files(code, package) == files
    assert len(site.asked) == len(kept(site))


def test_cantonese_is_told_of_its_stand_in(capsys):
    assert Store().files("yue", "default").lang == "zh-hant"
    assert "no model for yue, so zh-hant stands in" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "package", "problem"),
    [
        ("tlh", "default", "no parser for the language tlh; choose the other languages with"),
        ("ben", "default", "no parser for the language ben"),
        ("url", "default", "no parser for the language url"),
        ("spa", "gsd", "no package 'gsd' with a parser for spa; choose among default"),
    ],
)
def test_what_stanza_lacks_is_named(code, package, problem):
    with pytest.raises(NoModel, match=problem):
        Store().files(code, package)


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
        Store().files("spa", "default")
    assert "es/pos/tb.pt" not in kept(site)
    site.files[path] = good
    assert Store().files("spa", "default").paths["pos_model_path"].read_bytes()[:2] != b"<h"
    assert site.asked.count("/es/mwt/tb.pt") == 1


def test_a_download_that_breaks_off(site):
    site.withheld = 10
    with pytest.raises(MorpipeError, match="the connection broke"):
        Store().files("spa", "default")
    assert kept(site) == []


def test_a_damaged_file_on_disk_is_fetched_anew(site):
    path = Store().files("zho", "default").paths["pos_model_path"]
    path.write_bytes(b"Not Found")
    Store().files("zho", "default")
    assert path.read_bytes() == site.files["/zh-hans/pos/tb.pt"]


@pytest.mark.parametrize(("name", "listed"), [("absent", "tb"), ("../../../x", "../../../x")])
def test_a_damaged_catalogue_is_named(site, name, listed):
    catalogue = orjson.loads(site.files[CATALOGUE])
    catalogue["es"]["packages"]["default"]["tokenize"] = name
    catalogue["es"]["tokenize"] = {listed: {"md5": ""}}
    site.files[CATALOGUE] = orjson.dumps(catalogue)
    with pytest.raises(MorpipeError, match="json: the catalogue's entry for spa is damaged"):
        Store().files("spa", "default")
    assert site.asked == [CATALOGUE]


def test_without_a_network_the_message_says_what_to_do(run, monkeypatch, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("STANZA_RESOURCES_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setattr("morpipe.taggers.stanza.store.TIMEOUT_SECONDS", 1)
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
