"""`stanza-tag`: Stanza, held to the words that it is given."""
