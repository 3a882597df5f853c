# The fast tagger's bundled model, its scores and checks, and the benchmark of all the taggers.
.PHONY: fast-model score-fast check-fast check-fast-french check-fast-cantonese bench-taggers
check: check-fast check-fast-french check-fast-cantonese
bench: bench-taggers

FAST_WORK := build/fast
FAST_SPLIT ?= test
FAST_LANGUAGE := tools/fast_language.sh $(JUDGE) $(MEASURES)
FAST_fra := $(DATA)/ud/fr_parisstories $(DATA)/ud/fr_rhapsodie
FAST_yue := $(DATA)/ud/yue_hk_resplit
SPACY := build/spacy/bin/python

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	.venv/bin/hf download sentence-transformers/all-MiniLM-L6-v2 vocab.txt model.safetensors \
	    --local-dir $(@D)

fast-model: build/english/train.conllu $(FAST_WORK)/minilm/vocab.txt ## train the bundled English model of fast-tag
	learn-tagger build/english/train.conllu --dev build/english/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm --lemmas tools/english_lemmas.txt --epochs 24 \
	    -o $(FAST_WORK)/english.safetensors --resume
	cp $(FAST_WORK)/english.safetensors filters/morpipe/models/fast

score-fast: $(INSTALLED) ## score fast-tag as score-stanza does stanza-tag, and its confidences
	$(MAKE) score-stanza STANZA_TAG='fast-tag --lang en' STANZA_SPLIT=$(FAST_SPLIT)
	$(PY) $(MEASURES)/score_treebank.py $(DATA)/ud/en_ewt/$(FAST_SPLIT).conllu.gz \
	    'chat-extract {} | fast-tag | ud2mor | chat-inject {}'
	$(PY) tools/fast_confidence.py $(DATA)/ud/en_childes/$(FAST_SPLIT).conllu.gz

# Read backwards and without the cache, each utterance falls in another batch.
check-fast: $(INSTALLED) $(JUDGE) ## validate English tiers from fast-tag, and try other batches
	TAGGER=fast-tag tools/check_corpus.sh $(JUDGE) $(MEASURES) $(DATA)/chat/eng
	mkdir -p $(FAST_WORK)
	chat-extract $(DATA)/chat/eng/brown-eve > $(FAST_WORK)/eve.jsonl
	cmp <(fast-tag --confidence $(FAST_WORK)/eve.jsonl) \
	    <(perl -e 'print reverse <>' $(FAST_WORK)/eve.jsonl \
	        | fast-tag --confidence --no-cache | perl -e 'print reverse <>')
	@echo "other batches changed nothing"

$(FAST_WORK)/fra.safetensors $(FAST_WORK)/yue.safetensors: | $(INSTALLED)
	mkdir -p $(@D)
	time learn-tagger $(foreach it,$(FAST_$(basename $(@F))),$(it)/train.conllu.gz --dev $(it)/dev.conllu.gz) \
	    --lang $(basename $(@F)) -o $@.draft --resume
	mv $@.draft $@

check-fast-french: $(FAST_WORK)/fra.safetensors $(JUDGE) ## train, score and validate a French model
	$(FAST_LANGUAGE) $< $(DATA)/chat/fra/lyon $(FAST_fra)

check-fast-cantonese: $(FAST_WORK)/yue.safetensors $(JUDGE) ## train, score and validate a Cantonese model
	$(FAST_LANGUAGE) $< $(DATA)/chat/yue/hkcancor $(FAST_yue)

$(SPACY):
	micromamba create --yes --quiet --prefix build/spacy --channel conda-forge \
	    spacy=3.8 spacy-model-en_core_web_sm=3.8

bench-taggers: $(INSTALLED) $(SPACY) ## time fast-tag, stanza-tag, plain Stanza and spaCy
	$(PY) tools/bench_taggers.py $(DATA)/chat/eng/brown-sarah $(DATA)/chat/eng $(SPACY)
