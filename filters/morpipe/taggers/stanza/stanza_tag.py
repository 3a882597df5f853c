"""`stanza-tag`: each utterance goes to Stanza's models of its language."""

from pathlib import Path

from morpipe.languages.parts.tagging import TaggerModel, tagging_of
from morpipe.stream.arguments import AnyPath, Paths, path_list
from morpipe.stream.errors import UsageError
from morpipe.stream.records import Records, RecordStream
from morpipe.taggers.stanza.catalogue import NoPackage
from morpipe.taggers.stanza.model_files import ModelFiles, bundled_files, in_folder
from morpipe.taggers.tagging import TaggingSettings, TaggingStage
from morpipe.taggers.torch_setup import check_device, require


def stanza_tag(
    records: Records,
    *,
    lang: str | None = None,
    force_lang: bool = False,
    tag_switches: bool = False,
    resegment: bool = False,
    model: Paths | None = None,
    package: str | None = None,
    model_dir: AnyPath | None = None,
    fixes: AnyPath | None = None,
    cache: bool = True,
    device: str = "cpu",
    threads: int = 1,
) -> RecordStream:
    """Give each record `ud` and `mwt`. A model is loaded, or downloaded, when it is first needed.

    `model` is a folder of Stanza models for `lang`; `package` and `model_dir` choose Stanford's.
    `fixes` is a table of rules, as for `fix_tags`.
    """
    settings = TaggingSettings(lang, force_lang, tag_switches, resegment, cache, device, threads)
    load = StanzaLoader(settings, path_list(model), package, model_dir)
    require("stanza-tag", "torch", "stanza")
    return TaggingStage(load, settings, fixes).stream(records)


class StanzaLoader:
    """Loads the models of a language: the user's own, a package's, or else its default ones."""

    def __init__(
        self,
        settings: TaggingSettings,
        models: list[str],
        package: str | None,
        folder: AnyPath | None,
    ) -> None:
        if len(models) > 1:
            raise UsageError("stanza-tag takes one --model")
        if models and package:
            raise UsageError("--model and --package each choose the model", "give one of them")
        if models and not settings.chosen:
            raise UsageError("--model needs --lang, to say which language it is for")
        self._own = in_folder(Path(models[0]), settings.chosen) if models else None
        self._settings, self._package, self._folder = settings, package, folder

    def __call__(self, lang: str) -> TaggerModel:
        return self.from_package(lang) or self.by_default(lang)

    def from_package(self, lang: str) -> TaggerModel | None:
        """None without `--package`, or if it is for other languages of the transcript."""
        if not self._package:
            return None
        try:
            return self._model(lang, self._stanfords(lang, self._package))
        except NoPackage:
            if lang == self._settings.chosen:
                raise
            return None

    def by_default(self, lang: str) -> TaggerModel:
        if self._own and lang == self._settings.chosen:
            return self._model(lang, self._own)
        files = bundled_files(lang) or self._stanfords(lang, "default")
        return self._model(lang, files)

    def _stanfords(self, lang: str, package: str) -> ModelFiles:
        self._prepare(lang)
        from morpipe.taggers.stanza.model_store import StanzaStore

        return StanzaStore(self._folder).files(lang, package, segments=self._segments(lang))

    def _model(self, lang: str, files: ModelFiles) -> TaggerModel:
        self._prepare(lang)
        from morpipe.taggers.stanza.pipeline import StanzaModel  # Stanza takes seconds to import

        device, threads = self._settings.device, self._settings.threads
        return StanzaModel(files, device=device, threads=threads, segments=self._segments(lang))

    def _prepare(self, lang: str) -> None:
        require(f"Stanza's model of {lang}", "torch", "stanza")
        check_device(self._settings.device)

    def _segments(self, lang: str) -> bool:
        return self._settings.resegment and tagging_of(lang).unspaced
