"""CHAT transcripts: their lines, the words of a main tier, and writing tiers back."""
