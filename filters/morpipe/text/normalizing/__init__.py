"""One spelling for what has several, and placeholders for what must stay whole."""
