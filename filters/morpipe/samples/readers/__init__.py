"""One reader for each format of sample. `samples/formats.py` has their table."""
