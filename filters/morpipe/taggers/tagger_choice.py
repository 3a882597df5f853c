"""Which tagger `morphotag` gives each language to."""

from morpipe.languages.parts.tagging import TaggerModel
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import MorpipeError, UsageError
from morpipe.taggers.fast.bundled import bundled_model
from morpipe.taggers.fast.fast_tag import FastLoader
from morpipe.taggers.model import ModelLoader
from morpipe.taggers.stanza.stanza_tag import StanzaLoader
from morpipe.taggers.tagging import TaggingSettings


def loader_of(
    tagger: str | None,
    settings: TaggingSettings,
    models: list[str],
    package: str | None,
    model_dir: AnyPath | None,
) -> ModelLoader:
    match tagger:
        case None:
            stanza = StanzaLoader(settings, [], package, model_dir)
            return _EitherLoader(FastLoader(settings, models), stanza)
        case "stanza":
            return StanzaLoader(settings, models, package, model_dir)
        case "fast" if package or model_dir or settings.resegment:
            raise UsageError("--package, --model-dir and --resegment are for --tagger stanza")
        case "fast":
            return FastLoader(settings, models)
    raise UsageError(f"there is no tagger {tagger!r}", "give fast or stanza")


class _EitherLoader:
    """The user's own model, or the package asked for; else ours for English, and Stanford's.

    Our other models are never put in place of Stanford's unasked, lest tiers depend on the network.
    """

    def __init__(self, fast: FastLoader, stanza: StanzaLoader) -> None:
        self._fast, self._stanza = fast, stanza

    def __call__(self, lang: str) -> TaggerModel:
        if lang in self._fast.own:
            return self._fast(lang)
        if lang == "eng":
            return self._stanza.from_package(lang) or self._fast(lang)
        try:
            return self._stanza(lang)
        except MorpipeError as error:
            if bundled_model(lang) and not isinstance(error, UsageError):
                error.reason += f"; or give --tagger fast, whose model of {lang} is here already"
            raise
