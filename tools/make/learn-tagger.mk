# Checks that learn-tagger makes a usable model of a new language.
.PHONY: check-fast-french check-fast-cantonese
check: check-fast-french check-fast-cantonese

FAST_fra := $(DATA)/ud/fr_parisstories $(DATA)/ud/fr_rhapsodie
FAST_yue := $(DATA)/ud/yue_hk_resplit

# Score the model $< of the language $1, and validate the tiers that it gives the folder $2.
define fast_check_language
for treebank in $(FAST_$1); do tools/eval/fast_udeval.sh $$treebank --lang $1 --model $< || exit; done
rm -rf $(FAST_WORK)/$1
$(call fast_chain,$2,$(FAST_WORK)/$1,--model $<)
$(JUDGE) $(SCORERS)/check_tagged.py $2 $(FAST_WORK)/$1
endef

$(FAST_WORK)/fra.safetensors $(FAST_WORK)/yue.safetensors: | $(INSTALLED)
	mkdir -p $(@D)
	time learn-tagger $(foreach it,$(FAST_$(basename $(@F))),$(it)/train.conllu.gz --dev $(it)/dev.conllu.gz) \
	    --lang $(basename $(@F)) -o $@.draft --resume
	mv $@.draft $@

check-fast-french: $(FAST_WORK)/fra.safetensors $(JUDGE) ## train, score and validate a French model
	$(call fast_check_language,fra,$(DATA)/chat/fra/lyon)

check-fast-cantonese: $(FAST_WORK)/yue.safetensors $(JUDGE) ## train, score and validate a Cantonese model
	$(call fast_check_language,yue,$(DATA)/chat/yue/hkcancor)
