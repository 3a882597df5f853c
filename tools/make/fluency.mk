.PHONY: check-fluency syllables
check: check-fluency

CLAN_FLUCALC ?= $(DATA)/../cases/clan-flucalc.csv

check-fluency: $(INSTALLED) ## compare ud2fluency with CLAN's FLUCALC on 20 learners of English
	$(PY) -m tools.eval.check_fluency $(CLAN_FLUCALC) $(DATA)/chat/eng

syllables: $(INSTALLED) ## rebuild the English syllable counts from CMUDICT=path/to/cmudict.dict
	$(PY) -m tools.train.build_syllables $(CMUDICT)
