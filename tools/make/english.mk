# The English training data, and the bundled English model of fast-tag.
.PHONY: fast-model

build/english/train.conllu: tools/train/english_data.py tools/train/english_features.py tools/train/treebank.py | $(INSTALLED)
	$(PY) -m tools.train.english_data $(DATA)/ud build/english

$(FAST_WORK)/minilm/vocab.txt: | $(INSTALLED)
	.venv/bin/hf download sentence-transformers/all-MiniLM-L6-v2 vocab.txt model.safetensors \
	    --local-dir $(@D)

fast-model: build/english/train.conllu $(FAST_WORK)/minilm/vocab.txt ## train the bundled English model of fast-tag
	learn-tagger build/english/train.conllu --dev build/english/dev.conllu --lang en \
	    --vectors $(FAST_WORK)/minilm --epochs 24 \
	    -o $(FAST_WORK)/english.safetensors --resume
	cp $(FAST_WORK)/english.safetensors filters/morpipe/models/fast
