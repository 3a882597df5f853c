"""Stanford's models on disk, in Stanza's own layout, and their download on first use.

Stanza's downloader is not used: it asks for the catalogue on every run, keeps a second copy of
each model, and leaves an error page where the model should be.
"""

import hashlib
import os
from collections.abc import Callable
from os import PathLike
from pathlib import Path

import orjson
from stanza.resources import common as defaults

from morpipe.languages.parts.tagging import tagging_of
from morpipe.stream.errors import MorpipeError
from morpipe.stream.messages import inform, warn
from morpipe.stream.writing import drafting
from morpipe.taggers.stanza.catalogue import StanzaCatalogue, StanzaPart, choose
from morpipe.taggers.stanza.downloads import DownloadError, fetch
from morpipe.taggers.stanza.model_files import ModelFiles


class StanzaStore:
    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self.folder = Path(
            folder or os.getenv("STANZA_RESOURCES_DIR") or defaults.DEFAULT_MODEL_DIR
        )
        self.version = defaults.DEFAULT_RESOURCES_VERSION

    def files(self, code: str, package: str, *, segments: bool = False) -> ModelFiles:
        """The models of a language. Only what is missing or damaged is asked for."""
        try:
            catalogue = self._catalogue()
            choice = choose(catalogue, code, package, segments=segments)
            parts = dict.fromkeys(choice.parts.values())
            paths = {part: self._model(catalogue, choice.lang, part) for part in parts}
        except (LookupError, TypeError, AttributeError) as error:
            problem = f"the catalogue's entry for {code} is damaged ({error!r})"
            place = str(self.folder / "resources.json")
            raise MorpipeError(problem, "delete the file to fetch it anew", place=place) from None
        except OSError as error:
            problem = f"Stanford's models cannot be kept here: {error.strerror or error}"
            remedy = "give --model-dir a folder that you may write in"
            raise MorpipeError(problem, remedy, place=str(self.folder)) from None
        if tagging_of(code).stanza.stand_in:
            warn(f"Stanza has no model for {code}, so {choice.lang} stands in; expect many errors")
        by_option = {option: paths[part] for option, part in choice.parts.items()}
        return ModelFiles(choice.lang, choice.package, by_option)

    def _catalogue(self) -> StanzaCatalogue:
        path = self.folder / "resources.json"
        if not (path.exists() and _is_catalogue(path)):
            site = os.getenv("STANZA_RESOURCES_URL") or defaults.DEFAULT_RESOURCES_URL
            if site.lower() in ("stanford", "stanfordnlp"):
                site = defaults.STANFORDNLP_RESOURCES_URL
            self._download(f"{site}/resources_{self.version}.json", path, _is_catalogue)
        catalogue: StanzaCatalogue = orjson.loads(path.read_bytes())
        return catalogue

    def _model(self, catalogue: StanzaCatalogue, lang: str, part: StanzaPart) -> Path:
        listed = catalogue[lang][part.kind][part.name]
        sums = {listed["md5"], listed.get("alternate_md5")}
        name = f"{part.kind}/{part.name}.pt"
        if ".." in (relative := Path(f"./{lang}/{name}")).parts:
            raise LookupError(str(relative))
        path = self.folder / relative
        if not (path.exists() and _md5(path) in sums):
            template = defaults.expand_model_url(
                catalogue, os.getenv("STANZA_MODEL_URL", "default")
            )
            url = template.format(resources_version=self.version, lang=lang, filename=name)
            inform(f"downloading {relative} to {self.folder}")
            self._download(url, path, lambda draft: _md5(draft) in sums)
        return path

    def _download(self, url: str, path: Path, is_sound: Callable[[Path], bool]) -> None:
        """A file gets its name only once it is whole and sound."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafting(path) as draft:
                fetch(url, draft)
                draft.flush()
                if not is_sound(Path(draft.name)):
                    remedy = f"try again; if it stays so, delete {self.folder / 'resources.json'}"
                    raise MorpipeError(f"the download of {url} is damaged", remedy)
        except DownloadError as error:
            remedy = f"try again, or copy Stanza's models from another machine to {self.folder}"
            raise MorpipeError(error.reason, remedy) from None


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def _is_catalogue(path: Path) -> bool:
    try:
        return isinstance(orjson.loads(path.read_bytes()), dict)
    except orjson.JSONDecodeError:
        return False
