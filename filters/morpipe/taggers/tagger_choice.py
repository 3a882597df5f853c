"""Which tagger `morphotag` gives each language to."""

from functools import partial

from morpipe.languages.parts.tagging import TaggerModel
from morpipe.stream.arguments import AnyPath
from morpipe.stream.errors import UsageError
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
            return partial(_either, FastLoader(settings, models), stanza)
        case "stanza":
            return StanzaLoader(settings, models, package, model_dir)
        case "fast" if package or model_dir or settings.resegment:
            raise UsageError("--package, --model-dir and --resegment are for --tagger stanza")
        case "fast":
            return FastLoader(settings, models)
    raise UsageError(f"there is no tagger {tagger!r}", "give fast or stanza")


def _either(fast: FastLoader, stanza: StanzaLoader, lang: str) -> TaggerModel:
    """The user's own model, or the package asked for; else ours, and failing that Stanford's."""
    if lang in fast.own:
        return fast(lang)
    return stanza.from_package(lang) or (fast if bundled_model(lang) else stanza.by_default)(lang)
