.PHONY: check-mlu
check: check-mlu

REPORTS_OUT := build/reports
REPORTS_TAGGER ?= fast-tag
BROWN := brown-eve brown-adam brown-sarah

check-mlu: $(INSTALLED) ## compare the MLU of Brown's three children with that of CLAN's tiers
	mkdir -p $(REPORTS_OUT)
	set -eo pipefail; for child in $(BROWN); do \
	    chat-extract $(DATA)/chat/eng/$$child | grep '"speaker":"CHI"' | $(REPORTS_TAGGER) \
	        | ud2mlu --keep-going > $(REPORTS_OUT)/$$child.csv; \
	done
	$(PY) -m tools.eval.check_mlu $(SCORERS)/legacy_mlu.py $(REPORTS_OUT) $(BROWN:%=$(DATA)/chat/eng/%)
