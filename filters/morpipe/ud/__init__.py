"""Universal Dependencies: words, trees, realignment, CoNLL-U and corrections."""
