"""A large model that learns the treebanks and labels more text, for the small one to learn from."""
