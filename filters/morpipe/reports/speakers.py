"""OLD: import it from morpipe.search.speakers."""

from morpipe.search.speakers import by_speakers as by_speakers
