# The fast tagger's bundled model, its scores and checks, and the benchmark of all the taggers.
.PHONY: fast-model score-fast check-fast check-fast-french check-fast-cantonese bench-taggers
check: check-fast check-fast-french check-fast-cantonese
bench: bench-taggers

FAST_WORK := build/fast
FAST_fra := $(DATA)/ud/fr_parisstories $(DATA)/ud/fr_rhapsodie
FAST_yue := $(DATA)/ud/yue_hk_resplit
SPACY := build/spacy/bin/python
# Tag the folder $1 into $2, with the options $3.
fast_chain = set -o pipefail; chat-extract $1 | fast-tag $3 | ud2mor | chat-inject $1 -o $2 --keep-going

# Score the model $< of the language $1, and validate the tiers that it gives the folder $2.
define fast_check_language
for treebank in $(FAST_$1); do tools/fast_udeval.sh $$treebank --lang $1 --model $< || exit; done
rm -rf $(FAST_WORK)/$1
$(call fast_chain,$2,$(FAST_WORK)/$1,--model $<)
$(JUDGE) $(MEASURES)/check_tagged.py $2 $(FAST_WORK)/$1
endef

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	.venv/bin/hf download sentence-transformers/all-MiniLM-L6-v2 vocab.txt model.safetensors \
	    --local-dir $(@D)

fast-model: build/english/train.conllu $(FAST_WORK)/minilm/vocab.txt ## train the bundled English model of fast-tag
	learn-tagger build/english/train.conllu --dev build/english/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm --lemmas tools/english_lemmas.txt --epochs 24 \
	    -o $(FAST_WORK)/english.safetensors --resume
	cp $(FAST_WORK)/english.safetensors filters/morpipe/models/fast

score-fast: $(INSTALLED) ## score fast-tag on the English treebanks and on TalkBank's tiers
	for treebank in en_childes en_ewt; do \
	    $(PY) $(MEASURES)/score_treebank.py $(DATA)/ud/$$treebank/test.conllu.gz \
	        'chat-extract {} | fast-tag | ud2mor | chat-inject {}' || exit; \
	done
	tools/fast_udeval.sh $(DATA)/ud/en_ewt --lang en
	$(PY) tools/fast_confidence.py $(DATA)/ud/en_childes/test.conllu.gz
	rm -rf $(FAST_WORK)/{stripped,tagged}
	$(PY) $(MEASURES)/strip_tiers.py $(DATA)/chat/eng/vercellotti $(FAST_WORK)/stripped
	$(call fast_chain,$(FAST_WORK)/stripped,$(FAST_WORK)/tagged)
	$(PY) $(MEASURES)/agreement.py $(DATA)/chat/eng/vercellotti $(FAST_WORK)/tagged

# Read backwards and without the cache, each utterance falls in another batch.
check-fast: $(INSTALLED) $(JUDGE) ## validate English tiers from fast-tag, and try other batches
	rm -rf $(FAST_WORK)/eng
	$(call fast_chain,$(DATA)/chat/eng,$(FAST_WORK)/eng,--lang en --force-lang)
	$(JUDGE) $(MEASURES)/check_tagged.py $(DATA)/chat/eng $(FAST_WORK)/eng
	chat-extract $(DATA)/chat/eng/brown-sarah > $(FAST_WORK)/sarah.jsonl
	cmp <(fast-tag --confidence $(FAST_WORK)/sarah.jsonl) \
	    <(perl -e 'print reverse <>' $(FAST_WORK)/sarah.jsonl \
	        | fast-tag --confidence --no-cache | perl -e 'print reverse <>')
	@echo "other batches changed nothing"

$(FAST_WORK)/fra.safetensors $(FAST_WORK)/yue.safetensors: | $(INSTALLED)
	mkdir -p $(@D)
	time learn-tagger $(foreach it,$(FAST_$(basename $(@F))),$(it)/train.conllu.gz --dev $(it)/dev.conllu.gz) \
	    --lang $(basename $(@F)) -o $@.draft --resume
	mv $@.draft $@

check-fast-french: $(FAST_WORK)/fra.safetensors $(JUDGE) ## train, score and validate a French model
	$(call fast_check_language,fra,$(DATA)/chat/fra/lyon)

check-fast-cantonese: $(FAST_WORK)/yue.safetensors $(JUDGE) ## train, score and validate a Cantonese model
	$(call fast_check_language,yue,$(DATA)/chat/yue/hkcancor)

$(SPACY):
	micromamba create --yes --quiet --prefix build/spacy --channel conda-forge \
	    spacy=3.8 spacy-model-en_core_web_sm=3.8

bench-taggers: $(INSTALLED) $(SPACY) ## time fast-tag, stanza-tag, plain Stanza and spaCy
	$(PY) tools/bench_taggers.py $(DATA)/chat/eng/brown-sarah $(DATA)/chat/eng $(SPACY)
