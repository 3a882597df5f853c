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
	$(PY) -m tools.train.build_lexicon $(ENGLISH)/forms.tsv $(LEXICONS)/eng.marisa

$(ENGLISH)/train.conllu: $(ENGLISH_TOOLS) | $(INSTALLED)
	$(PY) -m tools.train.english_data $(DATA)/ud $(ENGLISH)

$(ENGLISH)/unlabelled.txt: $(ENGLISH_TOOLS) | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.train.english_text $(DATA)/text $@

english-data: $(ENGLISH)/train.conllu $(ENGLISH)/unlabelled.txt ## write the English training data

ENGLISH_LESSONS := $(if $(TEACH),--epochs 12 --teacher FacebookAI/roberta-base --teacher-epochs 4 \
    --unlabelled $(ENGLISH)/unlabelled.txt --variations 3,--epochs 14)

fast-model: english-data $(FAST_WORK)/minilm/vocab.txt ## train the bundled English model of fast-tag
	learn-tagger $(ENGLISH)/train.conllu --dev $(ENGLISH)/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm $(ENGLISH_LESSONS) \
	    --device $(DEVICE) --resume -o $(FAST_WORK)/english.safetensors
	cp $(FAST_WORK)/english.safetensors $(FAST_MODELS)

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	$(call fetch_vectors,sentence-transformers/all-MiniLM-L6-v2)

check-english: $(INSTALLED) ## try the English probes, and count lemmas that are no words
	$(PY) $(SCORERS)/probe.py tools/eval/english_probes.tsv \
	    'chat-extract {} | fast-tag | ud2mor | chat-inject {}'
	set -o pipefail; chat-extract $(DATA)/chat/eng | fast-tag --lang en --force-lang \
	    | $(PY) -m tools.eval.check_lemmas $(WORD_LIST)
