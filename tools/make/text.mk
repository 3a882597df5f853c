.PHONY: check-opennmt check-tokens check-lossless bench-tokenize
check: check-opennmt check-tokens check-lossless
bench: bench-tokenize

check-opennmt: $(INSTALLED) ## run the test cases of OpenNMT's Lua tokenizer
	$(PY) -m tools.eval.check_opennmt $(DATA)/opennmt

check-tokens: $(PEERS) build/text/raw-lines.txt build/text/codes ## compare our tokens with pyonmttok's
	$(PY) -m tools.eval.compare_tokens build/text/raw-lines.txt build/text/codes

check-lossless: $(INSTALLED) build/text/lines.txt build/text/codes ## get the corpora back from their tokens
	set -o pipefail; tokenize --lossless --case-markup --bpe-model build/text/codes build/text/lines.txt \
	    | detok | cmp - build/text/lines.txt
	@echo "every line came back"

bench-tokenize: $(PEERS) build/text/lines.txt build/text/codes ## time tokenizing with BPE against three peers
	$(PY) -m tools.bench.bench_tokenize build/text/lines.txt build/text/codes

build/text/lines.txt: tools/bench/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.bench.gather_text $(DATA) > $@

build/text/raw-lines.txt: tools/bench/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.bench.gather_text $(DATA) --indic raw > $@

build/text/codes: build/text/lines.txt
	learn-bpe --tok-mode aggressive --size 8000 $< > $@
