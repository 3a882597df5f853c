"""A closed vocabulary: its file, its ids, and its export to other toolkits."""
