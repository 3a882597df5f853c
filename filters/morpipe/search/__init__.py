"""The query language of `ud-grep`, in which the measures' items are written too."""
