.PHONY: check-treebank-tiers check-published-tiers check-conllu check-udpipe
check: check-treebank-tiers check-published-tiers check-conllu check-udpipe

TIERS_OUT := build/tiers
TIERS_EVE := $(DATA)/chat/eng/brown-eve-2024/010600a.cha

# Old tiers must not pass for new ones, so tiers are written into a copy that has none.
$(TIERS_OUT)/bare/%: $(DATA)/chat/% | $(INSTALLED)
	$(PY) $(SCORERS)/strip_tiers.py $< $@
TIERS_BARE_EVE := $(TIERS_EVE:$(DATA)/chat/%=$(TIERS_OUT)/bare/%)

check-treebank-tiers: $(INSTALLED) $(JUDGE) ## validate the tiers of 20 treebanks' own trees
	$(PY) -m tools.eval.check_treebank_tiers $(DATA)/ud $(TIERS_OUT)/treebanks \
	    $(JUDGE) $(SCORERS)/check_tagged.py

check-published-tiers: $(TIERS_OUT)/bare/eng/vercellotti $(TIERS_OUT)/bare/ud-excerpts ## send published tiers through mor2ud and ud2mor
	set -eo pipefail; for corpus in eng/vercellotti ud-excerpts; do \
	    echo $$corpus; \
	    chat-extract --tiers $(DATA)/chat/$$corpus | mor2ud | ud2mor \
	        | chat-inject --keep-going --replace $(TIERS_OUT)/bare/$$corpus -o $(TIERS_OUT)/again/$$corpus; \
	    chat-compare --total $(DATA)/chat/$$corpus $(TIERS_OUT)/again/$$corpus | sed -n '1p;$$p'; \
	done

check-conllu: $(TIERS_BARE_EVE) ## send a tagged transcript through CoNLL-U and back
	chat-extract $< > $(TIERS_OUT)/eve.jsonl
	stanza-tag --lang en $(TIERS_OUT)/eve.jsonl > $(TIERS_OUT)/eve.ud.jsonl
	ud2conllu $(TIERS_OUT)/eve.ud.jsonl > $(TIERS_OUT)/eve.conllu
	.venv/bin/udvalidate --lang ud --level 2 $(TIERS_OUT)/eve.conllu
	set -o pipefail; ud2mor $(TIERS_OUT)/eve.ud.jsonl | chat-inject $< > $(TIERS_OUT)/eve.cha
	set -o pipefail; conllu2ud --records $(TIERS_OUT)/eve.jsonl $(TIERS_OUT)/eve.conllu | ud2mor \
	    | chat-inject $< | cmp - $(TIERS_OUT)/eve.cha
	@echo the same bytes

# Status 1 says that some utterance was named and left; the judge counts them.
check-udpipe: $(TIERS_BARE_EVE) $(PEERS) $(JUDGE) ## tag a transcript with examples/udpipe
	PYTHON=$(PY) examples/udpipe/tag.sh $(DATA)/ud/en_childes/train.conllu.gz \
	    $(TIERS_OUT)/en.udpipe $< > $(TIERS_OUT)/udpipe.cha || test $$? = 1
	$(JUDGE) $(SCORERS)/check_tagged.py $< $(TIERS_OUT)/udpipe.cha
