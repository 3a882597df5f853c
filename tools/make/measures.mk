.PHONY: check-mlu check-profile bench-measures
check: check-mlu check-profile
bench: bench-measures

REPORTS_OUT := build/reports
REPORTS_TAGGER ?= fast-tag
BROWN := brown-eve brown-adam brown-sarah
# What CLAN's KIDEVAL and `ipsyn +o` give for Eve, under the names of ud2profile's columns.
CLAN_EVE ?= $(DATA)/../cases/clan-eve.csv
EVE_TAGGED := $(REPORTS_OUT)/eve.jsonl

check-mlu: $(INSTALLED) ## compare the MLU of Brown's three children with that of CLAN's tiers
	mkdir -p $(REPORTS_OUT)
	set -eo pipefail; for child in $(BROWN); do \
	    chat-extract $(DATA)/chat/eng/$$child | grep '"speaker":"CHI"' | $(REPORTS_TAGGER) \
	        | ud2mlu --keep-going > $(REPORTS_OUT)/$$child.csv; \
	done
	$(PY) -m tools.eval.check_mlu $(SCORERS)/legacy_mlu.py $(REPORTS_OUT) $(BROWN:%=$(DATA)/chat/eng/%)

$(EVE_TAGGED): $(wildcard filters/morpipe/models/fast/english*) | $(INSTALLED)
	mkdir -p $(REPORTS_OUT)
	set -o pipefail; chat-extract $(DATA)/chat/eng/brown-eve | $(REPORTS_TAGGER) > $@

check-profile: $(EVE_TAGGED) ## compare Eve's IPSyn, DSS, vocabulary and morphemes with CLAN's
	ud2profile --speaker CHI --evidence $(REPORTS_OUT)/eve-evidence.csv $< > $(REPORTS_OUT)/eve.csv
	$(PY) -m tools.eval.check_profile $(REPORTS_OUT)/eve.csv $(CLAN_EVE)

bench-measures: $(EVE_TAGGED) ## time ud-grep, ud2freq and ud2profile against ud2mlu
	$(PY) -m tools.bench.bench_measures $<
