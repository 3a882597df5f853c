"""Moved to `morpipe.languages.parts.tagging`."""

from morpipe.languages.parts.tagging import TaggerModel, tagging_of


def amended(model: TaggerModel, lang: str) -> TaggerModel:
    return tagging_of(lang).amend(model)
