"""A stand-in for Stanford's site, on a loopback address. No test here asks any other."""

import hashlib
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Event, Thread
from types import SimpleNamespace

import orjson
import pytest

from morpipe.taggers.stanza.model_files import BUNDLED

CATALOGUE = "/resources_1.15.0.json"
VECTORS = [{"model": "pretrain", "package": "news"}]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked.append(self.path)
        site.headers.append(self.headers)
        mishap = next(site.mishaps.get(self.path, iter(())), None)
        body = site.files.get(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(429 if mishap == "busy" else 206 if start else 200 if body else 404)
        body = (body or b"gone")[start:]
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Range", f"bytes {start}-/{start + len(body)}")
        self.send_header("Retry-After", "7")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if mishap in ("cut", "stall") else body)
        if mishap == "stall":
            site.stalled.set()
            with suppress(ConnectionError):
                self.rfile.read()  # until the client is gone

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
        server.files, server.asked, server.headers = files | {CATALOGUE: listing}, [], []
        server.address, server.mishaps, server.stalled = address, {}, Event()
        server.waits = []
        clock = SimpleNamespace(sleep=server.waits.append, time=time.time, monotonic=time.monotonic)
        for module in ("file_download", "utils._http"):
            monkeypatch.setattr(f"huggingface_hub.{module}.time", clock)
        server.folder = tmp_path / "models"
        monkeypatch.setenv("STANZA_RESOURCES_URL", address)
        monkeypatch.setenv("STANZA_RESOURCES_DIR", str(server.folder))
        monkeypatch.setenv("https_proxy", address)  # so that no slip can reach the real site
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("STANZA_MODEL_URL", raising=False)
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()
