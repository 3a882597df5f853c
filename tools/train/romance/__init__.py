"""The training data and the lexicons of the French, Spanish and Italian models."""
