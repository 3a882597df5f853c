"""Two transcripts of one recording: their words aligned, and how far they agree."""
