"""The fast tagger: one small network for words, tags, lemmas and trees, and its trainer."""
