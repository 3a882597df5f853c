"""Check the path to Stanford's models, with small models that stand in for theirs.

    python -m tools.eval.stanza_languages DATA build/stanza-languages JUDGE CHECK_TAGGED

The small models are trained if they are missing, and served on a loopback address under the
entries of Stanza's real catalogue. Each corpus is tagged, and TalkBank's validator judges it.
"""

import copy
import gzip
import hashlib
import json
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from typing import Any, ClassVar

from stanza import __resources_version__
from stanza.pipeline.core import build_default_config
from stanza.resources.common import add_dependencies, maintain_processor_list

from morpipe.stream.languages import chosen_language
from morpipe.taggers.stanza.catalogue import StanzaCatalogue, choose
from morpipe.taggers.stanza.model_files import PROCESSORS

TREEBANKS = {
    "fra": ["fr_parisstories", "fr_rhapsodie"],
    "spa": ["es_gsd_resplit", "es_coser_resplit"],
    "ita": ["it_markit"],
    "zho": ["zh_gsdsimp_resplit"],
}
CORPORA = ["fra", "spa", "ita", "zho", "bilingual/ferfulice"]
# One utterance there is in Min Nan, which Stanza lacks, and would be named and left untagged.
OPTIONS = {"zho": "--lang zh --force-lang"}


class Handler(SimpleHTTPRequestHandler):
    asked: ClassVar[list[str]] = []

    def log_message(self, *_: Any) -> None:
        self.asked.append(self.path)


def stanzas_choice(catalogue: StanzaCatalogue, lang: str) -> dict[str, str]:
    """The files that Stanza itself would load, but for a tokenizer that has no MWT to flag."""
    default = catalogue[lang]["packages"]["default"]
    wanted = {name: "default" for name in PROCESSORS if name in default}
    if "mwt" not in wanted:
        del wanted["tokenize"]
    if lang == "en":
        wanted["mwt"] = "gum"
    specs = add_dependencies(
        catalogue, lang, maintain_processor_list(catalogue, lang, None, wanted)
    )
    config = build_default_config(catalogue, lang, "", specs)
    return {option: path for option, path in config.items() if option.endswith("_path")}


def check_catalogue(catalogue: StanzaCatalogue) -> bool:
    entries = {lang: entry for lang, entry in catalogue.items() if isinstance(entry, dict)}
    langs = [lang for lang, entry in entries.items() if "depparse" in entry]
    agreed = 0
    for lang in langs:
        code = chosen_language(lang)
        choice = choose(catalogue, code, lang if "-" in lang else "default")
        ours = {
            option: f"{choice.lang}/{kind}/{name}.pt"
            for option, (kind, name) in choice.parts.items()
        }
        if ours == stanzas_choice(catalogue, lang):
            agreed += 1
        else:
            print(f"{lang}: {ours} is not Stanza's choice")
    print(f"The processors agree with Stanza's for {agreed} of {len(langs)} languages")
    return agreed == len(langs)


def train(data: Path, folder: Path, code: str, lang: str, processors: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for split in ("train", "dev"):
        files = (data / "ud" / name / f"{split}.conllu.gz" for name in TREEBANKS[code])
        text = b"".join(gzip.decompress(path.read_bytes()) for path in files)
        (folder / f"{split}.conllu").write_bytes(text)
    script = Path(__file__).parents[1] / "train/train_stanza.py"
    command = [
        sys.executable,
        script,
        "small",
        folder,
        folder,
        "--lang",
        lang,
        "--only",
        *processors,
    ]
    with (folder / "log").open("a") as log:
        subprocess.run(command, stdout=log, stderr=log, check=True)


def build_site(data: Path, work: Path, catalogue: StanzaCatalogue, address: str) -> None:
    """The real catalogue, with the small models' checksums, and without the files they lack."""
    catalogue = copy.deepcopy(catalogue) | {"url": address + "/{lang}/{filename}"}
    for code in TREEBANKS:
        choice = choose(catalogue, code, "default", segments=True)
        parts = [part for part in choice.parts.values() if part.kind in PROCESSORS]
        if not all((work / code / f"{kind}.pt").exists() for kind, _ in parts):
            train(data, work / code, code, choice.lang, [kind for kind, _ in parts])
        for kind, name in parts:
            served = work / "site" / choice.lang / kind / f"{name}.pt"
            served.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(work / code / f"{kind}.pt", served)
            catalogue[choice.lang][kind][name] = {
                "md5": hashlib.md5(served.read_bytes()).hexdigest()
            }
    (work / "site" / f"resources_{__resources_version__}.json").write_text(json.dumps(catalogue))


def tag(corpus: Path, target: Path, options: str = "") -> int:
    """Run the pipeline, and say how many requests it made."""
    before = len(Handler.asked)
    shutil.rmtree(target, ignore_errors=True)
    line = (
        f'chat-extract "$0" | stanza-tag {options} | ud2mor | chat-inject "$0" -o "$1" --keep-going'
    )
    subprocess.run(["bash", "-o", "pipefail", "-c", line, corpus, target], check=True)
    return len(Handler.asked) - before


def main(data: Path, work: Path, judge: list[str]) -> bool:
    listed = data / "stanza" / f"resources_{__resources_version__}.json.gz"
    catalogue = json.loads(gzip.decompress(listed.read_bytes()))
    passed = check_catalogue(catalogue)
    server = HTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(work / "site")))
    Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    build_site(data, work, catalogue, address)
    shutil.rmtree(work / "downloads", ignore_errors=True)
    os.environ.update(
        STANZA_RESOURCES_URL=address, STANZA_MODEL_URL="default", no_proxy="127.0.0.1"
    )
    os.environ["STANZA_RESOURCES_DIR"] = str(work / "downloads")
    for name in CORPORA:
        corpus, target = data / "chat" / name, work / "tagged" / name
        print(f"{name}: {tag(corpus, target, OPTIONS.get(name, ''))} requests", flush=True)
        passed &= subprocess.run([*judge, corpus, target]).returncode == 0
    corpus, target = data / "chat" / CORPORA[-1], work / "tagged" / "switches"
    again = tag(corpus, target, "--tag-switches")
    print(f"{CORPORA[-1]} again, with --tag-switches: {again} requests", flush=True)
    return subprocess.run([*judge, corpus, target]).returncode == 0 and passed and not again


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
