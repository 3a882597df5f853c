"""Subwords: BPE and SuTRA, which share one learner, one kind of codes and one applier."""
