# The English lexicon, training data and model of fast-tag. They need Debian's wordnet-base and scowl.
.PHONY: english-lexicon english-data fast-model

ENGLISH := build/english
ENGLISH_TOOLS := $(wildcard tools/train/english_* filters/morpipe/taggers/english/*.py) \
    tools/train/treebank.py tools/train/wordnet.py

english-lexicon: $(INSTALLED) ## build the bundled lexicon of English forms
	mkdir -p $(ENGLISH)
	$(PY) -m tools.train.english_lexicon > $(ENGLISH)/forms.tsv
	$(PY) -m tools.train.build_lexicon $(ENGLISH)/forms.tsv filters/morpipe/models/lexicons/eng.marisa

$(ENGLISH)/train.conllu: $(ENGLISH_TOOLS) | $(INSTALLED)
	$(PY) -m tools.train.english_data $(DATA)/ud $(ENGLISH)

$(ENGLISH)/unlabelled.txt: $(ENGLISH_TOOLS) | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.train.english_text $(DATA)/text $@

english-data: $(ENGLISH)/train.conllu $(ENGLISH)/unlabelled.txt ## write the English training data

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	.venv/bin/hf download sentence-transformers/all-MiniLM-L6-v2 vocab.txt model.safetensors \
	    --local-dir $(@D)

fast-model: english-data $(FAST_WORK)/minilm/vocab.txt ## train the bundled English model of fast-tag
	learn-tagger $(ENGLISH)/train.conllu --dev $(ENGLISH)/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm --epochs 24 -o $(FAST_WORK)/english.safetensors --resume
	cp $(FAST_WORK)/english.safetensors filters/morpipe/models/fast
