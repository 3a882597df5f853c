"""`stanza-tag` as a function."""

from os import PathLike
from pathlib import Path

from morpipe.stream.errors import UsageError
from morpipe.stream.languages import canonical, language_code
from morpipe.stream.records import Records, Stream
from morpipe.taggers.hardware import prepare_torch
from morpipe.taggers.model import Loader, Model
from morpipe.taggers.resegment import UNSPACED
from morpipe.taggers.stage import Settings, tag
from morpipe.taggers.stanza.files import bundled_english, in_folder

Folder = str | PathLike[str] | None


def stanza_tag(
    records: Records,
    *,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    resegment: bool = False,
    cache: bool = True,
    model: Folder = None,
    package: str | None = None,
    model_dir: Folder = None,
    device: str = "cpu",
    threads: int = 1,
) -> Stream:
    """Give each record `ud` and `mwt`. A model is loaded, or downloaded, when it is first needed.

    `model` is a folder of Stanza models for `lang`; `package` and `model_dir` choose Stanford's.
    """
    settings = Settings(lang, force_lang, tag_switches, resegment, cache)
    return tag(records, loader(settings, model, package, model_dir, device, threads), settings)


def loader(
    settings: Settings,
    model: Folder,
    package: str | None,
    model_dir: Folder,
    device: str,
    threads: int,
) -> Loader:
    if model and package:
        raise UsageError("--model and --package each choose the model", "give one of them")
    own = {}
    if model:
        if not settings.lang:
            raise UsageError("--model needs --lang, to say which language it is for")
        chosen = canonical(language_code(settings.lang))
        own[chosen] = in_folder(Path(model), chosen)

    def load(code: str) -> Model:
        prepare_torch(device, threads)
        from morpipe.taggers.stanza.pipeline import StanzaModel  # Stanza takes seconds to import
        from morpipe.taggers.stanza.store import Store

        segments = settings.resegment and code in UNSPACED
        if code in own:
            files = own[code]
        elif code == "eng" and not package:
            files = bundled_english()
        else:
            files = Store(model_dir).files(code, package or "default", segments=segments)
        return StanzaModel(files, device=device, segments=segments)

    return load
