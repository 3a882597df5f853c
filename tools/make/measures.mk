.PHONY: check-mlu check-profile check-eval check-omissions check-groups enni-norms bench-measures
check: check-mlu check-profile check-eval check-omissions check-groups
bench: bench-measures

REPORTS_OUT := build/reports
REPORTS_TAGGER ?= fast-tag
BROWN := brown-eve brown-adam brown-sarah
# What CLAN's KIDEVAL and `ipsyn +o` give for Eve, under the names of ud2profile's columns.
CLAN_EVE ?= $(DATA)/../cases/clan-eve.csv
CLAN_EVAL ?= $(DATA)/../cases/clan-eval.csv
CLINICAL := $(DATA)/clinical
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

check-eval: $(INSTALLED) ## compare the word classes of 20 adults with those of CLAN's EVAL
	$(PY) -m tools.eval.check_eval $(DATA)/chat/eng $(CLAN_EVAL)

check-omissions: $(INSTALLED) ## find the errors that transcribers coded, without their codes
	mkdir -p $(REPORTS_OUT)
	$(PY) -m tools.eval.check_omissions $(CLINICAL) $(REPORTS_OUT)/omissions.tsv

# Prints a corpus's figures, and fails if the AUC, the sensitivity or the specificity is too low.
score-groups = $(PY) $(SCORERS)/score_groups.py $(CLINICAL)/$(1) \
	'$(PY) -m tools.eval.held_out_profiles $(CLINICAL)/$(1)/typical {}' mlu_morphemes_z tense_z overall_z \
	| awk '{ print "$(1):", $$0; met = $$10 >= $(2) && $$12 >= $(3) && $$14 >= $(4) } END { exit !met }'

check-groups: $(INSTALLED) ## tell children with a diagnosis from typical ones, by others' norms
	$(call score-groups,enni,0.90,80,80)
	$(call score-groups,gillam,0.85,55,80)

enni-norms: $(INSTALLED) ## make the bundled table enni again, as a new English model needs
	set -o pipefail; chat-extract $(CLINICAL)/enni | fast-tag | learn-norms --speaker CHI \
	    --count salt --exclude bch --gem A1,A2,A3,B1,B2,B3 \
	    --source 'the Edmonton Narrative Norms Instrument (ENNI) of Schneider, Dubé and Hayward (2005), from its transcripts in CHILDES' \
	    --sampled 'in Edmonton, Canada, who each told six stories from pictures' \
	    -o filters/morpipe/measures/definitions/enni.csv

bench-measures: $(EVE_TAGGED) ## time ud-grep, ud2freq and ud2profile against ud2mlu
	$(PY) -m tools.bench.bench_measures $<
