"""`fast-tag`: each utterance goes to the fast model of its language."""

import re
from pathlib import Path

from morpipe.languages.parts.tagging import TaggerModel
from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.languages import normal_language
from morpipe.stream.messages import warn
from morpipe.stream.records import Records, RecordStream
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.model import NoModel
from morpipe.taggers.tagging import TaggingSettings, TaggingStage

_DEVICE = re.compile(r"(cuda|mps|dml|xpu)(:\d+)?")


def fast_tag(
    records: Records,
    *,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    model: Paths | None = None,
    fixes: AnyPath | None = None,
    confidence: bool = False,
    cache: bool = True,
    device: str = "cpu",
    threads: int = 1,
) -> RecordStream:
    """Give each record `ud` and `mwt`.

    `model` is a file from `learn-tagger`, or several: each serves the language that it was
    trained for. `fixes` is a table of rules, as for `fix_tags`.
    """
    settings = TaggingSettings(
        lang, force_lang, tag_switches, cache=cache, device=device, threads=threads
    )
    load = FastLoader(settings, path_list(model), confidence=confidence)
    return TaggingStage(load, settings, fixes).stream(records)


class FastLoader:
    """Loads the model of a language: the user's own, or else the bundled one."""

    def __init__(
        self, settings: TaggingSettings, models: list[str], *, confidence: bool = False
    ) -> None:
        self.own = _by_language(models)
        self._settings, self._confidence = settings, confidence
        chosen = settings.chosen
        if chosen and not settings.tag_switches and (unused := sorted(self.own.keys() - {chosen})):
            problem = f"{self.own[unused[0]]} is a model of {unused[0]}, but --lang is {chosen}"
            raise UsageError(problem, f"drop --lang, or give --lang {unused[0]} --force-lang")

    def __call__(self, lang: str) -> TaggerModel:
        if not (path := self.own.get(lang) or bundled_model(lang)):
            remedy = "give --model a file from learn-tagger, or use stanza-tag"
            raise NoModel(f"fast-tag has no model of {lang}", remedy)
        if (device := self._settings.device.lower()) != "cpu":
            if not _DEVICE.fullmatch(device):
                raise UsageError(f"there is no device {device!r}", "drop --device")
            warn(f"the fast tagger has no use for {device}, so the CPU is used for {lang}")
        from morpipe.taggers.fast.fast_tagger import FastTagger  # numpy is slow to import

        return FastTagger(path, self._settings.threads, confidence=self._confidence)


def _by_language(models: list[str]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for path in map(Path, models):
        from morpipe.taggers.fast.model_format import read_inventory

        lang = normal_language(read_inventory(path).lang)
        if paths.setdefault(lang, path) != path:
            raise UsageError(f"{paths[lang]} and {path} are both models of {lang}", "give one")
    return paths
