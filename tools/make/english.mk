# The English lexicon, training data, teacher and model of fast-tag, and their checks.
# They need Debian's wordnet-base and scowl, and the checks wamerican-huge.
.PHONY: english-lexicon english-data english-teacher english-labels fast-model check-english
check: check-english

ENGLISH := build/english
WORD_LIST ?= /usr/share/dict/american-english-huge
# A teacher is slow, so it takes both cores of a small machine.
TRAINING ?= --device $(DEVICE) --threads 2
# What a teacher has labelled. `make english-labels` makes $(ENGLISH)/labels.conllu in its place.
LABELS ?= $(DATA)/taught/en.conllu.gz
ENGLISH_TOOLS := $(wildcard tools/train/english/*.* tools/train/*.py \
    filters/morpipe/languages/english/tagging/*.py)

english-lexicon: $(INSTALLED) ## build the bundled lexicon of English forms
	mkdir -p $(ENGLISH)
	$(PY) -m tools.train.english.lexicon > $(ENGLISH)/forms.tsv
	$(PY) -m tools.train.build_lexicon $(ENGLISH)/forms.tsv $(LEXICONS)/eng.marisa

english-data: $(ENGLISH)/teacher.conllu ## write the English treebanks as the models learn them
$(ENGLISH)/train.conllu: $(ENGLISH)/teacher.conllu
$(ENGLISH)/teacher.conllu: $(ENGLISH_TOOLS) | $(INSTALLED)
	$(PY) -m tools.train.english $(DATA)/ud $(ENGLISH)

english-teacher: $(ENGLISH)/teacher.safetensors ## teaching, step 1: train the English teacher
$(ENGLISH)/teacher.safetensors: $(ENGLISH)/teacher.conllu
	learn-teacher $< --dev $(ENGLISH)/dev.conllu --encoder FacebookAI/roberta-base \
	    $(TRAINING) --resume -o $@

$(ENGLISH)/unlabelled.txt: $(ENGLISH_TOOLS) | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.train.english.text $(DATA)/text $@

english-labels: $(ENGLISH)/labels.conllu ## step 2: have it label conversation and stories
$(ENGLISH)/labels.conllu: $(ENGLISH)/teacher.safetensors $(ENGLISH)/unlabelled.txt
	teacher-tag --teacher $^ $(TRAINING) > $@

$(ENGLISH)/labelled.conllu: $(LABELS) $(ENGLISH_TOOLS) | $(INSTALLED)
	$(PY) -m tools.train.english $(DATA)/ud $(ENGLISH) $<

fast-model: $(ENGLISH)/labelled.conllu $(FAST_WORK)/minilm/vocab.txt ## step 3: train the bundled English model
	learn-tagger $(ENGLISH)/train.conllu --labelled $< --dev $(ENGLISH)/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm --epochs 9 --device $(DEVICE) --resume \
	    -o $(FAST_WORK)/english.safetensors
	cp $(FAST_WORK)/english.safetensors $(FAST_MODELS)

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	$(call fetch_vectors,sentence-transformers/all-MiniLM-L6-v2)

check-english: $(INSTALLED) ## try the English probes, and count lemmas that are no words
	$(PY) $(SCORERS)/probe.py tools/eval/english_probes.tsv \
	    'chat-extract {} | fast-tag | ud2mor | chat-inject {}'
	set -o pipefail; chat-extract $(DATA)/chat/eng | fast-tag --lang en --force-lang \
	    | $(PY) -m tools.eval.check_lemmas $(WORD_LIST)
