"""The data that the bundled English models learn from."""
