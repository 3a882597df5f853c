"""A stand-in for Stanford's site, on a loopback address. No test here asks any other."""

import hashlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import orjson
import pytest

from morpipe.taggers.stanza.files import BUNDLED

CATALOGUE = "/resources_1.15.0.json"
VECTORS = [{"model": "pretrain", "package": "news"}]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body or b"gone") + self.server.withheld))
        self.end_headers()
        self.wfile.write(body or b"gone")

    def log_message(self, *_):
        pass


def entry(kinds, weights):
    """A language as the catalogue lists it, with a default package and a model for each part."""
    listed = {"packages": {"default": dict.fromkeys(kinds, "tb") | {"ner": "big"}}}
    for kind in [*kinds, "pretrain"]:
        model = {"md5": hashlib.md5(weights[kind]).hexdigest()}
        needs = {"dependencies": VECTORS} if kind in ("pos", "depparse") else {}
        listed[kind] = {"news" if kind == "pretrain" else "tb": model | needs}
    return listed


@pytest.fixture(scope="session")
def offered():
    """The catalogue and the files. Every language's weights are the bundled English ones."""
    weights = {path.stem: path.read_bytes() for path in BUNDLED.glob("*.pt")}
    full = ["tokenize", "mwt", "pos", "lemma", "depparse"]
    catalogue = {
        "en": entry(full, weights),
        "es": entry(full, weights),
        "zh-hans": entry(["tokenize", "pos", "lemma", "depparse"], weights),
        "zh-hant": entry(["tokenize", "pos", "depparse"], weights),
        "bn": entry(["tokenize"], weights),
    }
    catalogue["en"]["mwt"]["gum"] = catalogue["en"]["mwt"]["tb"]
    catalogue["zh-hant"]["packages"]["default"]["lemma"] = "identity"
    files = {
        f"/{lang}/{kind}/{name}.pt": weights[kind]
        for lang, listed in catalogue.items()
        for kind in weights.keys() & listed.keys()
        for name in listed[kind]
    }
    return catalogue | {"zh": {"alias": "zh-hans"}}, files


@pytest.fixture(autouse=True)
def site(offered, tmp_path, monkeypatch):
    catalogue, files = offered
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        listing = orjson.dumps(catalogue | {"url": address + "/{lang}/{filename}"})
        server.files, server.asked, server.withheld = files | {CATALOGUE: listing}, [], 0
        server.folder = tmp_path / "models"
        monkeypatch.setenv("STANZA_RESOURCES_URL", address)
        monkeypatch.setenv("STANZA_RESOURCES_DIR", str(server.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("STANZA_MODEL_URL", raising=False)
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()
