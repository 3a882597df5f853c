.PHONY: check-opennmt check-tokens check-lossless bench-tokenize
check: check-opennmt check-tokens check-lossless
bench: bench-tokenize

check-opennmt: $(INSTALLED) ## run the test cases of OpenNMT's Lua tokenizer
	$(PY) tools/check_opennmt.py $(DATA)/opennmt

check-tokens: $(PEERS) build/text/raw-lines.txt build/text/codes ## compare our tokens with pyonmttok's
	$(PY) tools/compare_tokens.py build/text/raw-lines.txt build/text/codes

check-lossless: $(INSTALLED) build/text/lines.txt build/text/codes ## get the corpora back from their tokens
	set -o pipefail; tokenize --lossless --case-markup --bpe-model build/text/codes build/text/lines.txt \
	    | detok | cmp - build/text/lines.txt
	@echo "every line came back"

bench-tokenize: $(PEERS) build/text/lines.txt build/text/codes ## time tokenizing with BPE against three peers
	$(PY) tools/bench_tokenize.py build/text/lines.txt build/text/codes

build/text/lines.txt: tools/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) $< $(DATA) > $@

build/text/raw-lines.txt: tools/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) $< $(DATA) --indic raw > $@

build/text/codes: build/text/lines.txt
	learn-bpe --tok-mode aggressive --size 8000 $< > $@
