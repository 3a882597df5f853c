"""How `morphotag` shares its transcripts among processes."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from morpipe.chat.corpus import TranscriptSource
from morpipe.stream.errors import MorpipeError
from morpipe.stream.inputs import status_of
from morpipe.stream.machine import free_memory, usable_cores
from morpipe.stream.reading import open_reader
from morpipe.taggers.fast.bundled import bundled_model

# Fewer bytes of main tiers are tagged before another process has loaded its model.
_SPEECH_FOR_A_PROCESS = 80_000
_MEMORY_OF_FAST, _MEMORY_OF_STANZA = 300 << 20, 2 << 30
# One process reads and writes a long file, and cannot keep more than these busy.
_MOST_FOR_ONE_FILE = 4
_SMALLEST_SHARE, _LARGEST_SHARE = 30_000, 500_000
_OPENING_BYTES = 1 << 14
_MAIN_TIER = re.compile(rb"[\r\n]\*[^\r\n]*")
_LANGUAGES = re.compile(rb"(?i)@Languages:?([^\r\n]*)")


class Sharing(NamedTuple):
    sources: list[TranscriptSource]
    sizes: list[int]

    @classmethod
    def of(cls, sources: list[TranscriptSource]) -> "Sharing":
        return cls(sources, [it.st_size if (it := status_of(s.path)) else 0 for s in sources])

    @property
    def is_one_long_file(self) -> bool:
        """Whether whole files would leave most of the work to one process."""
        return max(self.sizes) > 0.6 * sum(self.sizes)

    def busy_processes(self) -> int:
        """How many there is work for."""
        most = _MOST_FOR_ONE_FILE if self.is_one_long_file else len(self.sources)
        opening = _opening(self.sources[self.sizes.index(max(self.sizes))])
        # Other tiers may be most of a file.
        speech = sum(self.sizes) * sum(map(len, _MAIN_TIER.findall(opening))) // (len(opening) + 1)
        return max(1, min(most, speech // _SPEECH_FOR_A_PROCESS))

    def shares(self, jobs: int) -> Iterator[list[TranscriptSource]]:
        """Runs of files: long ones that fill batches, then short ones, so that all end together."""
        share, size, left = list[TranscriptSource](), 0, sum(self.sizes)
        for source, own in zip(self.sources, self.sizes, strict=True):
            share.append(source)
            size += own
            if size >= min(max(left // (3 * jobs), _SMALLEST_SHARE), _LARGEST_SHARE):
                yield share
                share, size, left = [], 0, left - size
        if share:
            yield share

    def declares_unbundled(self) -> bool:
        """Whether a transcript names a language that has no bundled model."""
        lines = {line for it in self.sources for line in _LANGUAGES.findall(_opening(it))}
        codes = b" ".join(lines).replace(b",", b" ").split()
        return not all(bundled_model(code.decode(errors="replace")) for code in codes)


def affordable_processes(wanted: int, threads: int, needs_stanza: bool) -> int:
    if (jobs := min(wanted, usable_cores() // threads)) > 1:
        jobs = min(jobs, free_memory() // (_MEMORY_OF_STANZA if needs_stanza else _MEMORY_OF_FAST))
    return max(jobs, 1)


def _opening(source: TranscriptSource) -> bytes:
    """What is wrong with a file is said when its turn comes. To open a pipe would wait."""
    if os.path.isfile(source.path):
        with suppress(OSError, MorpipeError), open_reader(str(source.path)) as read:
            return read(_OPENING_BYTES)
    return b""
