"""`fast-tag` as a function."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from morpipe.stream.errors import UsageError
from morpipe.stream.languages import canonical, language_code
from morpipe.stream.records import Records, Stream
from morpipe.taggers.fast.onnx_runtime import provider_of
from morpipe.taggers.model import Loader, Model, NoModel
from morpipe.taggers.stage import Settings, tag

ENGLISH = Path(__file__).parents[2] / "models" / "fast" / "english.safetensors"


def fast_tag(
    records: Records,
    *,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    cache: bool = True,
    confidence: bool = False,
    models: Iterable[str | PathLike[str]] = (),
    device: str = "cpu",
    threads: int = 1,
) -> Stream:
    """Give each record `ud` and `mwt`.

    `models` are files from `learn-tagger`. Each serves the language that it was trained for.
    """
    settings = Settings(lang=lang, force_lang=force_lang, tag_switches=tag_switches, cache=cache)
    return tag(records, loader(settings, models, confidence, device, threads), settings)


def loader(
    settings: Settings,
    models: Iterable[str | PathLike[str]],
    confidence: bool,
    device: str,
    threads: int,
) -> Loader:
    own = _by_language(models)
    chosen = canonical(language_code(settings.lang)) if settings.lang else ""
    if chosen and not settings.tag_switches and (unused := sorted(own.keys() - {chosen})):
        problem = f"{own[unused[0]]} is a model of {unused[0]}, but --lang is {chosen}"
        raise UsageError(problem, f"drop --lang, or give --lang {unused[0]} --force-lang")
    paths = {"eng": ENGLISH} | own

    def load(code: str) -> Model:
        if code not in paths:
            remedy = "give --model a file from learn-tagger, or use stanza-tag"
            raise NoModel(f"fast-tag has no model of {code}", remedy)
        from morpipe.taggers.fast.tagger import FastTagger  # numpy is slow to import

        return FastTagger(paths[code], provider_of(device), threads, confidence=confidence)

    return load


def _by_language(models: Iterable[str | PathLike[str]]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for path in map(Path, models):
        from morpipe.taggers.fast.model_format import read_inventory

        lang = canonical(read_inventory(path).lang)
        if paths.setdefault(lang, path) != path:
            raise UsageError(f"{paths[lang]} and {path} are both models of {lang}", "give one")
    return paths
