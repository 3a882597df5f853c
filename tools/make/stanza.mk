.PHONY: stanza-model score-stanza check-stanza check-stanza-languages
check: check-stanza check-stanza-languages

STANZA_MODELS := filters/morpipe/models/stanza
STANZA_WORK := build/stanza-english
STANZA_EVE := $(DATA)/chat/eng/brown-eve-2024/010600a.cha
STANZA_SPLIT ?= test
STANZA_TAG ?= stanza-tag --lang en

$(STANZA_WORK)/pretrain.pt: | $(INSTALLED)
	$(PY) -m tools.train.stanza_vectors $@

stanza-model: build/english/train.conllu $(STANZA_WORK)/pretrain.pt ## train the bundled English Stanza models
	$(PY) -m tools.train.train_stanza english build/english $(STANZA_WORK)
	cp $(STANZA_WORK)/{pretrain,tokenize,mwt,pos,lemma,depparse}.pt $(STANZA_MODELS)

score-stanza: $(INSTALLED) ## score stanza-tag on the English treebanks and on TalkBank's tiers
	rm -rf build/stanza-scores && mkdir -p build/stanza-scores
	$(PY) $(SCORERS)/score_treebank.py $(DATA)/ud/en_childes/$(STANZA_SPLIT).conllu.gz \
	    'chat-extract {} | $(STANZA_TAG) | ud2mor | chat-inject {}'
	gzip -dc $(DATA)/ud/en_ewt/$(STANZA_SPLIT).conllu.gz | $(PY) -m tools.eval.plain_stops \
	    > build/stanza-scores/gold.conllu
	set -o pipefail; conllu2ud build/stanza-scores/gold.conllu | $(STANZA_TAG) | ud2conllu \
	    > build/stanza-scores/tagged.conllu
	.venv/bin/udeval -v build/stanza-scores/gold.conllu build/stanza-scores/tagged.conllu
	$(PY) $(SCORERS)/strip_tiers.py $(DATA)/chat/eng/vercellotti build/stanza-scores/stripped
	set -o pipefail; chat-extract build/stanza-scores/stripped | $(STANZA_TAG) | ud2mor \
	    | chat-inject build/stanza-scores/stripped -o build/stanza-scores/tagged --keep-going --replace
	set -o pipefail; chat-compare --total $(DATA)/chat/eng/vercellotti build/stanza-scores/tagged \
	    | sed -n '1p;$$p'

check-stanza: $(INSTALLED) $(JUDGE) ## validate Eve's tiers from stanza-tag, and try other batches
	set -o pipefail; chat-extract $(STANZA_EVE) | $(STANZA_TAG) | ud2mor \
	    | chat-inject $(STANZA_EVE) > build/stanza-eve.cha
	$(JUDGE) $(SCORERS)/check_tagged.py $(STANZA_EVE) build/stanza-eve.cha
	@echo "$$(grep '^%mor' build/stanza-eve.cha | tr -cd '~' | wc -c) joins with ~"
	set -o pipefail; chat-extract $(STANZA_EVE) | $(PY) -m tools.eval.stanza_batches

check-stanza-languages: $(INSTALLED) $(JUDGE) ## tag other languages with small models from a loopback server
	$(PY) -m tools.eval.stanza_languages $(DATA) build/stanza-languages $(JUDGE) $(SCORERS)/check_tagged.py
