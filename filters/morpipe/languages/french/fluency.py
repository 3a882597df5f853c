"""French syllables as they are spoken, with no final mute *e*."""

from morpipe.languages.parts.fluency import Fluency, nuclei

FLUENCY = Fluency(
    nuclei(r"(?![gq]ues?\b|es?\b)(?:[iuo]*é(?:es?\b)?|[ïë]|[aeiouyàâèêîôûùœ]+)"),
)
