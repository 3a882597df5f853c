from morpipe.subword.learning.score_segments import score_segments as score_segments
