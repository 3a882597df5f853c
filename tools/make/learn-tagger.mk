# Checks that learn-tagger makes a usable model of a new language, and learns from corrections.
.PHONY: check-fast-cantonese check-adapting
check: check-fast-cantonese check-adapting

CANTONESE := $(DATA)/ud/yue_hk_resplit

$(FAST_WORK)/yue.safetensors: | $(INSTALLED)
	mkdir -p $(@D)
	time learn-tagger $(CANTONESE)/train.conllu.gz --dev $(CANTONESE)/dev.conllu.gz --lang yue \
	    -o $@.draft --resume
	mv $@.draft $@

check-fast-cantonese: $(FAST_WORK)/yue.safetensors $(JUDGE) ## train, score and validate a Cantonese model
	tools/eval/fast_udeval.sh $(CANTONESE) --lang yue --model $<
	rm -rf $(FAST_WORK)/yue
	$(call fast_chain,$(DATA)/chat/yue/hkcancor,$(FAST_WORK)/yue,--model $<)
	$(JUDGE) $(SCORERS)/check_tagged.py $(DATA)/chat/yue/hkcancor $(FAST_WORK)/yue

check-adapting: $(INSTALLED) ## adapt the English model to 20 corrections, and score it again
	$(PY) -m tools.eval.check_adapting $(DATA)/ud/en_childes
