"""Stanza's catalogue of Stanford's models: which of them a language needs."""

from typing import Any, NamedTuple

from morpipe.languages.parts.tagging import tagging_of
from morpipe.stream.errors import UsageError
from morpipe.stream.languages import short_code
from morpipe.taggers.model import NoModel
from morpipe.taggers.stanza.model_files import PROCESSORS

StanzaCatalogue = dict[str, Any]


class NoPackage(NoModel):
    """The language has a parser, but not in this package."""


class StanzaPart(NamedTuple):
    """One file: a processor, or vectors or a character model that processors share."""

    kind: str
    name: str


class StanzaPackage(NamedTuple):
    lang: str  # as Stanza names it
    package: str
    parts: dict[str, StanzaPart]  # by Stanza's option


def choose(
    catalogue: StanzaCatalogue, code: str, package: str, *, segments: bool = False
) -> StanzaPackage:
    """The models for a language. It needs its tokenizer only to flag MWTs, or to resegment."""
    lang = _entry_name(catalogue, code)
    scripts = [name for name in catalogue if "-" in name]  # entries for one script of a language
    if lang in scripts and package in scripts:
        lang, package = package, "default"
    entry = catalogue.get(lang, {})
    packages = {name: parts for name, parts in entry.get("packages", {}).items() if _parses(parts)}
    if not packages:
        remedy = "choose the other languages with --lang, or train a model with learn-tagger"
        raise NoModel(f"Stanza has no parser for the language {code}", remedy)
    if package not in packages:
        problem = f"Stanza has no package {package!r} with a parser for {code}"
        exists = package in scripts or package in _all_packages(catalogue)
        raise (NoPackage if exists else UsageError)(problem, f"choose among {', '.join(packages)}")

    names = {kind: name for kind, name in packages[package].items() if kind in PROCESSORS}
    expander = tagging_of(code).stanza.expander
    if package.startswith("default") and expander in entry.get("mwt", ()):
        names["mwt"] = expander
    if "mwt" not in names and not segments:
        names.pop("tokenize", None)
    if names.get("lemma") == "identity":
        del names["lemma"]
    parts = {}
    for kind, name in names.items():
        parts[f"{kind}_model_path"] = StanzaPart(kind, name)
        for needed in entry[kind][name].get("dependencies", []):
            parts[f"{kind}_{needed['model']}_path"] = StanzaPart(needed["model"], needed["package"])
    return StanzaPackage(lang, package, parts)


def _entry_name(catalogue: StanzaCatalogue, code: str) -> str:
    stand_in = tagging_of(code).stanza.stand_in
    name = stand_in or (short_code(code) if short_code(code) in catalogue else code)
    entry = catalogue.get(name)
    return str(entry.get("alias", name)) if isinstance(entry, dict) else ""


def _all_packages(catalogue: StanzaCatalogue) -> set[str]:
    entries = (entry for entry in catalogue.values() if isinstance(entry, dict))
    return {name for entry in entries for name in entry.get("packages", {})}


def _parses(package: dict[str, str]) -> bool:
    return "pos" in package and "depparse" in package
