# The English lexicon, training data and model of fast-tag, and their checks.
# They need Debian's wordnet-base and scowl, and the checks wamerican-huge.
.PHONY: english-lexicon english-data fast-model check-english
check: check-english

ENGLISH := build/english
WORD_LIST ?= /usr/share/dict/american-english-huge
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
	    --vectors $(FAST_WORK)/minilm --epochs 20 -o $(FAST_WORK)/english.safetensors --resume
	cp $(FAST_WORK)/english.safetensors filters/morpipe/models/fast

check-english: $(INSTALLED) ## try the English probes, and count lemmas that are no words
	$(PY) $(SCORERS)/probe.py tools/eval/english_probes.tsv \
	    'chat-extract {} | fast-tag | ud2mor | chat-inject {}'
	set -o pipefail; chat-extract $(DATA)/chat/eng | fast-tag --lang en --force-lang \
	    | $(PY) -m tools.eval.check_lemmas $(WORD_LIST)
