.PHONY: check-opennmt check-tokens check-lossless check-ids bench-tokenize
check: check-opennmt check-tokens check-lossless check-ids
bench: bench-tokenize

LOSSLESS := build/text/bpe.json build/text/block.json
TOKENIZERS := build/text/bpe.json build/text/sutra.json build/text/block.json

check-opennmt: $(INSTALLED) ## run the test cases of OpenNMT's Lua tokenizer
	$(PY) -m tools.eval.check_opennmt $(DATA)/opennmt

check-tokens: $(PEERS) build/text/raw-lines.txt build/text/codes ## compare our tokens with pyonmttok's
	$(PY) -m tools.eval.compare_tokens build/text/raw-lines.txt build/text/codes

check-lossless: $(INSTALLED) build/text/lines.txt build/text/codes ## get the corpora back from their tokens
	set -o pipefail; tokenize --lossless --case-markup --bpe-model build/text/codes build/text/lines.txt \
	    | detok | cmp - build/text/lines.txt
	@echo "every line came back"

check-ids: $(PEERS) build/text/lines.txt build/text/indic.txt $(TOKENIZERS) ## get the corpora back from ids, and the same ids from transformers
	set -o pipefail; for file in $(LOSSLESS); do \
	    tokenize --tokenizer $$file --to ids build/text/lines.txt \
	    | detok --tokenizer $$file --from ids | cmp - build/text/lines.txt || exit; done
	@echo "every line came back"
	$(PY) -m tools.eval.check_ids build/text/lines.txt build/text/indic.txt $(TOKENIZERS)

bench-tokenize: $(PEERS) build/text/lines.txt build/text/codes $(TOKENIZERS) ## time tokenizing against three peers (QUICK=1: one), and ids
	$(PY) -m tools.bench.bench_tokenize build/text/lines.txt build/text/codes $(if $(QUICK),--quick)
	$(PY) -m tools.bench.bench_ids build/text/lines.txt $(TOKENIZERS)

build/text/lines.txt: tools/bench/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.bench.gather_text $(DATA) > $@

build/text/raw-lines.txt: tools/bench/gather_text.py | $(INSTALLED)
	mkdir -p $(@D)
	$(PY) -m tools.bench.gather_text $(DATA) --indic raw > $@

build/text/indic.txt:
	mkdir -p $(@D)
	gzip -dc $(DATA)/indic/*/*.txt.gz > $@

build/text/codes: build/text/lines.txt
	learn-bpe --tok-mode aggressive --size 8000 $< > $@

build/text/block: build/text/lines.txt
	awk 'NR % 20 == 1' $< | learn-sutra --block --size 8000 > $@

build/text/sutra: build/text/lines.txt
	awk 'NR % 20 == 1' $< | learn-sutra --lexicon $(DATA)/indic/seg/mr-cmupan.tsv.gz --size 8000 > $@

build/text/sutra.json: build/text/sutra
	awk 'NR % 20 == 1' build/text/lines.txt | learn-vocab --bpe-model $< --size 8000 -o $@

build/text/bpe.json: build/text/codes
	learn-vocab --bpe-model $< --size 8000 --lossless -o $@ build/text/lines.txt

build/text/block.json: build/text/block
	awk 'NR % 20 == 1' build/text/lines.txt | learn-vocab --bpe-model $< --size 8000 --lossless -o $@
