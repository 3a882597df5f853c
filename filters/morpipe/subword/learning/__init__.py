"""Learning merges and morphs from text, and scoring them."""
