"""What is known of English without a model: it serves whichever tagger is used."""
