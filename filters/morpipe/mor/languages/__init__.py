"""A module for each language that has rules of its own. Each defines `LANGUAGE`."""
