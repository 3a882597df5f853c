"""Small filters that tag CHAT transcripts and tokenize text."""

__version__ = "1.0.0"
