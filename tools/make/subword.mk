.PHONY: check-merges check-sutra check-sutra-lm check-sutra-recovery bench-learn-bpe bench-learn-sutra

check: check-merges check-sutra check-sutra-lm check-sutra-recovery
bench: bench-learn-bpe bench-learn-sutra

check-merges: $(PEERS) build/text/lines.txt ## compare learn-bpe's codes with pyonmttok's and subword-nmt's
	$(PY) -m tools.bench.bench_learning merges build/text/lines.txt

check-sutra: $(PEERS) ## score BPE, SentencePiece and SuTRA on held-out Indic words
	$(PY) -m tools.eval.score_sutra $(DATA)

check-sutra-lm: $(PEERS) ## train a small language model on each tokenization of Hindi
	$(PY) -m tools.eval.subword_lm $(DATA)

check-sutra-recovery: $(PEERS) ## recover Hindi word vectors from their pieces'
	$(PY) -m tools.eval.subword_recovery $(DATA)

bench-learn-bpe: $(PEERS) build/text/lines.txt ## time learn-bpe against three peers
	$(PY) -m tools.bench.bench_learning bpe build/text/lines.txt

bench-learn-sutra: $(INSTALLED) ## time learn-sutra against learn-bpe
	$(PY) -m tools.bench.bench_learning sutra $(DATA)
