"""What is counted in tagged utterances: length, vocabulary and grammar."""
