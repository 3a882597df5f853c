"""Making a model for the fast tagger. Unlike running one, this needs torch."""
