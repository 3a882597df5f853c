"""`stanza-tag` as a function."""

from os import PathLike
from pathlib import Path

from morpipe.stream.errors import UsageError
from morpipe.stream.records import Records, Stream
from morpipe.taggers.hardware import prepare_torch
from morpipe.taggers.languages import canonical, language_code
from morpipe.taggers.model import Model
from morpipe.taggers.resegment import UNSPACED
from morpipe.taggers.stage import Settings, tag
from morpipe.taggers.stanza.files import bundled_english, in_folder


def stanza_tag(
    records: Records,
    *,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    resegment: bool = False,
    cache: bool = True,
    model: str | PathLike[str] | None = None,
    package: str | None = None,
    model_dir: str | PathLike[str] | None = None,
    device: str = "cpu",
    threads: int = 1,
) -> Stream:
    """Give each record `ud` and `mwt`. A model is loaded, or downloaded, when it is first needed.

    `model` is a folder of Stanza models for `lang`; `package` and `model_dir` choose Stanford's.
    """
    chosen = canonical(language_code(lang)) if lang else ""
    if model and not chosen:
        raise UsageError("--model needs --lang, to say which language it is for")
    if model and package:
        raise UsageError("--model and --package each choose the model", "give one of them")
    if resegment and chosen and chosen not in UNSPACED:
        raise UsageError(f"--resegment is for Chinese and Japanese, not {chosen}")
    own = {chosen: in_folder(Path(model), chosen)} if model else {}

    def load(code: str) -> Model:
        prepare_torch(device, threads)
        from morpipe.taggers.stanza.pipeline import StanzaModel  # Stanza takes seconds to import
        from morpipe.taggers.stanza.store import Store

        segments = resegment and code in UNSPACED
        if code in own:
            files = own[code]
        elif code == "eng" and not package:
            files = bundled_english()
        else:
            files = Store(model_dir).files(code, package or "default", segments=segments)
        return StanzaModel(files, device=device, segments=segments)

    return tag(records, load, Settings(lang, force_lang, tag_switches, resegment, cache))
